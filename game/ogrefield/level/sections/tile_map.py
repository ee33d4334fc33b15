"""A level's `map`: rows of characters, one for each square tile.

The first row of the text is the north edge. x grows east and y north, from 0 at the south-west corner.
"""

import re
import string
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from statistics import mode
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import AfterValidator

from ogrefield.level import limits
from ogrefield.level.problems import quote, typing_slip


class Tile(IntEnum):
    GRASS = 0  # a zone's tiles too
    ROCK = 1
    WATER = 2
    BRIDGE = 3
    MUD = 4
    WOOD = 5


SYMBOLS = {".": Tile.GRASS, "#": Tile.ROCK, "~": Tile.WATER, "=": Tile.BRIDGE, ",": Tile.MUD, "^": Tile.WOOD}
LEGEND = "Use . grass, # rock, ~ water, = bridge, `,` mud, ^ wood, or a letter from A to Z for a zone."
UNKNOWN_TILE = re.compile(f"[^A-Za-z{re.escape(''.join(SYMBOLS))}]")


class Flaw(NamedTuple):
    line: int  # of the map's text, from 0, with blank lines counted
    column: int  # from 0
    message: str


def flaws_in(text: str) -> Iterator[Flaw]:
    lines = [(index, row) for index, line in enumerate(text.split("\n")) if (row := line.rstrip())]
    if not lines:
        yield Flaw(0, 0, "The map has no rows. Write `map: |`, and indent the rows under it.")
        return
    widest, longest = max(lines, key=lambda line: len(line[1]))
    if max(len(lines), len(longest)) > limits.MAP_SIDE:
        finding = (
            f"The map is {len(longest):,} by {len(lines):,} tiles; the limit is {limits.MAP_SIDE} a side."
        )
        place = (
            (widest, limits.MAP_SIDE) if len(longest) > limits.MAP_SIDE else (lines[limits.MAP_SIDE][0], 0)
        )
        yield Flaw(*place, f"{finding} Use fewer, and a larger field.tile.")
        return
    width = mode(len(row) for _, row in lines)
    for number, (index, row) in enumerate(lines, 1):
        if found := UNKNOWN_TILE.search(row):
            finding = f"Row {number} of the map has {_unknown(row, found.start())}"
            yield Flaw(index, found.start(), finding)
        elif len(row) != width:
            remedy = "Fill it out with `.`" if len(row) < width else "Shorten it"
            finding = (
                f"Row {number} of the map is ragged: it has {len(row)} tiles, where others have {width}."
            )
            yield Flaw(index, min(len(row), width), f"{finding} {remedy}, so that all rows are as long.")


def _unknown(row: str, column: int) -> str:
    symbol, where = row[column], f"as its tile {column + 1}"
    if symbol in " \t":
        return (
            f"a {'space' if symbol == ' ' else 'tab'} {where}. Line the rows up, write grass as `.`, "
            "and keep comments above the map."
        )
    if symbol == "\u2026":
        return f"an ellipsis {where}, which a word processor made of three dots. Type the dots again."
    shown = quote(symbol) if symbol.isprintable() else f"U+{ord(symbol):04X}"
    return f"an unknown tile {shown} {where}. {typing_slip(symbol) or LEGEND}"


def _tidied(text: str) -> str:
    if flaw := next(flaws_in(text), None):
        raise ValueError(flaw.message)
    return "".join(f"{row}\n" for row in text.split())


MapText = Annotated[str, AfterValidator(_tidied)]


@dataclass(frozen=True)
class TileMap:
    """Its arrays are indexed [y, x], so their row 0 is the south edge: the last row of the text."""

    rows: tuple[str, ...]
    tile: float  # metres

    @property
    def width(self) -> float:
        return len(self.rows[0]) * self.tile

    @property
    def height(self) -> float:
        return len(self.rows) * self.tile

    @cached_property
    def tiles(self) -> NDArray[np.uint8]:
        """Each tile's Tile."""
        return self._translated({ord(symbol): tile for symbol, tile in SYMBOLS.items()})

    @cached_property
    def zones(self) -> NDArray[np.uint8]:
        """The `ord` of each tile's zone, or 0."""
        return self._translated({ord(letter): ord(letter) for letter in string.ascii_letters})

    @cached_property
    def walkable(self) -> NDArray[np.bool_]:
        return (self.tiles != Tile.ROCK) & (self.tiles != Tile.WATER)

    @cached_property
    def zone_names(self) -> tuple[str, ...]:
        return tuple(sorted(set("".join(self.rows)) - SYMBOLS.keys()))

    def within(self, *zones: str) -> NDArray[np.bool_]:
        """Which tiles are in any of these zones."""
        return np.isin(self.zones, [ord(zone) for zone in zones])

    def centres(self, chosen: NDArray[np.bool_]) -> NDArray[np.float64]:
        """The middle of each chosen tile, as (x, y) in metres."""
        return (np.argwhere(chosen)[:, ::-1] + 0.5) * self.tile

    def _translated(self, codes: dict[int, int]) -> NDArray[np.uint8]:
        table = np.zeros(128, np.uint8)
        table[list(codes)] = list(codes.values())
        symbols = np.frombuffer("".join(reversed(self.rows)).encode(), np.uint8)
        return table[symbols].reshape(len(self.rows), -1)

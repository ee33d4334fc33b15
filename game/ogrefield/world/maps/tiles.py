"""A map as arrays. Tiles are numbered row by row from the south-west corner."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.records import Record, Rows

ROCK, WATER, MUD, WOOD = "#", "~", ",", "^"
SLOWNESS = {ROCK: np.inf, WATER: np.inf, MUD: 2.0, WOOD: 1.5}  # times as long to cross as grass
MARGIN = 0.8  # metres that an ogre's middle keeps from rock, water and the edge
# Bits of a tile's `walls`, for the neighbours that can't be entered.
WEST, EAST, SOUTH, NORTH, SOUTH_WEST, SOUTH_EAST, NORTH_WEST, NORTH_EAST = (1 << bit for bit in range(8))
_NEIGHBOURS = ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))


class Extent(Record):
    width: int  # in tiles
    height: int
    tile: float  # metres
    per_metre: float
    has_rock: bool


class Tile(Record):
    column: int
    row: int
    region: np.int32  # tiles that can be walked between share one; 0 for rock and water
    slowness: float
    letter: np.uint8  # its character in the map
    walls: np.uint8
    opaque: bool
    hides: bool


class Grid(NamedTuple):
    extent: Extent
    tiles: Rows[Tile]


def make_grid(rows: Sequence[str], tile: float) -> Grid:
    """From a map's rows, north first. An open field is one tile of grass."""
    letters = np.array([list(row.encode()) for row in reversed(rows)], np.uint8)
    slowness = np.ones(letters.shape, np.float32)
    for letter, factor in SLOWNESS.items():
        slowness[letters == ord(letter)] = factor
    blocked = np.pad(np.isinf(slowness), 1, constant_values=True)
    walls = sum(shifted(blocked, 1, *step).astype(np.uint8) << bit for bit, step in enumerate(_NEIGHBOURS))
    row, column = np.indices(letters.shape)
    columns = {
        "column": column,
        "row": row,
        "region": ndimage.label(np.isfinite(slowness))[0],
        "slowness": slowness,
        "letter": letters,
        "walls": walls,
        "opaque": letters == ord(ROCK),
        "hides": letters == ord(WOOD),
    }
    tiles = Tile.rows(letters.size, **{name: np.ravel(values) for name, values in columns.items()})
    extent = Extent.one(
        width=len(rows[0]), height=len(rows), tile=tile, per_metre=1 / tile, has_rock=tiles.opaque.any()
    )
    return Grid(extent, tiles)


def shifted(padded: NDArray, border: int, east: int, north: int) -> NDArray:
    """For each tile inside the border, the value so many tiles away."""
    rows, columns = padded.shape
    return padded[border + north : rows - border + north, border + east : columns - border + east]


def zone_tiles(grid: Grid, letters: Sequence[str]) -> NDArray[np.int64]:
    return np.flatnonzero(np.isin(grid.tiles.letter, [ord(letter) for letter in letters]))


@kernel
def tile_at(grid: Grid, x: float, y: float) -> int:
    """Of a point on the map."""
    extent = grid.extent
    return int(y * extent.per_metre) * extent.width + int(x * extent.per_metre)


@kernel
def middle_of(grid: Grid, index: int) -> tuple[float, float]:
    tile = grid.tiles[index]
    return (tile.column + 0.5) * grid.extent.tile, (tile.row + 0.5) * grid.extent.tile

"""Brush, fill, mirror and resize, on a map's characters. Tiles are [row, column], as in its text."""

from collections.abc import Mapping
from enum import Enum

import numpy as np
from numpy.typing import NDArray

GRASS, WATER, BRIDGE = ".", "~", "="

Tiles = NDArray[np.str_]
Chosen = NDArray[np.bool_]
Spot = tuple[int, int]  # row and column


class Mirror(Enum):
    """Each is the axes that it flips."""

    OFF = ()
    ACROSS = (1,)
    DOWN = (0,)
    TURNED = (0, 1)


def as_tiles(text: str) -> Tiles:
    rows = text.split()
    return np.array(rows).view("U1").reshape(len(rows), -1)


def as_text(tiles: Tiles) -> str:
    return "".join("".join(row) + "\n" for row in tiles.tolist())


def brushed(shape: tuple[int, ...], start: Spot, end: Spot, width: int) -> Chosen:
    """The tiles that a brush covers on a straight line. They share sides, so that a road can be walked."""
    chosen, steps = np.zeros(shape, bool), max(abs(end[0] - start[0]), abs(end[1] - start[1])) + 1
    spots = np.linspace(start, end, steps).round().astype(int)
    corners = np.column_stack([spots[:-1, 0], spots[1:, 1]])
    offsets = np.argwhere(np.ones((width, width))) - (width - 1) // 2
    offsets = offsets[np.hypot(*(offsets - offsets.mean(axis=0)).T) <= width / 2]
    covered = (np.vstack([spots, corners])[:, None] + offsets).reshape(-1, 2)
    chosen[*covered[((covered >= 0) & (covered < shape)).all(axis=1)].T] = True
    return chosen


def flooded(tiles: Tiles, spot: Spot) -> Chosen:
    """The tiles of one kind that are joined to this one by their sides."""
    from scipy.ndimage import label

    pieces = label(tiles == tiles[spot])[0]
    return pieces == pieces[spot]


def painted(tiles: Tiles, chosen: Chosen, symbol: str, mirror: Mirror = Mirror.OFF, twin: str = "") -> Tiles:
    """`twin` goes on the other side of the mirror. Bridges are built only over water."""
    result = tiles.copy()
    for where, letter in ((np.flip(chosen, mirror.value), twin), (chosen, symbol)):
        if letter:
            result[where & (tiles == WATER) if letter == BRIDGE else where] = letter
    return result


def mirrored(tiles: Tiles, mirror: Mirror, twins: Mapping[str, str]) -> Tiles:
    """The west half, or with DOWN the north, copied over the other. `twins` are letters that trade places."""
    image = np.flip(as_tiles(as_text(tiles).translate(str.maketrans(dict(twins)))), mirror.value)
    place = np.arange(tiles.size).reshape(tiles.shape, order="C" if mirror is Mirror.DOWN else "F")
    return np.where(place > np.flip(place, mirror.value), image, tiles)


def resized(tiles: Tiles, rows: int, columns: int) -> Tiles:
    """About its middle. Rivers run on to the new edge, and the rest of the new land is grass."""
    row, column = (
        np.arange(new) - (new // 2 - old // 2) for new, old in zip((rows, columns), tiles.shape, strict=True)
    )
    inside = np.clip(row, 0, len(tiles) - 1), np.clip(column, 0, tiles.shape[1] - 1)
    nearest, is_old = tiles[np.ix_(*inside)], np.outer(row == inside[0], column == inside[1])
    return np.where(is_old | (nearest == WATER), nearest, GRASS)

"""Seeded maps that are fair to two sides, and contests on them.

A map is the same when turned half round, but for the camps' letters. Every tile that can be stood on can be
reached from both camps.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from ogrefield.level.editing.painting import Tiles, as_text

CAMPS = "AB"
GEMS, CHESTS, BERRIES, HOLD = "g", "c", "b", "H"
BLOCKED = ("#", "~")
SMALLEST = 12  # tiles each way


def fair_map(seed: int, columns: int = 30, rows: int = 20) -> str:
    """A map's text, with a camp at each end, zones for gems, chests and berries, and a hold in the middle."""
    if min(columns, rows) < SMALLEST:
        raise ValueError(f"A generated map needs at least {SMALLEST} tiles each way.")
    random = np.random.default_rng([seed, columns, rows])
    while True:
        tiles = _landscape(random, columns, rows)
        regions = ndimage.label(~np.isin(tiles, BLOCKED))[0]
        reached = regions == regions[tiles == CAMPS[0]][0]
        if reached.mean() > 0.6 and all(reached[tiles == zone].any() for zone in (CAMPS[1], GEMS, CHESTS)):
            tiles[~reached & (tiles != "~")] = "#"
            if (tiles == BERRIES).any() and (tiles == HOLD).any():
                return as_text(tiles)


def contest_level(seed: int, red: str = "learn", blue: str = "learn", count: int = 3) -> dict[str, Any]:
    """The keys of a level in which two clans of `count`, with these controls, fight over `fair_map(seed)`."""
    random = np.random.default_rng(seed)
    kinds = {
        "gem": {"count": int(random.integers(6, 11)), "in": [GEMS]},
        "chest": {"count": 2, "worth": 5, "needs": 2, "in": [CHESTS]},
    }
    return {
        "title": f"Contest {seed}",
        "map": fair_map(seed),
        "field": {"seed": seed},
        "pickups": {"kinds": kinds},
        "camps": {"reds": {"zone": CAMPS[0]}, "blues": {"zone": CAMPS[1]}},
        "clubs": True,
        "episode": {"seconds": 180},
        "ogres": {"red": {"count": count, "control": red}, "blue": {"count": count, "control": blue}},
        "groups": {
            "reds": {"combine": "sum", "members": ["red"]},
            "blues": {"combine": "sum", "members": ["blue"]},
            "war": {"combine": "contest", "members": ["reds", "blues"]},
        },
    }


def _landscape(random: np.random.Generator, columns: int, rows: int) -> Tiles:
    tiles = np.full((rows, columns), ".")
    middling = np.abs(np.arange(columns) - (columns - 1) / 2) < columns / 4
    tiles[_blobs(random, tiles.shape, random.uniform(0.25, 0.6), 2.0) & middling] = GEMS
    for letter, most, grain in ((BERRIES, 0.04, 1.2), ("^", 0.14, 1.5), (",", 0.1, 1.5)):
        tiles[_blobs(random, tiles.shape, random.uniform(most / 3, most), grain)] = letter
    for letter, most, grain in (("~", 0.06, 1.8), ("#", 0.14, 1.0)):
        tiles[_blobs(random, tiles.shape, random.uniform(0, most), grain)] = letter
    if random.random() < 0.6:
        _add_river(random, tiles)
    else:
        _paint(tiles, rows // 2 - 1, columns // 2 - 1, 2, HOLD)
    for letter in CHESTS * 4 + HOLD * (not (tiles == HOLD).any()):
        row, column = random.integers(rows - 2), random.integers(columns // 3 - 1, columns // 2 - 2)
        _paint(tiles, row, column, 1 + (letter == HOLD), letter)
    row, column = random.integers(1, rows - 4), random.integers(columns // 15, columns // 6)
    _paint(tiles, row - 1, column, 5, ".")
    tiles[row : row + 3, column + 1 : column + 3] = CAMPS[0]
    tiles[::-1, ::-1][row : row + 3, column + 1 : column + 3] = CAMPS[1]
    return tiles


def _blobs(random: np.random.Generator, shape: tuple[int, ...], share: float, grain: float) -> NDArray:
    noise = ndimage.gaussian_filter(random.standard_normal(shape), grain, mode="wrap")
    noise += noise[::-1, ::-1].copy()
    return noise > np.quantile(noise, 1 - share)


def _add_river(random: np.random.Generator, tiles: Tiles) -> None:
    """From north to south through the middle, with a pair of bridges for every 20 rows or so."""
    rows, columns = tiles.shape
    row, column = np.indices(tiles.shape)
    bends = random.uniform(-2, 2) * np.sin((row - (rows - 1) / 2) * random.uniform(0.15, 0.35))
    river = np.abs(column - (columns - 1) / 2 - bends) < 1.1
    bridges = np.isin(row, random.integers(1, rows // 2, max(rows // 20, 1) + random.integers(2)))
    river, bridges = river | river[::-1, ::-1], bridges | bridges[::-1, ::-1]
    tiles[bridges & ndimage.binary_dilation(river, iterations=2) & np.isin(tiles, BLOCKED)] = "."
    tiles[river] = np.where(bridges, "=", "~")[river]


def _paint(tiles: Tiles, row: Any, column: Any, side: int, letter: str) -> None:
    """A square, and its twin on the other side."""
    for view in (tiles, tiles[::-1, ::-1]):
        view[row : row + side, column : column + side] = letter

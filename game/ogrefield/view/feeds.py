"""Things that yield snapshots. A live Match and a Replay both are one."""

import math
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Level, TileMap
from ogrefield.world.snapshot import Snapshot, row_counts
from ogrefield.world.terrain import make_heights

ELBOW_ROOM = 6.0  # metres between ogres who wait


class Feed(Protocol):
    @property
    def level(self) -> Level: ...
    @property
    def heights(self) -> NDArray[np.float32]: ...
    @property
    def player(self) -> int | None: ...
    @property
    def tick(self) -> int: ...
    @property
    def over(self) -> bool: ...

    def advance(self, ticks: int) -> None: ...
    def snapshot(self) -> Snapshot: ...


def _in_ranks(level: Level) -> NDArray[np.float64]:
    count, size = level.ogre_count, level.field.size
    rank, file = np.divmod(np.arange(count), math.ceil(3 * math.sqrt(count)))
    return np.clip(np.column_stack([file - file.max() / 2, rank]) * ELBOW_ROOM + size / 2, 0, size)


def _on_map(level: Level, tile_map: TileMap) -> NDArray[np.float64]:
    """Each takes the next tile of the zone where it starts, from the middle of the map outwards."""
    zones = np.array([level.start_zone(name) or "" for name, own in level.ogre_ranges.items() for _ in own])
    places = np.zeros((len(zones), 2))
    for zone in set(zones.tolist()):
        tiles = tile_map.centres(tile_map.within(zone) if zone else tile_map.walkable)
        tiles = tiles[np.argsort(np.hypot(*(tiles - np.divide(level.extent, 2)).T), kind="stable")]
        places[zones == zone] = np.resize(tiles, (np.sum(zones == zone), 2))
    return places


class LineUp:
    """A level's ogres stand in ranks, or in their camps, while there is no simulation to move them yet."""

    player, tick, over = None, 0, False

    def __init__(self, level: Level) -> None:
        self.level = level
        self.heights = make_heights(level.field.hills, level.field.seed)
        places = _on_map(level, level.tile_map) if level.tile_map else _in_ranks(level)
        self._places = places.astype(np.float32)

    def advance(self, ticks: int) -> None:
        pass

    def snapshot(self) -> Snapshot:
        count, places = self.level.ogre_count, self._places
        return Snapshot.with_blanks(
            row_counts(self.level) | {"pickup": 0},
            episode=-1,
            holders=np.full(len(self.level.holds), -1, np.int32),
            origin=places,
            destination=places,
            heading=np.tile(np.array([0, -1], np.float32), (count, 1)),
        )

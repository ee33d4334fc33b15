"""Things that yield snapshots. A live Match and a Replay both are one."""

import math
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Level, TileMap
from ogrefield.world.snapshot import ARRAYS, Doing, Snapshot, row_counts
from ogrefield.world.terrain import make_heights

ELBOW_ROOM = 6.0  # metres between ogres who wait
LAP_RADIUS = 2.2  # metres
LAP_TICKS, REST_TICKS = 170, 200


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
    """A level's ogres pace about in ranks, or in their camps, until there is a simulation to move them."""

    player, over = None, False

    def __init__(self, level: Level, opening: Snapshot | None = None) -> None:
        """It shows the pickups of any `opening`, which is from a match on the same field."""
        self.level, self.tick = level, 0
        self._pickups = {
            name: getattr(opening, name)
            for name, array in ARRAYS.items()
            if opening and array.per == "pickup"
        }
        self._radius = min(LAP_RADIUS, level.tile_map.tile / 5) if level.tile_map else LAP_RADIUS
        self.heights = make_heights(level.field.hills, level.field.seed)
        places = _on_map(level, level.tile_map) if level.tile_map else _in_ranks(level)
        self._places = places.astype(np.float32)

    def advance(self, ticks: int) -> None:
        self.tick += ticks

    def snapshot(self) -> Snapshot:
        count, (origin, heading), (destination, _) = self.level.ogre_count, *map(self._pace, (0, 1))
        return Snapshot.with_blanks(
            row_counts(self.level) | {"pickup": 0},
            **self._pickups,
            episode=-1,
            holders=np.full(len(self.level.holds), -1, np.int32),
            tick=self.tick,
            origin=origin,
            destination=destination,
            began=np.full(count, self.tick),
            ends=np.full(count, self.tick + 1),
            heading=heading,
            doing=np.where((origin != destination).any(axis=1), Doing.WALKING, Doing.STANDING).astype(
                np.int32
            ),
        )

    def _pace(self, later: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Places and headings. Each in its own time rests, and then walks a small circle."""
        ogres = np.arange(len(self._places))
        rests = REST_TICKS * (0.1 + ogres * 0.618 % 1)
        angles = np.maximum((self.tick + later) % (rests + LAP_TICKS) - rests, 0) * math.tau / LAP_TICKS
        ways, sines, cosines = ogres % 2 * 2 - 1, np.sin(angles), np.cos(angles)
        places = self._places + self._radius * np.column_stack([ways * (1 - cosines), -sines])
        return places.astype(np.float32), np.column_stack([ways * sines, -cosines]).astype(np.float32)

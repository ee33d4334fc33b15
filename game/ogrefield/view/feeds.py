"""Things that yield snapshots. A live Match and a Replay both are one."""

import math
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Level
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


class LineUp:
    """A level's ogres stand in the middle of the field, while there is no simulation to move them yet."""

    player, tick, over = None, 0, False

    def __init__(self, level: Level) -> None:
        self.level = level
        self.heights = make_heights(level.field.hills, level.field.seed)

    def advance(self, ticks: int) -> None:
        pass

    def snapshot(self) -> Snapshot:
        count, size = self.level.ogre_count, self.level.field.size
        rank, file = np.divmod(np.arange(count), math.ceil(3 * math.sqrt(count)))
        offsets = np.column_stack([file - file.max() / 2, rank]) * ELBOW_ROOM
        places = np.clip(offsets + size / 2, 0, size).astype(np.float32)
        return Snapshot.with_blanks(
            row_counts(self.level) | {"pickup": 0},
            episode=-1,
            origin=places,
            destination=places,
            heading=np.tile(np.array([0, -1], np.float32), (count, 1)),
        )

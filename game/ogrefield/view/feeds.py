"""Things that yield snapshots. A live Match and a Replay both are one."""

import math
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Level
from ogrefield.world.snapshot import Snapshot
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
        ticks, zeros, groups = (
            np.zeros(count, np.int64),
            np.zeros(count, np.int32),
            np.zeros(len(self.level.groups)),
        )
        return Snapshot(
            episode=-1,
            tick=0,
            progress=0.0,
            over=False,
            origin=places,
            destination=places,
            began=ticks,
            ends=ticks,
            heading=np.tile(np.array([0, -1], np.float32), (count, 1)),
            doing=zeros,
            target=zeros - 1,
            victim=zeros - 1,
            loaded=zeros > 0,
            scores=zeros,
            pickups=np.zeros((0, 2), np.float32),
            serials=np.zeros(0, np.int64),
            totals=groups,
            utilities=groups,
        )

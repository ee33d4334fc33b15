"""What a spectator may know of the world at one moment. Plain arrays, copied out of the simulation."""

from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

TICKS_PER_SECOND = 60
RECENT_TICKS = 2 * TICKS_PER_SECOND  # for which an event stays in snapshots
EVENT = np.dtype(
    [(name, np.int64) for name in ("serial", "tick", "kind", "actor", "subject")]
    + [(name, np.float64) for name in ("amount", "x", "y")]
)


class Doing(IntEnum):
    STANDING = 0
    WALKING = 1
    SHOOTING = 2  # stands, while its bolt flies to `victim` and lands at `ends`
    STUNNED = 3


@dataclass(frozen=True)
class Snapshot:
    """The field spans 0 to `size` metres in x and y. Ogres are in the level's order, entry by entry."""

    episode: int
    tick: int  # starts again from 0 in each episode
    progress: float  # of the episode, 0 to 1
    over: bool

    # Each ogre's action under way: it leaves `origin` at tick `began` and is at `destination` at `ends`.
    origin: NDArray[np.float32]  # [ogre, xy]
    destination: NDArray[np.float32]  # [ogre, xy]
    began: NDArray[np.int64]
    ends: NDArray[np.int64]
    heading: NDArray[np.float32]  # [ogre, xy], the unit vector that it faces
    doing: NDArray[np.int32]  # a Doing
    target: NDArray[np.int32]  # the pickup that it is after, as a row of `pickups`, or -1
    victim: NDArray[np.int32]  # the ogre that it is shooting at, or -1
    loaded: NDArray[np.bool_]  # it may shoot now
    scores: NDArray[np.int32]

    pickups: NDArray[np.float32]  # [pickup, xy]; one that is taken gives its row to its replacement
    serials: NDArray[np.int64]  # a number that each pickup keeps until it is taken

    # For each group, in the level's order.
    totals: NDArray[np.float64]
    utilities: NDArray[np.float64]

    # For each ogre, whether it has changed sides in this episode. May be empty if none has.
    defected: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(0, bool))

    measures: NDArray[np.float64] = field(default_factory=lambda: np.zeros((0, 0)))  # [ogre, measure]
    events: NDArray[np.void] = field(default_factory=lambda: np.zeros(0, EVENT))  # recent ones, oldest first

    def positions(self, tick: float) -> NDArray[np.float32]:
        """Where the ogres are at a moment between whole ticks, [ogre, xy]."""
        done = np.clip((tick - self.began) / np.maximum(self.ends - self.began, 1), 0, 1)
        return (self.origin + (self.destination - self.origin) * done[:, None]).astype(np.float32)

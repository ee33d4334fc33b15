"""What a spectator may know of the world at one moment. Plain arrays, copied out of the simulation.

A line in Snapshot is all that an array needs, to be stored in replays, sent by the server and checked.
"""

import functools
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Any, NamedTuple, Self, get_type_hints

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Level
from ogrefield.level.sections.formula import MEASURES

TICKS_PER_SECOND = 60
RECENT_TICKS = 2 * TICKS_PER_SECOND  # for which an event stays in snapshots
EVENT = np.dtype(
    [(name, np.int64) for name in ("serial", "tick", "kind", "actor", "subject")]
    + [(name, np.float64) for name in ("amount", "x", "y")]
)
SPILLS_FOR_AN_OGRE = 2
INTENTS = ("fetch", "home", "attack", "raid", "guard", "escort", "flee", "hold")  # on a map
LARGEST = 1e15
ANY_FINITE = (-sys.float_info.max, sys.float_info.max)

Bounds = tuple[float, float]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Flags = NDArray[np.bool_]


class Doing(IntEnum):
    STANDING = 0
    WALKING = 1
    SHOOTING = 2  # stands, while its bolt flies to `victim` and lands at `ends`
    STUNNED = 3
    STRIKING = 4  # swings its club at `victim`, and the blow lands at `ends`
    RAIDING = 5
    LIFTING = 6  # waits for help with a pickup


def spill_rows(level: Level) -> int:
    """Pickups' rows for spilt loot, which follow the level's own."""
    return SPILLS_FOR_AN_OGRE * level.ogre_count if level.camps and (level.clubs or level.crossbows) else 0


def row_counts(level: Level) -> dict[str, int]:
    """Of each thing that an array may have a row for."""
    return {
        "ogre": level.ogre_count,
        "pickup": level.pickups.count + spill_rows(level),
        "kind": len(level.pickup_kinds),
        "group": len(level.groups),
        "camp": len(level.camps),
        "hold": len(level.holds),
    }


class Array(NamedTuple):
    per: str  # what it has a row for
    dtype: type
    width: int | None = None  # of a row, if that is more than a number
    within: Bounds | Callable[[Level], Bounds] = (-LARGEST, LARGEST)
    blank: float = 0  # throughout, on a level that doesn't use it and in a replay from before it was added

    def shape(self, rows: int) -> tuple[int, ...]:
        return (rows,) if self.width is None else (rows, self.width)

    def bounds(self, level: Level) -> Bounds:
        if self.dtype is bool:
            return 0, 1
        return self.within(level) if callable(self.within) else self.within


def on_field(level: Level) -> Bounds:
    return -1, level.field.size + 1


def row_of(thing: str) -> Callable[[Level], Bounds]:
    """Or -1 for none."""
    return lambda level: (-1, row_counts(level)[thing] - 1)


@dataclass(frozen=True)
class Snapshot:
    """The field spans 0 to `size` metres in x and y. Ogres are in the level's order, entry by entry."""

    episode: int
    tick: int  # starts again from 0 in each episode
    progress: float  # of the episode, 0 to 1
    over: bool
    events: NDArray[np.void]  # of EVENT: the recent ones, oldest first. Serials start again in each episode

    # Each ogre's action under way: it leaves `origin` at tick `began` and is at `destination` at `ends`.
    origin: Annotated[Floats, Array("ogre", np.float32, 2, on_field)]
    destination: Annotated[Floats, Array("ogre", np.float32, 2, on_field)]
    began: Annotated[Longs, Array("ogre", np.int64)]
    ends: Annotated[Longs, Array("ogre", np.int64)]
    heading: Annotated[Floats, Array("ogre", np.float32, 2, (-2, 2))]  # the unit vector that it faces
    doing: Annotated[Ints, Array("ogre", np.int32, within=(0, max(Doing)))]
    target: Annotated[Ints, Array("ogre", np.int32, within=row_of("pickup"), blank=-1)]  # that it is after
    victim: Annotated[Ints, Array("ogre", np.int32, within=row_of("ogre"), blank=-1)]  # that it attacks
    loaded: Annotated[Flags, Array("ogre", bool)]  # it may shoot now
    defected: Annotated[Flags, Array("ogre", bool)]  # it has changed sides in this episode
    loads: Annotated[Floats, Array("ogre", np.float32, within=(0, LARGEST))]  # the worth in its sack
    club_ready: Annotated[Flags, Array("ogre", bool)]
    safe: Annotated[Flags, Array("ogre", bool)]  # it can't be hit now
    hidden: Annotated[Flags, Array("ogre", bool)]  # in a wood
    intents: Annotated[Ints, Array("ogre", np.int32, within=(-1, len(INTENTS) - 1), blank=-1)]
    scores: Annotated[Doubles, Array("ogre", np.float64)]
    measures: Annotated[Doubles, Array("ogre", np.float64, len(MEASURES))]

    # A pickup that is taken gives its row to its replacement, which has a new serial.
    pickups: Annotated[Floats, Array("pickup", np.float32, 2, on_field)]
    serials: Annotated[Longs, Array("pickup", np.int64, within=(0, LARGEST))]
    kinds: Annotated[Ints, Array("pickup", np.int32, within=row_of("kind"))]  # -1 is spilt loot
    # 0 where there is none: a bare bush, which keeps its place, or a spare row for spilt loot.
    worths: Annotated[Floats, Array("pickup", np.float32, within=(0, LARGEST), blank=1)]

    hoards: Annotated[Floats, Array("camp", np.float32, within=(0, LARGEST))]
    # One of the ogres that hold it, -1 if it is empty, or -2 if it is contested.
    holders: Annotated[Ints, Array("hold", np.int32, within=lambda level: (-2, level.ogre_count - 1))]

    # In the level's order. A formula's utility may be anything.
    totals: Annotated[Doubles, Array("group", np.float64)]
    utilities: Annotated[Doubles, Array("group", np.float64, within=ANY_FINITE)]

    @classmethod
    def with_blanks(cls, counts: Mapping[str, int], **given: Any) -> Self:
        """Whatever isn't given is blank. A thing that isn't counted has no rows."""
        blanks: dict[str, Any] = {
            name: _blank(name, counts.get(array.per, 0)).copy()
            for name, array in ARRAYS.items()
            if name not in given
        }
        blanks |= {"episode": 0, "tick": 0, "progress": 0.0, "over": False, "events": np.zeros(0, EVENT)}
        return cls(**blanks | given)

    def positions(self, tick: float) -> NDArray[np.float32]:
        """Where the ogres are at a moment between whole ticks, [ogre, xy]."""
        done = np.clip((tick - self.began) / np.maximum(self.ends - self.began, 1), 0, 1)
        return (self.origin + (self.destination - self.origin) * done[:, None]).astype(np.float32)


ARRAYS: dict[str, Array] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(Snapshot, include_extras=True).items()
    if hasattr(hint, "__metadata__")
}


@functools.lru_cache(maxsize=4 * len(ARRAYS))
def _blank(name: str, rows: int) -> NDArray[Any]:
    """Copying it is quicker than filling another."""
    array = ARRAYS[name]
    return np.full(array.shape(rows), array.blank, array.dtype)

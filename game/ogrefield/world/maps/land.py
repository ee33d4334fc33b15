"""What the map's mechanics share: the land, the loot on it, the camps, and each ogre's body and sack."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.world.maps.routes import Routes
from ogrefield_ai.compiled.records import Record, Rows, block

BODY_RADIUS = 1.0  # metres, at a `size` of 1
CHOICES = 3  # the most pickups of one kind that an ogre chooses between
NOTICED = 4  # the nearest mates, and the nearest rivals, that it keeps in mind


class Intent(IntEnum):
    """What a lasting action is for, in the order of a snapshot's INTENTS. Its verb is FIRST_INTENT more."""

    FETCH = 0
    HOME = 1
    ATTACK = 2
    RAID = 3
    GUARD = 4
    ESCORT = 5
    FLEE = 6
    HOLD = 7


FIRST_INTENT = 16
FETCH, HOME, ATTACK, RAID, GUARD, ESCORT, FLEE, HOLD = range(FIRST_INTENT, FIRST_INTENT + len(Intent))


class Settings(Record):
    solid: bool  # ogres keep out of one another
    bearings: bool  # some mechanic reads the direction of each action's first step
    sight: float  # metres, within which a rival may be seen
    unit: float  # the least that a pickup is worth to each who lifts it
    keeps_for: int  # steps of one action, unless something happens to the ogre
    next_second: int  # the tick of it


class Body(Record):
    radius: float
    camp: int  # or NONE
    load: float
    capacity: float
    kept_verb: int  # the action that it keeps to
    kept_subject: int
    steps_left: int  # of that, unless something happens to it first
    has_club: bool
    ready_at: int  # the tick from which it can swing again
    rival_close: bool
    squeezed: bool  # it has pushed into another ogre, to get past
    held_up: float  # steps for which others have been in its way
    banked: float  # its part of its camp's hoard
    other_camp: int  # if it defects
    first_start: int  # in `spots`
    starts: int


class Loot(Record):
    x: float
    y: float
    worth: float  # 0 while it is not there
    following: int  # in its cell
    patch: np.int32  # the first row of those that it regrows with; otherwise its own
    kind: np.int16
    spilt_by: int  # or NONE
    serial: int
    left: np.int16  # in the first row of a patch, how many are there
    bushes: np.int16  # and how many can be; 0 if it doesn't regrow


class Kind(Record):
    """The last of a level's kinds is spilt loot."""

    worth: float
    needs: int
    regrows: bool
    first_row: int
    end_row: int
    first_spot: int
    spots: int
    first_cell: int  # of its own spatial index
    across: int


class CampRow(Record):
    letter: int
    raids: bool
    hoard: float
    richest: int  # the member who has banked most, or NONE
    raided_until: int  # a tick


class Plan(Record):
    """What the verb being begun asks of the ogre's legs."""

    walks: bool
    x: float
    y: float
    by_path: bool
    share: float  # of a stride that it takes to get there, up to 1


class Found(Record):
    """The outcome of the latest search for loot, nearest first."""

    many: int
    loot: NDArray[np.int64] = block(np.int64, CHOICES + 1)
    distances: NDArray[np.float64] = block(np.float64, CHOICES + 1)


class Company(Record):
    """The mates, or the rivals in sight, of the ogre that is choosing. Nearest first."""

    many: int
    richest: int  # or NONE, if none has a load
    largest: int
    ogres: NDArray[np.int64] = block(np.int64, NOTICED + 1)
    distances: NDArray[np.float64] = block(np.float64, NOTICED + 1)  # by path


class MapLand(NamedTuple):
    settings: Settings
    routes: Routes
    bodies: Rows[Body]
    loot: Rows[Loot]
    kinds: Rows[Kind]
    camps: Rows[CampRow]
    spots: NDArray[np.int32]  # runs of tiles where things may start
    loot_cells: NDArray[np.int32]  # the first loot in each
    gates: NDArray[np.int32]  # [camp and then hold, tile]: its nearest tile

    plan: Plan
    found: Found
    mates: Company
    rivals: Company
    nearby: NDArray[np.int32]  # ogres

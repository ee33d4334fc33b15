"""Everything that a world is: named records of arrays, which the kernels change in place."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.level.sections.formula import MEASURES
from ogrefield.world.snapshot import TICKS_PER_SECOND
from ogrefield_ai.compiled.records import Record, Rows, block
from ogrefield_ai.compiled.streams import Stream
from ogrefield_ai.groups.hierarchy import Hierarchy

STEP = 3.0  # metres
STEP_TICKS = 30  # an action on flat ground at speed 1
SIGHT = 6  # the most pickups that an ogre keeps in view
CELL_SLOTS = 32  # the most pickups in one cell of the spatial index
NOWHERE = 1e18  # where an empty slot's pickup lies; its square still fits a float32
NONE = -1  # in place of an ogre or a pickup


def ticks_in(seconds: float) -> int:
    return math.ceil(seconds * TICKS_PER_SECOND)


class Rules(Record):
    size: float
    hills: float
    noise: float
    pickups: int
    spacing: float
    clearance: float
    reach: float
    actions: float  # in an episode, pooled; infinite if it is timed
    ticks: int  # in a timed episode
    cells_across: int
    cells_per_metre: float
    search_radius: float  # a first guess at how far off the pickups in view are
    measuring: bool  # keep the figures that only evaluation reads
    tracking: bool  # keep where each ogre is heading, unless nobody needs to know


class Clock(Record):
    episode: int
    tick: int
    over: bool
    spent: float  # actions begun
    pace: float  # actions that all the ogres together take in a tick, on flat ground
    events: int  # in this episode, which numbers them
    placed: int  # pickups ever placed, which numbers them
    newest: int  # the pickup last placed
    samples: int  # of the groups' gaps


class Ogre(Record):
    # What other ogres read of it comes first, in one cache line.
    x: float  # where its latest action ends
    y: float
    next_in_cell: int
    team: int  # the largest `sum` or `average` group above it, or a negative number of its own
    speed: float
    target: int
    target_distance: float  # when the action ends
    ends: int

    holding_back: bool  # it is circling its target, and not out to take it
    sight: int  # how many pickups it looks for

    height: float
    heading_x: float
    heading_y: float
    cell: int
    previous_in_cell: int

    verb: int  # of the move under way
    subject: int
    doing: int
    began: int
    ready_at: float  # `ends` before rounding down, so that rounding never changes its speed
    from_x: float
    from_y: float
    target_serial: int
    stunned_until: int
    safe_until: int  # from blows and bolts

    seen: int
    near: NDArray[np.int64] = block(np.int64, SIGHT)  # pickups, nearest first
    near_distance: NDArray[np.float64] = block(np.float64, SIGHT)

    collected: bool  # by its latest action
    reversed: bool  # likewise
    measures: NDArray[np.float64] = block(np.float64, len(MEASURES))
    idle_actions: float
    reversals: int
    under_way: bool  # it has walked since its last pickup, so that a sharp turn is a reversal

    steer_x: float  # the player's wishes
    steer_y: float
    trigger: bool
    sprint: bool
    order: int  # the action to carry out, by its number among the level's; 0 is none
    sprinted: int  # ticks, in the sprint under way
    winded: int  # ticks of steering until it can sprint again


class Cell(Record):
    """A square of the field. A pickup's number is its cell's times CELL_SLOTS, plus its slot."""

    spots: NDArray[np.float32] = block(np.float32, 2, CELL_SLOTS)  # every x, then every y
    serials: NDArray[np.int64] = block(np.int64, CELL_SLOTS)
    suitors: NDArray[np.int64] = block(np.int64, CELL_SLOTS)  # the closest ogre heading for each
    free_slots: NDArray[np.int8] = block(np.int8, CELL_SLOTS)  # those from `count` on are free
    count: int
    first_ogre: int


class Event(Record):
    serial: int
    tick: int
    kind: int  # an EventKind's code
    actor: int  # the ogre that did it
    subject: int  # the ogre that it was done to, or NONE
    amount: float
    x: float
    y: float
    # Its kind's, for whoever works out rewards from it.
    actor_measure: int
    subject_measure: int
    subject_gains: float
    forecast: bool


class World(NamedTuple):
    rules: Rules
    clock: Clock
    stream: Stream
    ogres: Rows[Ogre]
    cells: Rows[Cell]
    pickups: NDArray[np.int64]  # the number of the one in each row of a snapshot
    queue: NDArray[np.int64]  # a tournament of when each ogre is next ready
    heights: NDArray[np.float32]
    hierarchy: Hierarchy
    events: Rows[Event]  # the latest, in a ring whose length is a power of two
    gap_sums: NDArray[np.float64]  # for each group, over the clock's samples
    land: Any  # an OpenField or a MapLand
    mechanics: Any  # Mechanics, which yields the state of each that the level uses; or NoMechanics

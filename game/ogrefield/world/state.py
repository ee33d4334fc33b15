"""Everything that a world is: named records of arrays, which the kernels change in place."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.records import Record, Rows, block
from ogrefield_ai.compiled.streams import Stream
from ogrefield_ai.groups.formula import Machine
from ogrefield_ai.groups.hierarchy import Hierarchy

STEP = 3.0  # metres
STEP_TICKS = 30  # an action on flat ground at speed 1
SIGHT = 6  # the most pickups that an ogre keeps in view
CELL_SLOTS = 32  # the most pickups in one cell of the spatial index
NOWHERE = 1e18  # where an empty slot's pickup lies; its square still fits a float32
NONE = -1  # in place of an ogre or a pickup


class Control(IntEnum):
    LEARN = 0
    PLAYER = 1
    STAND_IN = 2  # plays the player's part when nobody is at the controls
    RANDOM = 3
    NEAREST = 4
    UNCONTESTED = 5
    POLITE = 6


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
    bolt_range: float
    stun_ticks: int
    reload_ticks: int
    cells_across: int
    cells_per_metre: float
    search_radius: float  # a first guess at how far off the pickups in view are
    measuring: bool  # keep the figures that only evaluation reads
    tracking: bool  # keep where each ogre is heading, which the thesis's learners don't sense


class Clock(Record):
    episode: int
    tick: int
    over: bool
    spent: float  # actions begun
    pace: float  # actions that all the ogres together take in a tick, on flat ground
    taken: int  # pickups collected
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

    control: int
    armed: bool
    holding_back: bool  # it is circling its target, and not out to take it
    sight: int  # how many pickups it looks for

    height: float
    heading_x: float
    heading_y: float
    cell: int
    previous_in_cell: int

    doing: int
    began: int
    ready_at: float  # `ends` before rounding down, so that rounding never changes its speed
    from_x: float
    from_y: float
    target_serial: int
    victim: int
    stunned_until: int
    loaded_at: int

    seen: int
    near: NDArray[np.int64] = block(np.int64, SIGHT)  # pickups, nearest first
    near_distance: NDArray[np.float64] = block(np.float64, SIGHT)

    collected: bool  # by its latest action
    score: int
    idle_actions: float
    reversals: int
    under_way: bool  # it has walked since its last pickup, so that a sharp turn is a reversal

    has_traits: bool
    lazy: float
    sociable: float  # less its shyness
    high_ground: float
    tiredness: float  # from 0 to 1

    first_step: int  # of its condition for defecting, if it has one
    end_step: int
    defected: bool
    other_self: int  # the agent in the hierarchy whose groups it would have on the other side
    other_team: int

    steer_x: float  # the player's wishes
    steer_y: float
    trigger: bool


class Cell(Record):
    """A square of the field. A pickup's number is its cell's times CELL_SLOTS, plus its slot."""

    spots: NDArray[np.float32] = block(np.float32, 2, CELL_SLOTS)  # every x, then every y
    serials: NDArray[np.int64] = block(np.int64, CELL_SLOTS)
    suitors: NDArray[np.int64] = block(np.int64, CELL_SLOTS)  # the closest ogre heading for each
    free_slots: NDArray[np.int8] = block(np.int8, CELL_SLOTS)  # those from `count` on are free
    count: int
    first_ogre: int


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
    conditions: Machine
    gap_sums: NDArray[np.float64]  # for each group, over the clock's samples

"""Hand-made features: what a player counts before moving, and a network is slow to find in the raw board.

Sets of points are bit masks, with a point's number as its bit.
"""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros
from numpy.typing import NDArray

from ogrefield.classics.tavern.rules import BAR, HOME, MOST_MOVES, Board, facing, rearmost
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.learning.td import Inputs, add_input

POINTS = (1 << BAR) - 2
SPAN = 12  # the points ahead of a checker that can block it
OPENING_PIPS = 167


class Feature(IntEnum):
    """Each side has one of each, scaled to about 0 to 1. Those after OUTSIDE are zero in a pure race."""

    PIPS = 0  # left to travel
    LEAD = 1  # in the race, against the spread that the dice have left to give
    OUTSIDE = 2  # pips to bring every checker home, which decide gammons
    REAR = 3  # the place of the rearmost checker
    EXPOSED = 4  # pips to pass the other side's rearmost checker
    SHOTS = 5  # the share of rolls that hit a blot
    DAMAGE = 6  # the pips that those hits cost the other side, on average
    TRAPPED = 7  # the share of rolls that the rearmost checker can't play in full
    WALL = 8  # the same, at the worst place in the other side's half
    SHUT_OUT = 9  # the chance that a checker on the bar would fail to enter
    STUCK = 10  # that chance, if there is one on the bar
    RISK = 11  # SHOTS, times the chance that the checker hit then fails to enter


FEATURES = len(Feature)


def _trapped_shares() -> NDArray[np.float32]:
    """For each pattern of blocks on the SPAN points ahead of a checker, with the nearest as the top bit."""
    patterns = np.arange(1 << SPAN)
    free = {pips: patterns >> (SPAN - pips) & 1 == 0 for pips in range(1, SPAN + 1)}
    escapes = sum((free[a] | free[b]) & free[a + b] for a in range(1, 7) for b in range(1, 7))
    return np.asarray(1 - escapes / 36, np.float32)


TRAPPED_SHARES = _trapped_shares()


class Side(NamedTuple):
    """One side's checkers and what they face, all by its own numbers for the points."""

    held: int
    blocks: int
    blots: int
    waiting: int  # on the bar
    rear: int
    pips: int
    outside: int
    exposed: int


@rare_kernel
def _survey(own: NDArray[np.int8], other: NDArray[np.int8]) -> Side:
    held = blocks = blots = pips = outside = exposed = 0
    last_rival = facing(rearmost(other))
    for place in range(1, BAR + 1):
        held |= int(own[place] > 0) << place
        blocks |= int(other[facing(place)] > 1) << place
        blots |= int(other[facing(place)] == 1) << place
        pips += own[place] * place
        outside += own[place] * max(place - HOME, 0)
        exposed += own[place] * max(place - last_rival, 0)
    waiting = int(np.int64(own[BAR]))
    return Side(
        held & POINTS, blocks & POINTS, blots & POINTS, waiting, rearmost(own), pips, outside, exposed
    )


@kernel
def _reach(side: Side, first: int, second: int, moves: int) -> int:
    """The points that some checker can land on, with the dice played in this order."""
    reached, free = 0, POINTS & ~side.blocks
    for move in range(moves):
        starts = 1 << BAR if move < side.waiting else side.held | reached
        landings = starts >> (second if move % 2 else first) & free
        if side.waiting > move and landings == 0:
            break
        reached |= landings
    return reached


@kernel
def _shots(side: Side) -> tuple[float, float]:
    """The share of rolls that hit, and the mean loss in pips if each hits the blot that has come furthest."""
    rolls = pips = 0
    if side.blots & ((1 << side.rear) - 1):
        for high in range(1, 7):
            hits = _reach(side, high, high, MOST_MOVES) & side.blots
            rolls, pips = rolls + (hits != 0), pips + _loss(hits)
            for low in range(1, high):
                hits = (_reach(side, high, low, 2) | _reach(side, low, high, 2)) & side.blots
                rolls, pips = rolls + 2 * (hits != 0), pips + 2 * _loss(hits)
    return rolls / 36, pips / 36


@kernel
def _loss(hits: int) -> int:
    """A checker hit on our point p has come p pips, so the highest bit is the worst loss."""
    return 63 - leading_zeros(hits | 1)


@kernel
def _trapped(side: Side, place: int) -> float:
    return TRAPPED_SHARES[(side.blocks << SPAN >> place) & ((1 << SPAN) - 1)]


@kernel
def _shut_out(side: Side) -> float:
    closed = 0
    for point in range(facing(HOME), BAR):
        closed += side.blocks >> point & 1
    return closed * closed / 36


@rare_kernel
def _add_side(inputs: Inputs, first: int, side: Side, rival: Side) -> None:
    lead = (rival.pips - side.pips) / math.sqrt(side.pips + rival.pips + 1)
    add_input(inputs, first + Feature.PIPS, side.pips / OPENING_PIPS)
    add_input(inputs, first + Feature.LEAD, min(max(lead, 0.0), 4.0) / 2)
    add_input(inputs, first + Feature.OUTSIDE, side.outside / 60)
    if side.exposed == 0:
        return
    shots, damage = _shots(side)
    wall, shut_out = 0.0, _shut_out(side)
    for place in range(SPAN + 1, BAR + 1):
        wall = max(wall, _trapped(side, place))
    add_input(inputs, first + Feature.REAR, side.rear / BAR)
    add_input(inputs, first + Feature.EXPOSED, side.exposed / OPENING_PIPS)
    add_input(inputs, first + Feature.SHOTS, shots)
    add_input(inputs, first + Feature.DAMAGE, damage / 8)
    add_input(inputs, first + Feature.TRAPPED, _trapped(side, side.rear))
    add_input(inputs, first + Feature.WALL, wall)
    add_input(inputs, first + Feature.SHUT_OUT, shut_out)
    add_input(inputs, first + Feature.STUCK, shut_out * (side.waiting > 0))
    add_input(inputs, first + Feature.RISK, shots * _shut_out(rival))


@kernel
def add_features(inputs: Inputs, first: int, board: Board) -> None:
    """The mover's features from input number `first` on, and then the other side's."""
    mover, other = _survey(board.mover, board.other), _survey(board.other, board.mover)
    _add_side(inputs, first, mover, other)
    _add_side(inputs, first + FEATURES, other, mover)

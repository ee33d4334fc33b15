"""Combining functions: how a group turns its members' scores into a utility (thesis, section 3.4)."""

import math
from enum import IntEnum
from typing import NamedTuple

from ogrefield_ai.compiled.kernels import kernel


class Combine(IntEnum):
    NONE = 0
    SUM = 1
    AVERAGE = 2
    # The rest are relations: zero while they hold, and below zero by as much as they are broken.
    BALANCE = 3
    RANGE = 4
    GREATER = 5
    LESS = 6
    FORMULA = 7  # the designer's own, which may take any value


class Scores(NamedTuple):
    """All that a relation needs to know of its members' scores, however many there are."""

    members: int
    total: float
    squares: float
    lowest: float
    highest: float
    first: float


@kernel
def is_team(combine: int) -> bool:
    return combine == Combine.SUM or combine == Combine.AVERAGE


@kernel
def is_relation(combine: int) -> bool:
    return combine >= Combine.BALANCE


@kernel
def negative_deviation(scores: Scores) -> float:
    """Equation 3.1, with the population's standard deviation."""
    return -math.sqrt(max(0.0, scores.members * scores.squares - scores.total**2)) / scores.members


@kernel
def negative_range(scores: Scores) -> float:
    """Equation 3.2."""
    return scores.lowest - scores.highest


@kernel
def greater(a: float, b: float, ratio: float) -> float:
    """Equation 3.3, capped at zero: unbounded, the lesser side could never gain by collecting."""
    return min(0.0, a - ratio * b)


@kernel
def less(a: float, b: float, ratio: float) -> float:
    """Equation 3.4, capped likewise."""
    return min(0.0, ratio * b - a)


@kernel
def relation_utility(combine: int, ratio: float, scores: Scores) -> float:
    if combine == Combine.BALANCE:
        return negative_deviation(scores)
    if combine == Combine.RANGE:
        return negative_range(scores)
    if combine == Combine.GREATER:
        return greater(scores.first, scores.total - scores.first, ratio)
    if combine == Combine.LESS:
        return less(scores.first, scores.total - scores.first, ratio)
    return 0.0

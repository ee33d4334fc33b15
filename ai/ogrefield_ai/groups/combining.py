"""The table of combining functions: what a group can want of its members' scores (thesis, section 3.4).

Levels are read with it, so it is plain Python. `dispatch` makes kernels of its functions.
"""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import Any, NamedTuple, Self, cast

ROUNDING = 1e-4  # scores closer than this are level; averages make them inexact


class Scores(NamedTuple):
    """All that a relation needs to know of its group, however many members it has."""

    members: int
    total: float
    squares: float
    lowest: float
    highest: float
    first: float
    ratio: float
    lead: float  # of the member that asks, over the best of the others. 0 unless the entry is `per_member`

    @classmethod
    def of(cls, scores: Sequence[float], ratio: float = 1.0) -> Self:
        """As the first member sees them."""
        first, squares = scores[0], sum(score * score for score in scores)
        lead = first - max(scores[1:], default=first)
        return cls(len(scores), sum(scores), squares, min(scores), max(scores), first, ratio, lead)


class Kind(Enum):
    NOTHING = auto()
    TEAM = auto()
    RELATION = auto()


@dataclass(frozen=True)
class Combining:
    name: str
    # Ends a sentence about the group. It may use {each}, {totals}, {first}, {second}, {ratio}, {times},
    # {formula}, and {score} and {scores}, which stand for the group's measure.
    wish: str
    # How far the relation is from being met, or below zero by its margin to spare.
    shortfall: Callable[[Scores], float] | None = None
    utility: Callable[[Scores], float] | None = None  # if it is not minus whatever shortfall there is
    kind: Kind = Kind.RELATION
    tolerance: tuple[float, float] = (0.0, 0.0)  # the shortfall that counts as met: for two members, for more
    tolerance_share: float = 0.0  # or this share of the members' scores together, where that is more
    aim: bool = False  # it is never met: the lower the shortfall, the better
    per_member: bool = False  # each member has a shortfall of its own
    symmetric: bool = False  # the members' order makes no difference
    totals: bool = False  # several agents of one name are one member
    sign: str = ""  # for a comparison, which has exactly two members: what is written between them
    mean: bool = False  # it passes up the mean for each agent, in place of the total

    @property
    def is_team(self) -> bool:
        return self.kind is Kind.TEAM

    @property
    def is_relation(self) -> bool:
        return self.kind is Kind.RELATION

    @property
    def uses_ratio(self) -> bool:
        return "{ratio}" in self.wish or "{times}" in self.wish


def gap(scores: Scores) -> float:
    """Minus equation 3.2."""
    return scores.highest - scores.lowest


def negative_deviation(scores: Scores) -> float:
    """Equation 3.1, with the population's standard deviation."""
    return -math.sqrt(max(0.0, scores.members * scores.squares - scores.total**2)) / scores.members


def first_too_low(scores: Scores) -> float:
    """Minus equation 3.3. The utility stops at zero: unbounded, the lesser side could never gain."""
    return scores.ratio * (scores.total - scores.first) - scores.first


def first_too_high(scores: Scores) -> float:
    """Minus equation 3.4."""
    return scores.first - scores.ratio * (scores.total - scores.first)


def lead(scores: Scores) -> float:
    return scores.lead


def lag(scores: Scores) -> float:
    return -scores.lead


_team = functools.partial(Combining, kind=Kind.TEAM)
_level = functools.partial(Combining, tolerance=(1.0, 2.0), tolerance_share=0.005, symmetric=True)
_pair = functools.partial(Combining, totals=True)
_race = functools.partial(Combining, aim=True, per_member=True, symmetric=True)

_TABLE = (
    _team("sum", "is a team: it adds up the {scores} of {totals}"),
    _team("average", "is a team: it takes the mean {score} for each ogre, over {totals}", mean=True),
    _level("balance", "wants equal {scores} for {each}", gap, negative_deviation),
    _level("range", "wants the best and the worst {score} close together, among {each}", gap),
    _pair("greater", "wants {first} to have at least {times} {second}", first_too_low, sign="≥"),
    _pair("less", "wants {first} to have at most {times} {second}", first_too_high, sign="≤"),
    _race("contest", "is a contest: each wants the highest {score}, among {each}", lag, lead),
    Combining("none", "asks nothing of {each}: it only shows the {scores}", kind=Kind.NOTHING),
    Combining("formula", "wants {formula} to be as high as it can", totals=True),  # see `shortfalls`
)
COMBINING = {entry.name: entry for entry in _TABLE}
Combine = cast(Any, IntEnum)("Combine", [name.upper() for name in COMBINING], start=0)
"""Each entry's number, as kernels know it: `Combine.BALANCE`."""


@functools.lru_cache(maxsize=256)
def point_effects(entry: Combining, members: int, ratio: float) -> tuple[float, float]:
    """The least and the most that one more point for a member usually does to the shortfall."""
    effects = []
    if entry.shortfall:
        usual = [5.0 + 2 * member for member in range(min(members, 3))]
        before = entry.shortfall(Scores.of(usual, ratio))
        for member in range(len(usual)):
            raised = [score + (index == member) for index, score in enumerate(usual)]
            effects.append(float(f"{abs(entry.shortfall(Scores.of(raised, ratio)) - before):.9g}"))
    effects = [effect for effect in effects if effect] or [1.0]
    return min(effects), max(effects)

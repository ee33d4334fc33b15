"""A group as another game states it, and the checks that such a hierarchy must pass."""

import math
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from numbers import Real
from typing import Any

from ogrefield_ai.groups.arithmetic import CLOCK, Program, names_of
from ogrefield_ai.groups.combining import COMBINING
from ogrefield_ai.groups.reading import parse_formula
from ogrefield_ai.wording import suggestion

COMBINES = tuple(name for name in COMBINING if name != "formula")
SCORE = "score"


@dataclass(frozen=True, init=False)
class Group:
    """Members are agents or other groups: a list, or a map from each to its affiliation.

    A `formula` takes the place of `combine`. Its names are the members, unless those are given.
    """

    combine: str
    members: Mapping[Any, float]
    ratio: float  # for `greater` and `less`
    measure: str  # which of its members' totals it goes by
    formula: str | None
    tolerance: float | None  # the shortfall that a Learner counts as met, in that measure

    def __init__(
        self,
        combine: str = "formula",
        members: Iterable[Hashable] | Mapping[Any, float] = (),
        ratio: float = 1.0,
        *,
        measure: str = SCORE,
        formula: str | None = None,
        tolerance: float | None = None,
    ) -> None:
        if (combine == "formula") == (formula is None):
            raise ValueError("Give a group either `combine` or `formula=`, and not both.")
        if formula is None and combine not in COMBINES:
            raise ValueError(
                f"There is no combining function {combine!r}. Use one of: {', '.join(COMBINES)}; "
                "or give `formula=`."
            )
        if not (isinstance(measure, str) and measure.isidentifier() and measure == measure.lower()):
            raise ValueError(f"`measure` is {measure!r}. Use one word in lower case, such as 'hits'.")
        self.__dict__.update(combine=combine, ratio=ratio, measure=measure, formula=formula)
        self.__dict__.update(tolerance=tolerance, members=self._affiliations(members))
        if COMBINING[combine].sign and len(self.members) != 2:
            raise ValueError(f"{combine!r} compares exactly two members. Put the others in a 'sum'.")
        if not all(map(_is_amount, self.members.values())):
            raise ValueError("The affiliations in `members` must be numbers, 0 or more.")
        if not (_is_amount(ratio) and ratio > 0):
            raise ValueError(f"`ratio` is {ratio!r}. It must be a number above 0.")
        if tolerance is not None and not _is_amount(tolerance):
            raise ValueError(f"`tolerance` is {tolerance!r}. It must be a number, 0 or more.")

    @property
    def program(self) -> Program:
        if self.formula is None:
            return ()
        try:
            return parse_formula(str(self.formula), None)
        except ValueError as error:
            raise ValueError(f"`formula`: {error}") from None

    @property
    def measures(self) -> list[str]:
        """All that it reads, its own first."""
        return [self.measure, *(name[1] for name in names_of(self.program) if isinstance(name, tuple))]

    def _affiliations(self, members: Any) -> dict[Any, float]:
        try:
            given = dict(members) if isinstance(members, Mapping) else dict.fromkeys(members, 1.0)
        except TypeError:
            raise ValueError("`members` must be a list of names, or a map of affiliations.") from None
        named = [name if isinstance(name, str) else name[0] for name in names_of(self.program)]
        given = given or dict.fromkeys((name for name in named if name not in CLOCK), 1.0)
        if not given:
            raise ValueError("A group needs at least one member.")
        for name in named:
            if name not in given and name not in CLOCK:
                raise ValueError(f"`formula` uses {name!r}, which is not a member. Add it to `members`.")
        return given


def _is_amount(value: Any) -> bool:
    return isinstance(value, Real) and 0 <= float(value) < math.inf


def measures_of(groups: Mapping[str, Group]) -> tuple[str, ...]:
    """The score, then whatever else the groups read."""
    return tuple(dict.fromkeys([SCORE, *(each for group in groups.values() for each in group.measures)]))


def agents_under(groups: Mapping[str, Group]) -> dict[str, frozenset[Hashable]]:
    """For each group, in their order. Raises CycleError."""
    under: dict[Any, frozenset[Hashable]] = {}
    for name in TopologicalSorter({name: group.members for name, group in groups.items()}).static_order():
        members = groups[name].members if name in groups else ()
        under[name] = frozenset().union(*map(under.__getitem__, members)) or frozenset([name])
    return {name: under[name] for name in groups}


def checked_agents(agents: Iterable[Hashable], groups: Mapping[str, Group]) -> dict[Any, int]:
    """Each agent's number, once the hierarchy is known to be sound."""
    try:
        rows = {agent: row for row, agent in enumerate(dict.fromkeys(agents))}
    except TypeError:
        raise ValueError("`agents` must be a list of names, such as ['ann', 'bob'].") from None
    if not rows:
        raise ValueError("`agents` is empty. A hierarchy needs at least one agent.")
    if not isinstance(groups, Mapping) or not all(isinstance(each, Group) for each in groups.values()):
        raise ValueError("`groups` must map names to groups, as in {'race': Group('balance', ['a', 'b'])}.")
    for name, group in groups.items():
        if name in rows:
            raise ValueError(f"{name!r} names both an agent and a group. Rename the group.")
        for member in group.members:
            if member not in rows and member not in groups:
                remedy = did_you_mean(member, [*rows, *groups])
                raise ValueError(f"{name!r} lists {member!r}, which is neither an agent nor a group.{remedy}")
    try:
        agents_under(groups)
    except CycleError as error:
        circle = " -> ".join(map(str, error.args[1]))
        raise ValueError(f"A group can't be inside itself: {circle}.") from None
    return rows


def did_you_mean(name: Any, names: Collection[Any]) -> str:
    """A sentence to add to a message, or nothing."""
    return f" {suggestion(str(name), map(str, names))}".rstrip()


def unknown_measure(measure: Any, measures: Sequence[str]) -> ValueError:
    return ValueError(f"`measure` is {measure!r}, which no group reads. Use one of: {', '.join(measures)}.")

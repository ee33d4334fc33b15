"""A level's relations as functions of what each entry of `ogres` ends with, for use without a simulation."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ogrefield.level.checking.hierarchy import members_first
from ogrefield.level.sections.group import GroupSection
from ogrefield.level.sections.model import Level
from ogrefield_ai.groups.arithmetic import Name, Program, as_function, names_of
from ogrefield_ai.groups.combining import ROUNDING, Scores, point_effects
from ogrefield_ai.groups.expressions import read_expression, weighted_sum
from ogrefield_ai.groups.shortfalls import Shortfall, clock_names, derive_shortfall


class Total(NamedTuple):
    """One measure, over all the ogres of an entry."""

    entry: str
    measure: str = "score"
    moved: bool = False  # what they gain after they have changed sides


Terms = dict[Total, float]  # a weighted sum
Totals = Mapping[Total, float]
Limits = Mapping[Total, tuple[float, float]]  # the least and the most that each can be


def derived(group: GroupSection) -> Shortfall | None:
    return derive_shortfall(group.program, group.members) if group.formula else None


def can_be_met(group: GroupSection) -> bool:
    """Whether it is a relation, and not an aim."""
    return group.combining.is_relation and not (derived(group) or group.combining).aim


def member_weight(level: Level, name: str) -> float:
    """What one point adds to the score of a member."""
    if name in level.groups and level.groups[name].combining.mean:
        return 1 / sum(level.ogres[entry].count for entry in level.ogres_under(name))
    return 1.0


class Holdings:
    """Whose totals count for each name. A defector's count for two teams in turn."""

    def __init__(self, level: Level) -> None:
        self.level = level
        moves = {name: ogre.defects for name, ogre in level.ogres.items() if ogre.defects}
        joiners = defaultdict(set)
        for name, move in moves.items():
            joiners[move.to].add((name, True))
        self._under = {name: {(name, False), (name, name in moves)} for name in level.ogres}
        for name in members_first(level.groups):
            self._under[name] = set(joiners[name])
            for member in level.groups[name].members:
                leaves = member in moves and moves[member].from_ == name
                self._under[name] |= {(member, False)} if leaves else self._under[member]

    def totals(self, name: str, measure: str = "score") -> list[Total]:
        return [Total(entry, measure, moved) for entry, moved in sorted(self._under[name])]

    def score(self, name: str, measure: str) -> Terms:
        return dict.fromkeys(self.totals(name, measure), member_weight(self.level, name))


@dataclass(frozen=True, eq=False)
class Demand:
    """What one relation asks, at one moment of an episode."""

    holdings: Holdings
    name: str
    progress: float
    seconds: float
    tolerance_share: float

    @property
    def group(self) -> GroupSection:
        return self.holdings.level.groups[self.name]

    @cached_property
    def program(self) -> Program:
        """A formula's shortfall with the clock filled in, or a straight comparison's. Otherwise empty."""
        if not self.group.formula:
            return self._straight_comparison()
        found, clock = derived(self.group), clock_names(self.group.program, self.group.members)
        time: dict[object, float] = {"progress": self.progress, "seconds": self.seconds}
        steps = found.program if found else ()
        return tuple(("number", time[each]) if each in clock else (word, each) for word, each in steps)

    def _straight_comparison(self) -> Program:
        entry, ratio = self.group.combining, self.group.ratio
        if not (entry.sign and entry.shortfall):
            return ()
        pairs, point = ((0, 0), (1, 0), (0, 1), (97, 31)), point_effects(entry, 2, ratio)[0]
        origin, first, second, far = (entry.shortfall(Scores.of(pair, ratio)) / point for pair in pairs)
        weights = first - origin, second - origin
        if not math.isclose(far, origin + 97 * weights[0] + 31 * weights[1], abs_tol=ROUNDING):
            return ()
        names = (read_expression((("name", member),)) for member in self.group.members)
        return weighted_sum(list(zip(names, weights, strict=True)), origin).program

    @cached_property
    def scores(self) -> dict[Name, Terms]:
        """Of the names in its formula, or else of its members."""
        names = names_of(self.program) if self.group.formula else list(self.group.members)
        pairs = {name: name if isinstance(name, tuple) else (name, self.group.measure) for name in names}
        return {name: self.holdings.score(*pair) for name, pair in pairs.items()}

    @cached_property
    def counts(self) -> list[int]:
        """How many members share each of those scores."""
        level = self.holdings.level
        return [1 if self.group.combining.totals else level.count_of(str(name)) for name in self.scores]

    @cached_property
    def tolerance(self) -> float:
        found = derived(self.group)
        return found.tolerance if found else self.group.combining.tolerance[sum(self.counts) > 2]

    @cached_property
    def _formula(self) -> Callable[[list[float]], float]:
        return as_function(self.program, list(self.scores))

    def excess(self, totals: Totals) -> float:
        """The shortfall beyond the tolerance. Ogres that are alike share their total evenly, in wholes."""
        scores = [
            sum(weight * totals[each] for each, weight in terms.items()) for terms in self.scores.values()
        ]
        entry, ratio = self.group.combining, self.group.ratio
        if entry.shortfall is None:
            return max(self._formula(scores) - self.tolerance - ROUNDING, 0.0)
        each = [
            score if count == 1 else (score + place) // count
            for score, count in zip(scores, self.counts, strict=True)
            for place in range(count)
        ]
        short = entry.shortfall(Scores.of(each, ratio)) / point_effects(entry, len(each), ratio)[0]
        return max(short - max(self.tolerance, self.tolerance_share * sum(each)) - ROUNDING, 0.0)


def demands_of(level: Level, progress: float = 1.0) -> list[Demand]:
    """Before the end, only the relations that use the clock ask anything."""
    holdings, seconds = Holdings(level), progress * episode_seconds(level)
    return [
        Demand(holdings, name, progress, seconds, group.combining.tolerance_share)
        for name, group in level.groups.items()
        if can_be_met(group) and (progress == 1 or clock_names(group.program, group.members))
    ]


def episode_seconds(level: Level) -> float:
    """Where actions are pooled, an estimate."""
    return level.episode.seconds or (level.episode.actions or 0) * level.ogre_count / level.actions_per_second

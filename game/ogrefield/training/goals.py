"""Judging a match by its level's goal. It reads only snapshots, so a replay is judged as the match was."""

import dataclasses
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ogrefield.level import Goal, Level
from ogrefield.level.checking.demands import member_weight
from ogrefield.level.checking.sentences import listed
from ogrefield.level.sections.formula import MEASURES, read_formula
from ogrefield.world.measures import SCORE, STOLEN
from ogrefield.world.snapshot import TICKS_PER_SECOND, Snapshot
from ogrefield_ai.groups.arithmetic import CLOCK, Name, Program, as_function, names_of
from ogrefield_ai.groups.expressions import read_expression

JUDGING_TICKS = TICKS_PER_SECOND // 2  # between two looks at the goal
PLACES = 6  # after the point, so that rounding in a sum never decides a match
DEEDS = {
    "score": "scored {}",
    "hits": "dealt {} hit{s}",
    "hurt": "took {} hit{s}",
    "stolen": "stole {}",
    "held": "held ground for {} s",
}


class Check(NamedTuple):
    text: str
    met: bool


@dataclass(frozen=True)
class Result:
    won: bool
    drawn: bool  # it is not won, but would be if ties counted
    score: float | None
    checks: tuple[Check, ...]  # the goal, and then each further star
    reason: str  # what decided it, in plain sentences
    tallies: tuple[
        float | None, ...
    ] = ()  # for each check that sets one amount against a number, that amount

    @property
    def stars(self) -> int:
        return sum(check.met for check in self.checks) if self.won else 0

    @property
    def most_stars(self) -> int:
        return len(self.checks)


class Referee:
    """For one episode. Show it a snapshot every JUDGING_TICKS."""

    def __init__(self, level: Level, goal: Goal) -> None:
        self._level, self._goal, self._win = level, goal, read_formula(goal.win)
        self.has_ended = False  # early, by the goal's `ends`
        self._winning, self._turned_at = False, 0

    def follow(self, snapshot: Snapshot) -> None:
        winning = bool(self._work_out(self._win, snapshot))
        if winning != self._winning:
            self._winning, self._turned_at = winning, snapshot.tick
        if self._goal.ends and not snapshot.over:
            self.has_ended = bool(self._work_out(read_formula(self._goal.ends), snapshot))

    def result(self, snapshot: Snapshot) -> Result:
        """As it would be if the match ended now."""
        goal, won = self._goal, bool(self._work_out(self._win, snapshot))
        stars = (
            Check(text, bool(self._work_out(read_formula(formula), snapshot)))
            for text, formula in goal.stars.items()
        )
        lenient = {"above": "at_least", "below": "at_most"}
        with_ties = tuple((lenient.get(word, word), operand) for word, operand in self._win)
        drawn = not won and bool(self._work_out(with_ties, snapshot))
        sentences = (self._figures(snapshot), self._turn(snapshot, won), self._cause(snapshot, won))
        return Result(
            won,
            drawn,
            self._work_out(read_formula(goal.score), snapshot) if goal.score else None,
            (Check(goal.wording, won), *stars),
            " ".join(text[0].upper() + text[1:] for text in sentences if text),
            tuple(self._tally(formula, snapshot) for formula in (goal.win, *goal.stars.values())),
        )

    def _tally(self, formula: str, snapshot: Snapshot) -> float | None:
        """Of `a and b`, it is a's."""
        whole = read_expression(read_formula(formula))
        while whole.operation == "and":
            whole = whole.operands[0]
        amounts = [part for part in whole.operands if not part.is_number]
        if whole.operation in ("sum", "or") or (len(whole.operands), len(amounts)) != (2, 1):
            return None
        return self._work_out(amounts[0].program, snapshot)

    def _work_out(self, program: Program, snapshot: Snapshot) -> float:
        names = names_of(program)
        return as_function(program, names)([self._value(name, snapshot) for name in names])

    def _value(self, name: Name, snapshot: Snapshot) -> float:
        level, (owner, measure) = self._level, _owner_and_measure(name)
        if owner in level.groups and measure == "score":  # which a defector splits between two teams
            total = snapshot.totals[list(level.groups).index(owner)] * member_weight(level, owner)
        elif owner in level.groups or owner in level.ogres:
            totals = snapshot.measures[self._ogres(owner), MEASURES.index(measure)]
            total = totals.sum() * (member_weight(level, owner) if owner in level.groups else 1)
        elif owner in level.pickup_kinds:
            total = np.sum((snapshot.kinds == list(level.pickup_kinds).index(owner)) & (snapshot.worths > 0))
        else:
            total = snapshot.progress if owner == "progress" else snapshot.tick / TICKS_PER_SECOND
        return round(float(total), PLACES)

    def _ogres(self, owner: str) -> list[int]:
        level = self._level
        return sorted(who for entry in level.ogres_under(owner) for who in level.ogre_ranges[entry])

    def _is_ogres(self, name: Name) -> bool:
        owner, _ = _owner_and_measure(name)
        return owner in self._level.ogres or owner in self._level.groups

    def _deciding_names(self, program: Program, snapshot: Snapshot) -> list[Name]:
        """Of `a and b` that is false, those in the parts that are false; and likewise for `or`."""
        outcome, names, waiting = bool(self._work_out(program, snapshot)), [], [read_expression(program)]
        while waiting:
            part = waiting.pop()
            if part.operation in ("and", "or"):
                waiting += reversed(part.operands)
            elif bool(self._work_out(part.program, snapshot)) == outcome:
                names += names_of(part.program)
        return list(dict.fromkeys(names))

    def _figures(self, snapshot: Snapshot) -> str:
        names = self._deciding_names(self._win, snapshot)
        if self.has_ended and self._goal.ends:
            names = [*dict.fromkeys(self._deciding_names(read_formula(self._goal.ends), snapshot) + names)]
        facts = [self._fact(name, snapshot) for name in names if self._is_ogres(name) or name not in CLOCK]
        return f"{listed(facts)}." if facts else ""

    def _fact(self, name: Name, snapshot: Snapshot) -> str:
        (owner, measure), amount = _owner_and_measure(name), _number(self._value(name, snapshot))
        if not self._is_ogres(name):
            return f"the {owner} count was {amount} of {self._level.pickup_kinds[owner].count}"
        return f"{owner} {DEEDS[measure].format(amount, s='s' * (amount != '1'))}"

    def _turn(self, snapshot: Snapshot, won: bool) -> str:
        if self.has_ended:
            return f"That ended it at {_time(snapshot.tick)}."
        turned_at = self._turned_at if won == self._winning else snapshot.tick
        if won:
            return f"The goal was met from {_time(turned_at)} on." if turned_at > JUDGING_TICKS else ""
        return f"The goal was met until {_time(turned_at)}." if turned_at else ""

    def _cause(self, snapshot: Snapshot, won: bool) -> str:
        """Something without which the match would have gone the other way."""
        scorers = [name for name in names_of(self._win) if isinstance(name, str) and self._is_ogres(name)]
        for name in scorers if not won else ():
            loads = np.zeros(len(snapshot.loads))
            loads[self._ogres(name)] = snapshot.loads[self._ogres(name)]
            if self._would_win(snapshot, loads):
                return f"{name} still carried {_number(loads.sum())}, which would have won it at home."
        if self._would_win(snapshot, -snapshot.measures[:, STOLEN]) != won:
            return (
                f"Theft decided it: {listed([self._fact((name, 'stolen'), snapshot) for name in scorers])}."
            )
        holding = [self._fact((name, "held"), snapshot) for name in scorers if self._level.holds]
        return f"{listed(holding)}." if holding else ""

    def _would_win(self, snapshot: Snapshot, more: np.ndarray) -> bool:
        """If each ogre had scored so much more."""
        measures, named = snapshot.measures.copy(), {_owner_and_measure(n)[0] for n in names_of(self._win)}
        measures[:, SCORE] += more
        gains = [more[self._ogres(name)].sum() if name in named else 0.0 for name in self._level.groups]
        changed = dataclasses.replace(snapshot, measures=measures, totals=snapshot.totals + gains)
        return bool(self._work_out(self._win, changed))


def _owner_and_measure(name: Name) -> tuple[str, str]:
    return (name, "score") if isinstance(name, str) else name


def _number(amount: float) -> str:
    return f"{round(amount, 1) + 0:,.10g}"


def _time(tick: int) -> str:
    minutes, seconds = divmod(tick // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"

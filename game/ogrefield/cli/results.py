"""Printing an evaluation: a table beside the scripts, and a verdict on each group."""

import textwrap
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rich.text import Text

from ogrefield.cli.output import Rows, show, show_heading, show_table
from ogrefield.errors import printable
from ogrefield.level import AnyLevel, ClassicLevel, Level
from ogrefield.level.checking.sentences import gap_ends
from ogrefield.training.activity import activity_of
from ogrefield.training.brain import Brain
from ogrefield.training.evaluation import Evaluation, counted_singly, evaluate, evaluate_scripts, relations
from ogrefield.training.goal_evaluation import goal_results, goal_sentences, goal_summary
from ogrefield.training.kinds import AnyBrain
from ogrefield.training.verdicts import judge_groups, margin, percent, with_margin

MOST_ROWS = 12  # of ogres, and of groups; the JSON has them all
MOST_SIDES = 4  # of a contest
MOST_NOTES, LONGEST_NOTE = 4, 120  # on what a gap is between; characters
VERDICT_STYLES = {True: "green", False: "red", None: "dim"}


class Results:
    def __init__(self, level: Level, brain: Brain | None, episodes: int | None = None, seed: int = 0) -> None:
        self.level = level
        self.tested = evaluate(level, brain, episodes, seed)
        self.scripts = evaluate_scripts(level, episodes, seed)
        self.verdicts = judge_groups(self.tested, self.scripts["uncontested"] if level.learns else None)
        self.activity = activity_of(level, brain, episodes, seed) if level.uses_map_rules else None
        self.goal = goal_results(level, brain, episodes, seed)

    def as_json(self) -> dict[str, Any]:
        tested = self.tested
        summary, has_spread = tested.summary(), len(tested.pickups) > 1
        summary["pickups_margin"] = margin(tested.pickups) if has_spread else None
        for gaps, verdict in zip(tested.gaps.T, self.verdicts, strict=True):
            summary["groups"][verdict.group] |= {
                "gap_margin": margin(gaps) if has_spread else None,
                "holds": verdict.holds,
                "verdict": verdict.text,
            }
        if self.activity:
            summary["activity"] = self.activity.summary()
        if self.goal:
            summary["goal"] = goal_summary(self.goal)
        return summary | {"scripts": {name: result.summary() for name, result in self.scripts.items()}}

    def show(self) -> None:
        method = f"Means of {len(self.tested.pickups)} test episodes, with 95% confidence intervals."
        show_heading(self.level.title, method)
        show_table(self._rows(script_margins=True), self._rows(script_margins=False))
        for group in filter(partial(_has_gap, self.level), list(relations(self.level))[-MOST_NOTES:]):
            sentence = printable(f"The gap of {group} is {gap_ends(self.level, group)}.")
            show(Text(textwrap.shorten(sentence, LONGEST_NOTE, placeholder=" ..."), "dim"))
        broken_first = sorted(self.verdicts, key=lambda verdict: (verdict.holds is None, bool(verdict.holds)))
        for verdict in broken_first[:MOST_ROWS]:
            name = Text(printable(verdict.group), f"bold {VERDICT_STYLES[verdict.holds]}")
            show(Text.assemble(name, ": ", printable(verdict.text)))
        for sentence in self.activity.sentences()[:MOST_ROWS] if self.activity else ():
            show(Text(printable(sentence)))
        for sentence in goal_sentences(self.level, self.goal) if self.goal else ():
            show(Text(printable(sentence)))
        if max(len(self.level.groups), len(self.level.ogres)) > MOST_ROWS:
            show(Text("Some ogres or groups are left out here. `eval --json` gives them all."))

    def _rows(self, script_margins: bool) -> Rows:
        columns = {"learned" if self.level.learns else "as scripted": _column(self.tested, margins=True)}
        if self.level.learns:
            columns |= {name: _column(result, script_margins) for name, result in self.scripts.items()}
        rows = zip(*columns.values(), strict=True)
        return [["", *columns], *([row[0][0], *(figure for _, figure in row)] for row in rows)]


class ClassicResults:
    def __init__(self, level: ClassicLevel, brain: AnyBrain | None, episodes: int | None, seed: int) -> None:
        from ogrefield.training.kinds.classic import classic_of  # which imports the classics' libraries

        self.level, self.tested = level, classic_of(level).evaluate(level, brain, episodes, seed)

    def as_json(self) -> dict[str, Any]:
        return self.tested.summary()

    def show(self) -> None:
        show_heading(self.level.title, self.tested.method)
        show_table(self.tested.table())


def results_of(
    level: AnyLevel, brain: Any, episodes: int | None = None, seed: int = 0
) -> Results | ClassicResults:
    if isinstance(level, Level):
        return Results(level, brain, episodes, seed)
    return ClassicResults(level, brain, episodes, seed)


def _has_gap(level: Level, name: str) -> bool:
    """No other kind of group asks about it."""
    combining = level.groups[name].combining
    return combining.symmetric or not combining.is_relation


def _column(result: Evaluation, margins: bool) -> list[tuple[str, str]]:
    """Labels and figures."""

    def mean(samples: NDArray[np.float64], digits: int) -> str:
        return with_margin(samples, digits) if margins else f"{samples.mean():.{digits}f}"

    level = result.level
    cells = [("pickups", mean(result.pickups, 1))]
    if len(level.ogres) > 1:
        singly = counted_singly(level) if len(level.ogres) <= MOST_ROWS else ()
        for name in list(level.ogres)[:MOST_ROWS]:
            cells.append((f"  {name}", f"{result.score(name).mean():.1f}"))
            if name in singly:
                cells.append((f"    each of {level.count_of(name):,}", f"{result.each(name):.1f}"))
    for name, index in list(relations(level).items())[-MOST_ROWS:]:
        group, met = level.groups[name], result.met(name)
        if met is not None:
            cells.append((f"{name} met", percent(met.mean())))
        elif name in result.wins:
            wins = list(result.wins[name].items())[:MOST_SIDES]
            cells += [(f"{name} won by {member}", f"{share:.0%}") for member, share in wins]
        elif group.combining.is_relation:
            cells.append((f"{name} value", mean(result.outcome(name)["utility"], 2)))
        if _has_gap(level, name):
            cells.append((f"{name} gap", mean(result.gaps[:, index], 2)))
            cells.append(("  running gap", f"{result.running_gaps[:, index].mean():.2f}"))
    return [*cells, ("reversals", f"{result.reversals.mean():.1f}"), ("idle", f"{result.idle.mean():.0%}")]

"""Printing an evaluation: a table beside the scripts, and a verdict on each group."""

from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from game.errors import printable
from game.level import AnyLevel, ClassicLevel, Level
from game.level.group import TEAMS
from game.training.brain import Brain
from game.training.evaluation import Evaluation, evaluate, evaluate_scripts
from game.training.kinds import AnyBrain
from game.training.verdicts import judge_groups, margin, with_margin

MOST_ROWS = 12  # of ogres, and of groups; the JSON has them all
VERDICT_STYLES = {True: "green", False: "red", None: "dim"}


class Results:
    def __init__(self, level: Level, brain: Brain | None, episodes: int | None = None, seed: int = 0) -> None:
        self.level = level
        self.tested = evaluate(level, brain, episodes, seed)
        self.scripts = evaluate_scripts(level, episodes, seed)
        self.verdicts = judge_groups(self.tested, self.scripts["uncontested"] if level.learns else None)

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
        return summary | {"scripts": {name: result.summary() for name, result in self.scripts.items()}}

    def show(self) -> None:
        method = f"Means of {len(self.tested.pickups)} test episodes, with 95% confidence intervals."
        console = _titled_console(self.level.title, method)
        console.print(self._table())
        broken_first = sorted(self.verdicts, key=lambda verdict: (verdict.holds is None, bool(verdict.holds)))
        for verdict in broken_first[:MOST_ROWS]:
            name = Text(printable(verdict.group), f"bold {VERDICT_STYLES[verdict.holds]}")
            console.print(Text.assemble(name, ": ", printable(verdict.text)))
        if max(len(self.level.groups), len(self.level.ogres)) > MOST_ROWS:
            console.print("Some ogres or groups are left out here. `eval --json` gives them all.")

    def _table(self) -> Table:
        level = self.level
        contenders = (
            {"learned": self.tested, **self.scripts} if level.learns else {"as scripted": self.tested}
        )
        table = Table("", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
        for name in contenders:
            table.add_column(name, justify="right", no_wrap=True, style="bold" if name == "learned" else "")
        columns = [_column(result) for result in contenders.values()]
        for label in columns[0]:
            table.add_row(Text(printable(label)), *(column[label] for column in columns))
        return table


class ClassicResults:
    def __init__(self, level: ClassicLevel, brain: AnyBrain | None, episodes: int | None, seed: int) -> None:
        from game.training.kinds.classic import classic_of  # which imports the classics' libraries

        self.level, self.tested = level, classic_of(level).evaluate(level, brain, episodes, seed)

    def as_json(self) -> dict[str, Any]:
        return self.tested.summary()

    def show(self) -> None:
        console = _titled_console(self.level.title, self.tested.method)
        (corner, *headings), *rows = self.tested.table()
        table = Table(corner, box=box.SIMPLE_HEAD, pad_edge=False)
        for heading in headings:
            table.add_column(heading, justify="right", no_wrap=True)
        for row in rows:
            table.add_row(*(Text(printable(cell)) for cell in row))
        console.print(table)


def results_of(
    level: AnyLevel, brain: Any, episodes: int | None = None, seed: int = 0
) -> Results | ClassicResults:
    if isinstance(level, Level):
        return Results(level, brain, episodes, seed)
    return ClassicResults(level, brain, episodes, seed)


def _titled_console(title: str, method: str) -> Console:
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(Text(printable(title), "bold"))
    console.print(method)
    return console


def _column(result: Evaluation) -> dict[str, str]:
    level = result.level
    cells = {"pickups": with_margin(result.pickups)}
    if len(level.ogres) > 1:
        cells |= {f"  {name}": f"{result.score(name).mean():.1f}" for name in list(level.ogres)[:MOST_ROWS]}
    compared = [(i, name) for i, name in enumerate(level.groups) if level.groups[name].combine not in TEAMS]
    for index, name in compared[:MOST_ROWS]:
        cells[f"{name} gap"] = with_margin(result.gaps[:, index], 2)
        cells[f"{name} running gap"] = f"{result.running_gaps[:, index].mean():.2f}"
    return cells | {"reversals": f"{result.reversals.mean():.1f}", "idle": f"{result.idle.mean():.0%}"}

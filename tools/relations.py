"""Measures how well relations are kept: on generated levels, the line-ups, crowds, or any level files."""

import contextlib
import dataclasses
import multiprocessing
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
import typer

from ogrefield.level import Level, load_level, parse_level
from ogrefield.training.evaluation import evaluate, scripted
from ogrefield.training.stalls import stalled_shares
from ogrefield.training.trainer import Trainer
from ogrefield.training.verdicts import MOST_EPISODES, judge_groups, percent
from tools.relation_levels import best_total, foraging_freely, generated_level

LINE_UPS = {"1v1": 20.5, "2v2": 42, "3v3": 62, "2v1": 22, "3v1": 22}  # the pickups that each must reach
MOST_GAP = 0.25
CROWDS = ((100, 100), (200, 100), (500, 500))
LEAST_SHARE = 0.85  # of the best total
LEAST_IN_A_CROWD = 0.9

app = typer.Typer(help=__doc__, add_completion=False)
Seeds = Annotated[int, typer.Option(help="Train each level with seeds 0 to this, less one.")]
Jobs = Annotated[int, typer.Option(help="Processes.")]
Script = Annotated[str, typer.Option(help="Play this script in the learners' place, such as careful.")]
Changes = Annotated[list[str] | None, typer.Option("--set", help="Change every level: dotted.key=value.")]


class Plan(NamedTuple):
    seeds: int
    script: str
    changes: list[str]


class Result(NamedTuple):
    """Of one level, by its worst seed on each count."""

    name: str
    holds: bool
    stalls: bool
    met: float  # of the relation that is met least
    pickups: float
    share: float  # of the best total
    gap: float  # of the last group
    seconds: float  # of CPU, for one training
    scores: list[float]  # the entries' means, over all seeds

    def line(self) -> str:
        outcome = (
            "STALLS"
            if self.stalls
            else "FAILS"
            if not self.holds
            else "LOW"
            if self.share < LEAST_SHARE
            else "holds"
        )
        scores = " / ".join(f"{score:.1f}" for score in self.scores[:7])
        figures = f"met {percent(self.met):>4}  {self.share:>4.0%} of best  gap {self.gap:5.2f}"
        return f"{self.name:<38} {outcome:<6} {figures}  {self.seconds:4.1f} s  {scores}"


def measured(name: str, level: Level, plan: Plan) -> Result:
    free = foraging_freely(level)
    best, rows, scores = best_total(level, free), [], []
    for seed in range(plan.seeds):
        began = time.process_time()
        brain = None if plan.script else Trainer(level, seed, tests=1).train()
        seconds = time.process_time() - began
        tested = evaluate(scripted(level, plan.script) if plan.script else level, brain, seed=seed)
        tested = dataclasses.replace(tested, level=level)  # so that a script is judged as a learner is
        met = [each.mean() for group in level.groups if (each := tested.met(group)) is not None]
        holds = all(verdict.holds is not False for verdict in judge_groups(tested, free))
        stalls = max(stalled_shares(tested, free).values(), default=0) > 1 - MOST_EPISODES + 1e-9
        rows.append(
            (holds, stalls, min(met, default=1), tested.pickups.mean(), tested.gaps[:, -1:].mean(), seconds)
        )
        scores.append(tested.entries.mean(axis=0))
    (holds, _, least_met, pickups, _, seconds), (_, stalls, _, _, gap, _) = (
        np.min(rows, axis=0),
        np.max(rows, axis=0),
    )
    share = pickups / best if best else float("nan")
    return Result(
        name,
        bool(holds),
        bool(stalls),
        least_met,
        pickups,
        share,
        gap,
        seconds,
        np.mean(scores, axis=0).tolist(),
    )


def _generated(seed: int, plan: Plan, number: int) -> Result:
    kind, text = generated_level(seed, number)
    return measured(f"{number:>3} {kind}", parse_level(text, overrides=plan.changes), plan)


def _from_file(plan: Plan, source: str) -> Result:
    return measured(Path(source).stem, load_level(source, plan.changes), plan)


def _crowd(plan: Plan, sides: tuple[int, int]) -> Result:
    counts = [f"ogres.{name}.count={count}" for name, count in zip(("red", "blue"), sides, strict=True)]
    level = load_level("2v2", counts + plan.changes)
    result = measured("{} v {}".format(*sides), level, plan)
    return result._replace(share=result.pickups / (2 * foraging_freely(level).entries.mean(axis=0).min()))


def _report(measure: Callable[[Any], Result], cases: Iterable[Any], jobs: int) -> list[Result]:
    results = []
    with contextlib.ExitStack() as stack:
        each = map if jobs == 1 else stack.enter_context(multiprocessing.get_context("spawn").Pool(jobs)).imap
        for result in each(measure, cases):
            print(result.line(), flush=True)
            results.append(result)
    holding = [result for result in results if result.holds]
    print(
        f"{len(results)} levels, each by its worst seed: {len(holding)} hold, "
        f"{sum(result.share >= LEAST_SHARE for result in holding)} of them at {LEAST_SHARE:.0%} or more "
        f"of the best total, and {sum(result.stalls for result in results)} stall. "
        f"Mean share of the best: {np.nanmean([result.share for result in results]):.1%}."
    )
    return results


@app.command()
def generated(
    generator_seed: Annotated[int, typer.Option(help="0 is for reports, and 1 for tuning.")] = 0,
    levels: int = 100,
    seeds: Seeds = 5,
    jobs: Jobs = 1,
    only: Annotated[str, typer.Option(help="Only these levels, by number: 3,17.")] = "",
    show: Annotated[bool, typer.Option(help="Print the levels, and train nothing.")] = False,
    script: Script = "",
    changes: Changes = None,
) -> None:
    """Levels from the seeded generator."""
    numbers = [int(number) for number in only.split(",")] if only else range(levels)
    if show:
        print("---\n".join(generated_level(generator_seed, number).text for number in numbers), end="")
    else:
        _report(partial(_generated, generator_seed, Plan(seeds, script, changes or [])), numbers, jobs)


@app.command()
def lineups(seeds: Seeds = 5, jobs: Jobs = 1, script: Script = "", changes: Changes = None) -> None:
    """The thesis's five."""
    for result in _report(partial(_from_file, Plan(seeds, script, changes or [])), LINE_UPS, jobs):
        target = LINE_UPS[result.name]
        reached = "reaches" if result.pickups >= target and result.gap <= MOST_GAP else "MISSES"
        print(f"{result.name}: {result.pickups:.1f}, gap {result.gap:.2f}, {reached} {target} at {MOST_GAP}")


@app.command()
def crowds(seeds: Seeds = 5, jobs: Jobs = 1, script: Script = "", changes: Changes = None) -> None:
    """Two balanced armies. The best is twice what the smaller collects under `uncontested`."""
    results = _report(partial(_crowd, Plan(seeds, script, changes or [])), CROWDS, jobs)
    good = sum(each.holds and each.share >= LEAST_IN_A_CROWD for each in results)
    print(f"{good} hold at {LEAST_IN_A_CROWD:.0%} or more.")


@app.command()
def folder(
    paths: list[Path], seeds: Seeds = 5, jobs: Jobs = 1, script: Script = "", changes: Changes = None
) -> None:
    """Level files, or every one in a folder."""
    files = [
        str(file) for path in paths for file in (sorted(path.glob("*.yaml")) if path.is_dir() else [path])
    ]
    _report(partial(_from_file, Plan(seeds, script, changes or [])), files, jobs)


if __name__ == "__main__":
    app()

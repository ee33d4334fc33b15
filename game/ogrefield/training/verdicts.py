"""Whether each group's relation holds in an evaluation, and what it cost, in plain words."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from ogrefield.level import GroupSection
from ogrefield.training.evaluation import Evaluation
from ogrefield_ai.groups.formula import Assembler, Operation, run

GAP_FOR_TWO = 1.0
GAP_FOR_MORE = 2.0
GAP_IN_A_CROWD = 0.005  # of the members' scores together, where that is more
RATIO_TOLERANCE = 0.15
FORMULA_TRIES = 100


@dataclass(frozen=True)
class Verdict:
    group: str
    holds: bool | None  # None for a group that asks for no relation
    text: str


def margin(samples: NDArray[np.float64]) -> float:
    """Half the width of the 95% confidence interval of the mean."""
    if len(samples) < 2:
        return math.inf
    return float(stdtrit(len(samples) - 1, 0.975) * samples.std(ddof=1) / math.sqrt(len(samples)))


def with_margin(samples: NDArray[np.float64], digits: int = 1) -> str:
    spread = f" ± {margin(samples):.{digits}f}" if len(samples) > 1 else ""
    return f"{samples.mean():.{digits}f}{spread}"


def judge_groups(tested: Evaluation, free: Evaluation | None = None) -> list[Verdict]:
    """`free` is the same level under `uncontested`, which forages with no regard for any relation."""
    verdicts = []
    for index, (name, group) in enumerate(tested.level.groups.items()):
        holds, finding = _finding(tested, index, group)
        collected = tested.totals[:, index]
        text = f"{finding} It collects {with_margin(collected)} pickups an episode"
        if free and (unhindered := free.totals[:, index].mean()):
            change = collected.mean() / unhindered - 1
            text += f", {abs(change):.0%} {'fewer' if change < 0 else 'more'} than if all foraged freely"
        verdicts.append(Verdict(name, holds, f"{text}."))
    return verdicts


def _finding(tested: Evaluation, index: int, group: GroupSection) -> tuple[bool | None, str]:
    if group.combine in ("balance", "range"):
        gaps, members = tested.gaps[:, index], sum(map(tested.level.count_of, group.members))
        scores = sum(tested.score(name).mean() for name in group.members)
        holds = bool(
            gaps.mean() <= max(GAP_FOR_TWO if members <= 2 else GAP_FOR_MORE, GAP_IN_A_CROWD * scores)
        )
        return holds, f"{_outcome(holds)}: its members end {with_margin(gaps, 2)} apart."
    if group.combine in ("greater", "less"):
        (first, a), (second, b) = ((name, tested.score(name)) for name in group.members)
        excess = (a.mean() - group.ratio * b.mean()) * (1 if group.combine == "less" else -1)
        holds = bool(excess <= RATIO_TOLERANCE * group.ratio * b.mean())
        bound = "at most" if group.combine == "less" else "at least"
        return holds, (
            f"{_outcome(holds)}: {first} scores {with_margin(a)} and {second} {with_margin(b)}, "
            f"where {first} should have {bound} {group.ratio:g} times as much."
        )
    if group.formula:
        return _formula_finding(tested, group)
    return None, "Asks for no relation." if group.combine == "none" else "A team."


def _formula_finding(tested: Evaluation, group: GroupSection) -> tuple[bool, str]:
    """It holds if it ends within one pickup's worth, or 15%, of the best found for scores up to the usual."""
    assembler = Assembler()
    bounds = assembler.add(group.program, list(group.members).index)
    machine = assembler.machine()
    named = np.flatnonzero(machine.steps.operation == Operation.NAME)

    def values(rows: NDArray[np.float64]) -> NDArray[np.float64]:
        results = []
        for scores in rows:
            machine.steps.value[named] = scores[machine.steps.source[named]]
            with np.errstate(over="ignore"):
                results.append(run(machine, *bounds))
        return np.array(results)

    ends = np.column_stack([tested.score(name) for name in group.members])
    usual = ends.mean(axis=0).round()
    shares = np.random.default_rng(0).random((FORMULA_TRIES, len(usual)))
    best = values(np.vstack([0 * usual, usual, (shares * usual).round()])).max()
    used = np.unique(machine.steps.source[named])
    worth = np.abs(values(usual + (used[:, None] == np.arange(len(usual)))) - values(usual[None])).max()
    reached = values(ends)
    holds = bool(best - reached.mean() <= max(worth, RATIO_TOLERANCE * abs(best)))
    return (
        holds,
        f"{_outcome(holds)}: its formula ends at {with_margin(reached, 2)}, and could reach {best + 0:.3g}.",
    )


def _outcome(holds: bool) -> str:
    return "Holds" if holds else "Does not hold"

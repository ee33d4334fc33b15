"""Whether each group's relation holds in an evaluation, and what it cost, in plain words."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from ogrefield.level.checking.demands import can_be_met, derived
from ogrefield.level.checking.sentences import MOST_NAMES, listed
from ogrefield.training.evaluation import Evaluation, evaluate, scripted
from ogrefield.training.stalls import NEXT_TO_NOTHING, stalled_shares
from ogrefield_ai.groups.combining import gap
from ogrefield_ai.groups.judging import MOST_OF_THE_TIME

MOST_EPISODES = 0.9  # a relation holds if it is met, with the foraging going on, in this share of them


@dataclass(frozen=True)
class Verdict:
    group: str
    holds: bool | None  # None for a group that asks for no relation, or only sets an aim
    text: str


def margin(samples: NDArray[np.float64]) -> float:
    """Half the width of the 95% confidence interval of the mean."""
    if len(samples) < 2:
        return math.inf
    return float(stdtrit(len(samples) - 1, 0.975) * samples.std(ddof=1) / math.sqrt(len(samples)))


def with_margin(samples: NDArray[np.float64], digits: int = 1) -> str:
    spread = f" ± {margin(samples):.{digits}f}" if len(samples) > 1 else ""
    return f"{samples.mean():.{digits}f}{spread}"


def percent(share: float) -> str:
    """Rounded down, so that a miss never reads as 90% or 100%."""
    return f"{math.floor(100 * share + 1e-9)}%"


def judge_groups(tested: Evaluation, free: Evaluation | None = None) -> list[Verdict]:
    """`free` is the same level under `uncontested`, which forages with no regard for any relation."""
    level, verdicts = tested.level, []
    if level.learns and not free:
        free = evaluate(scripted(level, "uncontested"), None, len(tested.pickups))
    stalled = stalled_shares(tested, free or tested)
    for index, (name, group) in enumerate(level.groups.items()):
        holds, finding = (
            _judged(tested, name, stalled[name]) if can_be_met(group) else (None, _described(tested, name))
        )
        collected = tested.totals[:, index]
        text = f"{finding} It collects {with_margin(collected)} pickups an episode"
        if free and (unhindered := free.totals[:, index].mean()) >= NEXT_TO_NOTHING:
            change = collected.mean() / unhindered - 1
            text += f", {abs(change):.0%} {'fewer' if change < 0 else 'more'} than if all foraged freely"
        verdicts.append(Verdict(name, holds, f"{text}."))
    return verdicts


def _judged(tested: Evaluation, name: str, stalled: float) -> tuple[bool, str]:
    met, outcomes, group = tested.met(name), tested.outcome(name), tested.level.groups[name]
    assert met is not None
    often, foraging = (bool(share >= MOST_EPISODES - 1e-9) for share in (met.mean(), 1 - stalled))
    formula = derived(group)
    throughout = formula is not None and formula.throughout
    how_long = f" for at least {MOST_OF_THE_TIME:.0%} of the time" * throughout
    outcome = "Holds" if often and foraging else "Does not hold"
    text = f"{outcome}: met{how_long} in {percent(met.mean())} of episodes"
    if not foraging:
        text += f", {'but' if often else 'and'} in {stalled:.0%} the foraging stops"
    if not met.all():
        missed, short = outcomes[~met], outcomes["shortfall"][~met].mean()
        if throughout:
            miss = f"it is met for {percent(missed['time_met'].mean())} of the time"
        elif group.combining.shortfall is gap:
            miss = f"its members end {short:.1f} apart"
        else:
            miss = f"it ends {short:{'.1f' if short >= 0.1 else '.1g'}} points short"
        text += f". {'In the others' if met.any() else 'On average'} {miss}"
    return often and foraging, f"{text}."


def _described(tested: Evaluation, name: str) -> str:
    group = tested.level.groups[name]
    if name in tested.wins:
        best_first = sorted(tested.wins[name].items(), key=lambda wins: -wins[1])[:MOST_NAMES]
        shares = ", ".join(f"{listed([member])} {share:.0%}" for member, share in best_first)
        return f"A contest. Episodes won, a draw counting half: {shares}."
    if group.combining.is_relation:
        formula = derived(group)
        verb = "averages" if formula and formula.throughout else "ends at"
        return f"An aim, with no best value: it {verb} {with_margin(tested.outcome(name)['utility'], 2)}."
    return "A team." if group.combining.is_team else "Asks for no relation."

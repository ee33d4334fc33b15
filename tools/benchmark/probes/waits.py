"""How long a user waits for a result, by the clock."""

import time
from statistics import fmean, median

from ogrefield import evaluate, load_level, train
from ogrefield.level import Level
from ogrefield.training.brain import Brain
from ogrefield.training.verdicts import judge_groups
from tools.tactics import FROM_NOTHING, unseen_level, wins_against_tactician

SEEDS, MAPS = 3, 4
FIRST_BUDGET, DOUBLINGS = 15_625, 10  # steps


def _timed(level: Level, seed: int) -> tuple[Brain, float]:
    began = time.perf_counter()
    return train(level, seed=seed), time.perf_counter() - began


def _trial(level: Level) -> tuple[bool, float]:
    """Whether all its relations hold on every seed, and the median training's seconds."""
    brains, seconds = zip(*(_timed(level, seed) for seed in range(SEEDS)), strict=True)
    verdicts = (verdict for brain in brains for verdict in judge_groups(evaluate(level, brain)))
    return all(verdict.holds is not False for verdict in verdicts), median(seconds)


def relations(source: str, settings: list[str]) -> tuple[float | None, bool, float]:
    """The seconds of the shortest budget that holds, if any does; then the default training's trial."""
    train(load_level("1v1"))  # the first in a process also loads code
    budgets = (f"learning.steps={FIRST_BUDGET << doublings}" for doublings in range(DOUBLINGS))
    trials = (_trial(load_level(source, [*settings, budget])) for budget in budgets)
    return next((seconds for holds, seconds in trials if holds), None), *_trial(load_level(source, settings))


def tactics(steps: int) -> tuple[float, float]:
    """The mean seconds and wins of trainings from nothing, on maps that were not tuned on."""
    seconds, wins = [], []
    for index in range(MAPS):
        level = unseen_level(index, [FROM_NOTHING, f"learning.steps={steps}"])
        brain, spent = _timed(level, index)
        seconds.append(spent)
        wins.append(wins_against_tactician(level, brain.values_for(level)))
    return fmean(seconds), fmean(wins)

"""What one run of a sweep does. Only this and classic.py know the game being played."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ogrefield.agents.budget import episode_work, planned_episodes
from ogrefield.level import AnyLevel, Learning, Level
from ogrefield.sweeps.classic import EPISODE_STEPS, run_classic
from ogrefield.training.evaluation import BASELINES, Evaluation, evaluate, relations, scripted
from ogrefield.training.kinds import AnyBrain
from ogrefield.training.trainer import Trainer

MOST_PARTS = 8  # ogres' entries, or relations, that each get a metric of their own
CURVE_SHARE = 0.1  # of the last test's episodes, for each test along the curve

Metrics = dict[str, float]
Curve = dict[str, list[float]]  # "episode", then the main metrics at each test, the most telling first


class Trial(NamedTuple):
    key: str  # the same for any two trials that must give the same result
    level: AnyLevel
    seed: int
    tests: int
    test_episodes: int


def run_trial(trial: Trial, keep: Callable[[AnyBrain], None] | None) -> tuple[Metrics, Curve]:
    """Trains the level and tests it greedily. `keep` is given the last good brain. Raises DivergedError."""
    _, level, seed, tests, test_episodes = trial
    if not isinstance(level, Level):
        return run_classic(level, seed, tests, test_episodes, keep)
    if not level.learns:
        return _metrics(evaluate(level, None, test_episodes, seed)), {}
    test_steps = round(CURVE_SHARE * test_episodes * episode_work(level))
    # To the full length, so that seeds and settings are compared after the same amount of training.
    trainer = Trainer(level, seed, tests=tests, test_steps=max(test_steps, 1), stops_early=False)
    try:
        brain = trainer.train()
    finally:
        if keep:
            keep(trainer.brain)
    curve = {"episode": brain.curve.episodes.tolist(), "pickups": brain.curve.pickups.tolist()}
    if related := relations(level):
        curve["gap"] = brain.curve.gaps[:, list(related.values())].mean(axis=1).tolist()
    learned = sum(np.count_nonzero(tensor) for tensor in brain.tensors.values() if tensor.dtype.kind == "f")
    return _metrics(evaluate(level, brain, test_episodes, seed)) | {"parameters": float(learned)}, curve


def baselines(level: AnyLevel) -> dict[str, Level]:
    """Scripts ignore `learning`, so it is reset, and levels that differ only there share their baselines."""
    if not (isinstance(level, Level) and level.learns):
        return {}
    unlearned = level.model_copy(update={"learning": Learning.model_validate({})})
    return {script: scripted(unlearned, script) for script in BASELINES}


def steps_in(trial: Trial) -> int:
    """About how much work it is."""
    if not isinstance(trial.level, Level):
        return (trial.level.learning.episodes + trial.test_episodes) * EPISODE_STEPS
    training = planned_episodes(trial.level) if trial.level.learns else 0
    return (training + trial.test_episodes) * episode_work(trial.level)


def _metrics(tested: Evaluation) -> Metrics:
    level, related = tested.level, relations(tested.level)
    samples = {"pickups": tested.pickups}
    if columns := list(related.values()):
        samples |= {"gap": tested.gaps[:, columns], "running_gap": tested.running_gaps[:, columns]}
    samples |= {"reversals": tested.reversals, "idle": tested.idle}
    if met := [each for name in related if (each := tested.met(name)) is not None]:
        samples["met"] = np.all(met, axis=0).astype(float)
    if 1 < len(level.ogres) <= MOST_PARTS:
        samples |= {f"pickups of {name}": tested.score(name) for name in level.ogres}
    if 1 < len(related) <= MOST_PARTS:
        samples |= {f"gap of {name}": tested.gaps[:, column] for name, column in related.items()}
    metrics = {name: float(values.mean()) for name, values in samples.items()}
    if len(tested.wins) == 1:
        (wins,) = tested.wins.values()
        metrics |= {f"wins of {name}": share for name, share in list(wins.items())[:MOST_PARTS]}
    return metrics

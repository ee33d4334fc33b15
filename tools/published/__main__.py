"""Measures `Learner` for docs/your-game.md. Name some studies, or none. Foraging needs lbforaging 2.0.0."""

import os
import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ogrefield_ai import Group, Learner
from tools.published import foraging as lbf
from tools.published import jobs, particles, plant
from tools.published.foraging_rules import RealForaging
from tools.published.grid import MOVES, seed_grid
from tools.tables import Rows, run_studies

SEEDS = range(int(os.environ.get("SEEDS", "5")))
GRID_EPISODES, FORAGING_EPISODES, PARTICLE_EPISODES = 50, 100, 100  # of each seed's test
FORAGING_STEPS = 2_000_000


def _timed(train: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    began = time.process_time()
    return train(*arguments), time.process_time() - began


def _spread(figures: Sequence[float], form: str) -> str:
    """The mean over the seeds, and their range."""
    return f"{np.mean(figures):{form}} ({min(figures):{form}} to {max(figures):{form}})"


def _learners_episode(task: Any, learner: Learner) -> tuple[float, float]:
    result = task.episode(
        lambda senses, progress, *_: learner.act_batch(None, senses, progress),
        lambda rewards: learner.reward_batch(None, rewards),
    )
    learner.end_episode()
    return result


def _trained_on_grid(task: Any, seed: int) -> Any:
    seed_grid(seed)
    groups = {"fair": Group("balance", agents := range(task.AGENTS))}
    learner = Learner(agents, groups, task.SENSES, len(MOVES), episodes=task.EPISODES, seed=seed)
    for _ in range(task.EPISODES):
        _learners_episode(task, learner)
    learner.learning, learner.varied = False, True
    return learner


def _grid_rows(task: Any, title: str, figure: str, form: str) -> Rows:
    yield [title, figure, "CV", "CPU seconds to train"]
    results = []
    for seed in SEEDS:
        learner, seconds = _timed(_trained_on_grid, task, seed)
        results.append(
            [*np.mean([_learners_episode(task, learner) for _ in range(GRID_EPISODES)], 0), seconds]
        )
    figures, variations, times = zip(*results, strict=True)
    yield ["`Learner`", _spread(figures, form), _spread(variations, ".3f"), f"{np.median(times):.0f}"]
    mean, variation = np.mean([task.scripts_episode() for _ in range(GRID_EPISODES)], 0)
    yield ["Script", f"{mean:{form}}", f"{variation:.3f}", ""]


def scheduling() -> Rows:
    return _grid_rows(jobs, "Job scheduling", "Use", ".1%")


def manufacturing() -> Rows:
    return _grid_rows(plant, "Manufacturing plant", "Products", ".1f")


def _eaten(task: Any, seed: int, choose: Any, learner: Any = None) -> float:
    env = RealForaging(task, seed)
    return float(np.mean([lbf.episode(env, choose, learner)[0] for _ in range(FORAGING_EPISODES)]))


def _foraging_result(task: Any, deictic: bool) -> str:
    """Trained on the compiled rules, and tested on the package itself."""
    shares = []
    for seed in SEEDS:
        seed_grid(seed)
        learner = lbf.trained(task, deictic, FORAGING_STEPS, seed)
        shares.append(_eaten(task, seed, lbf.policy(task, learner, deictic), learner))
    return _spread(shares, ".2f")


def foraging() -> Rows:
    yield ["Level-based foraging", "Deictic actions", "Script"]
    for name, task in lbf.TASKS.items():
        scripted = np.mean([_eaten(task, seed, lbf.script(task)) for seed in SEEDS])
        yield [name, _foraging_result(task, True), f"{scripted:.2f}"]


def raw_foraging() -> Rows:
    """`SEEDS=1` in the environment makes any study quicker."""
    yield ["Level-based foraging", "Raw senses"]
    for name, task in lbf.TASKS.items():
        yield [name, _foraging_result(task, False)]


def pushing() -> Rows:
    yield ["mpe2 `simple_push`", "Gap", "The weaker's score", "CPU seconds to train"]
    free = [_timed(particles.trained, {}, seed) for seed in SEEDS]
    even = [_timed(particles.trained, particles.GROUPS, seed) for seed in SEEDS]
    plays: dict[str, tuple[Any, Any]] = {
        "Free play": (free, particles.measure),
        "`balance`": (even, particles.measure),
    }
    for name, (trained, play) in (plays | {"Rubber band": (free, particles.rubber_band)}).items():
        gaps, scores = zip(*(play(trained[seed][0], seed, PARTICLE_EPISODES) for seed in SEEDS), strict=True)
        yield [
            name,
            _spread(gaps, ".1f"),
            _spread(scores, ".1f"),
            f"{np.median([each[1] for each in trained]):.0f}",
        ]


run_studies([scheduling, manufacturing, foraging, raw_foraging, pushing])

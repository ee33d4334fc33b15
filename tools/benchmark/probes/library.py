"""The game as a Python library: `ogrefield.api` and `ogrefield.env`."""

import time
from collections.abc import Callable
from typing import Any

from ogrefield.agents.budget import episode_steps
from ogrefield.api import Match, evaluate, load_level, train
from ogrefield.env import parallel_env
from ogrefield.world.state import STEP_TICKS
from tools.benchmark.probes.parallel import agent_steps_per_second
from tools.benchmark.probes.timing import cpu_seconds, per_second

ENV_STEPS = 100_000
MATCH_STEPS = 80  # of half a second, which is most of an episode


def _timed(function: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[Any, float]:
    began = time.process_time()
    return function(*arguments, **options), time.process_time() - began


def api(path: str, steps: int) -> dict[str, float]:
    load_level("solo")  # each first call in a process also loads code
    level, loading = _timed(load_level, path)
    Match(level, train(level, episodes=0))
    episodes = max(steps // episode_steps(level), 1)
    brain, training = _timed(train, level, episodes=episodes)
    match = Match(level, brain)

    def follow_match() -> None:
        match.begin(0)
        for _ in range(MATCH_STEPS):
            match.advance(STEP_TICKS)
            match.snapshot()

    return {
        "load_seconds": loading,
        "train": brain.steps / training,
        "evaluate": episodes * episode_steps(level) / cpu_seconds(lambda: evaluate(level, brain, episodes)),
        "match": per_second(MATCH_STEPS * level.ogre_count, follow_match),
    }


def pettingzoo(path: str) -> dict[str, float]:
    parallel_env("solo").reset()
    env, making = _timed(parallel_env, path, render_mode="rgb_array")
    speed = agent_steps_per_second(env, ENV_STEPS)
    return {
        "speed": speed,
        "make_seconds": making,
        "reset_seconds": 1 / per_second(1, lambda: env.reset(seed=1)),
        "render_seconds": 1 / per_second(1, env.render),
    }

"""Stepping any PettingZoo parallel environment, so that ours and the peer's are timed alike."""

from typing import Any

import numpy as np

from tools.benchmark.probes.timing import per_second


def agent_steps_per_second(env: Any, agent_steps: int) -> float:
    """Resets are included. The random actions are drawn beforehand."""
    agents = env.possible_agents
    shape = (agent_steps // len(agents), len(agents))
    draws = np.random.default_rng(0).integers(env.action_space(agents[0]).n, size=shape)
    plan = [dict(zip(agents, row, strict=True)) for row in draws.tolist()]

    def play() -> None:
        for actions in plan:
            env.step(actions)
            if not env.agents:
                env.reset()

    env.reset(seed=0)
    return per_second(draws.size, play)

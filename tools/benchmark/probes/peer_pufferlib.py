"""PufferLib's `target`, which is written in C, with four agents and 20 goals, stepping only."""

import numpy as np
from pufferlib.ocean.target.target import Target

from tools.benchmark.probes.timing import per_second

AGENTS = 4
AGENT_STEPS = 1_000_000


def speed(worlds: int) -> float:
    env = Target(num_envs=worlds, num_agents=AGENTS, num_goals=20)
    shape = (AGENT_STEPS // env.num_agents, env.num_agents, 2)
    plan = np.random.default_rng(0).integers(env.single_action_space.nvec, size=shape, dtype=np.int32)

    def play() -> None:
        for actions in plan:
            env.step(actions)

    env.reset()
    return per_second(len(plan) * env.num_agents, play)

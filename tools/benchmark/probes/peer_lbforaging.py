"""Level-based foraging with four players, stepping only."""

import gymnasium
import numpy as np

from tools.benchmark.probes.timing import per_second

STEPS = 1_500


def speed() -> float:
    env = gymnasium.make("lbforaging:Foraging-10x10-4p-4f-v3", disable_env_checker=True).unwrapped
    plan = np.random.default_rng(0).integers(6, size=(STEPS, 4))

    def play() -> None:
        for actions in plan.tolist():
            _, _, terminated, truncated, _ = env.step(actions)
            if terminated or truncated:
                env.reset()

    env.reset(seed=0)
    return per_second(plan.size, play)

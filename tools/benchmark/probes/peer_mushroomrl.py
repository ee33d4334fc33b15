"""MushroomRL's tabular SARSA(λ) on a 10 by 10 grid, learning."""

from mushroom_rl.algorithms.value import SARSALambda
from mushroom_rl.core import Core
from mushroom_rl.environments import GridWorld
from mushroom_rl.policy import EpsGreedy
from mushroom_rl.utils.parameters import Parameter

from tools.benchmark.probes.timing import per_second

STEPS = 20_000


def speed() -> float:
    world = GridWorld(height=10, width=10, goal=(9, 9))
    core = Core(SARSALambda(world.info, EpsGreedy(Parameter(0.1)), Parameter(0.1), lambda_coeff=0.9), world)
    return per_second(STEPS, lambda: core.learn(n_steps=STEPS, n_steps_per_fit=1, quiet=True))

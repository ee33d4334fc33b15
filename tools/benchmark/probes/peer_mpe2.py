"""mpe2's simple_spread, stepping only."""

from mpe2 import simple_spread_v4

from tools.benchmark.probes.parallel import agent_steps_per_second


def speed() -> float:
    return agent_steps_per_second(simple_spread_v4.parallel_env(N=4), 4_000)

"""Loading and stepping levels with maps."""

import time

from ogrefield.agents.learned import untrained_values
from ogrefield.agents.simulation import make_simulation
from ogrefield.api import Match, load_level
from ogrefield.world.build import Purpose
from ogrefield.world.snapshot import TICKS_PER_SECOND
from tools.benchmark.probes.timing import REPEATS, cpu_seconds

STEPS = 1_000_000
SECONDS = 30  # of a match


def stepping(source: str, control: str) -> float:
    """Steps a second, with every ogre under that control."""
    level = load_level(source, [f"ogres.{name}.control={control}" for name in load_level(source).ogres])
    simulation = make_simulation(level, untrained_values(level, 0), 0, Purpose.TRAINING)
    state, speeds = simulation.minds.state, []
    simulation.play()
    episodes = max(STEPS // state.steps, 1)
    for _ in range(REPEATS):
        before = state.steps
        seconds = cpu_seconds(lambda: simulation.play(episodes))
        speeds.append((state.steps - before) / seconds)
    return sorted(speeds)[REPEATS // 2]


def loading(path: str) -> dict[str, float]:
    """CPU seconds from the file to everyone in place, and then for the ticks of a match."""
    Match(load_level("valley"), None)  # the first in a process also loads code
    began = time.process_time()
    match = Match(load_level(path), None)
    load = time.process_time() - began
    ticks = [cpu_seconds(lambda: match.advance(1)) for _ in range(SECONDS * TICKS_PER_SECOND)]
    return {"load": load, "mean_tick": sum(ticks) / len(ticks), "longest_tick": max(ticks)}

"""What each entry spends its time on, and where, on a map."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ogrefield.agents.budget import episode_work
from ogrefield.agents.learned import untrained_values
from ogrefield.agents.simulation import Simulation, make_simulation
from ogrefield.level import Level
from ogrefield.training.brain import Brain
from ogrefield.world.build import Purpose
from ogrefield.world.lands import show_land
from ogrefield.world.snapshot import INTENTS, TICKS_PER_SECOND

WORDS = {
    "fetch": "gathering",
    "home": "carrying loot home",
    "attack": "fighting",
    "raid": "raiding",
    "guard": "guarding its camp",
    "escort": "escorting a mate",
    "flee": "fleeing",
    "hold": "holding ground",
}
ACTIVITIES = (*(WORDS[intent] for intent in INTENTS), "waiting")  # the last is also for being stunned
MOST_EPISODES, MOST_STEPS = 20, 200_000
MOST_SAMPLES = 200  # in an episode, about
LEAST_MENTIONED = 0.02


@dataclass(frozen=True)
class Activity:
    """Shares of each entry's time, with the entries in the level's order."""

    level: Level
    shares: NDArray[np.float64]  # [entry, activity]
    places: NDArray[np.float64]  # [entry, y, x], over tiles, with y = 0 in the south

    def summary(self) -> dict[str, dict[str, float]]:
        rows = zip(self.level.ogres, self.shares.tolist(), strict=True)
        return {name: dict(zip(ACTIVITIES, shares, strict=True)) for name, shares in rows}

    def sentences(self) -> list[str]:
        return [_sentence(name, shares) for name, shares in self.summary().items()]


def _sentence(name: str, shares: dict[str, float]) -> str:
    first, *others = sorted(shares, key=lambda activity: -shares[activity])
    parts = [f"{shares[first]:.0%} of its time {first}"]
    parts += [f"{shares[each]:.0%} {each}" for each in others if shares[each] >= LEAST_MENTIONED]
    return f"{name} spends {' and '.join(filter(None, (', '.join(parts[:-1]), parts[-1])))}."


def activity_of(level: Level, brain: Brain | None, episodes: int | None = None, seed: int = 0) -> Activity:
    """In the first of the episodes that `evaluate` plays."""
    values = brain.values_for(level) if brain else untrained_values(level, seed)
    return observe_activity(make_simulation(level, values, seed, Purpose.EVALUATION), episodes)


def observe_activity(simulation: Simulation, episodes: int | None = None) -> Activity:
    """Samples the simulation's first episodes, every second unless they are long."""
    level, world = simulation.level, simulation.world
    episodes = min(episodes or MOST_EPISODES, MOST_EPISODES, max(MOST_STEPS // episode_work(level), 1))
    seconds = episode_work(level) / level.actions_per_second
    interval = round(max(seconds / MOST_SAMPLES, 1) * TICKS_PER_SECOND)
    entries = np.repeat(np.arange(len(level.ogres)), [ogre.count for ogre in level.ogres.values()])
    grid, ogres = world.land.routes.grid, np.asarray(world.ogres)
    tile, columns = grid.extent.tile, int(grid.extent.width)
    counts = np.zeros((len(level.ogres), len(ACTIVITIES)))
    places = np.zeros((len(level.ogres), len(grid.tiles) // columns, columns))
    for episode in range(episodes):
        simulation.skip_to(episode)
        simulation.play(until=0)
        while not world.clock.over:
            shown = show_land(world.land, world)
            # With a load, going to guard the camp is just a way of going home.
            going_home = (shown["intents"] == INTENTS.index("guard")) & (shown["loads"] > 0)
            np.add.at(counts, (entries, np.where(going_home, INTENTS.index("home"), shown["intents"])), 1)
            np.add.at(
                places, (entries, (ogres["y"] // tile).astype(int), (ogres["x"] // tile).astype(int)), 1
            )
            simulation.play(until=int(world.clock.tick) + interval)
    totals = counts.sum(axis=1, keepdims=True)
    return Activity(level, counts / totals, places / totals[..., None])

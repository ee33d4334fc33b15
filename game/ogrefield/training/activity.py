"""Where each entry goes, fights and loses its loot and, on a map, what it spends its time on."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ogrefield.agents.budget import episode_work
from ogrefield.agents.learned import untrained_values
from ogrefield.agents.simulation import Simulation, make_simulation
from ogrefield.level import Level
from ogrefield.level.sections.formula import MEASURES
from ogrefield.training.brain import Brain
from ogrefield.world.build import Purpose
from ogrefield.world.lands import show_land
from ogrefield.world.mechanics.clubs import BLOW
from ogrefield.world.mechanics.crossbows import STUN
from ogrefield.world.mechanics.loot import TAKE
from ogrefield.world.mechanics.raids import THEFT
from ogrefield.world.mechanics.spills import SPILL
from ogrefield.world.pickups import PICKUP
from ogrefield.world.snapshot import INTENTS, TICKS_PER_SECOND
from ogrefield.world.spectate import events_since
from ogrefield.world.state import NONE, World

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
OPEN_CELLS = 24  # along a side of a field that has no map

Heat = Literal["goes", "fights", "loses"]
# The kinds of event that count for each, with the party that they count for.
INCIDENTS: dict[Heat, list[tuple[int, str]]] = {
    "fights": [(kind.code, party) for kind in (BLOW, STUN) for party in ("actor", "subject")],
    "loses": [(SPILL.code, "actor"), (THEFT.code, "subject")],
}


@dataclass(frozen=True)
class Activity:
    """Shares of each entry's time, with the entries in the level's order."""

    level: Level
    shares: NDArray[np.float64]  # [entry, activity]
    places: NDArray[np.float64]  # [entry, y, x], over tiles, with y = 0 in the south
    incidents: NDArray[np.void]  # the hits, spills and raids of all the episodes
    episodes: int
    measures: NDArray[np.float64]  # [entry, measure], in an episode
    lifts: NDArray[np.float64]  # [entry], in an episode: pickups that several lifted, shared among them

    def heat(self, kind: Heat, entries: Collection[str]) -> NDArray[np.float64]:
        """[y, x], in an episode: the share of their time, the hits dealt and taken, or the worth lost."""
        level = self.level
        chosen = np.array([name in entries for name in level.ogres])
        if kind == "goes":
            return self.places[chosen].mean(axis=0)
        theirs, heat = chosen[_entry_of_each(level)], np.zeros(self.places.shape[1:])
        for code, party in INCIDENTS[kind]:
            events = self.incidents[(self.incidents["kind"] == code) & (self.incidents[party] != NONE)]
            events = events[theirs[events[party]]]
            np.add.at(heat, _cells(level, heat.shape, events), events["amount"] / self.episodes)
        return heat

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
    entries, ogres = _entry_of_each(level), np.asarray(world.ogres)
    shape = level.tile_map.tiles.shape if level.tile_map else (OPEN_CELLS, OPEN_CELLS)
    counts, places = np.zeros((len(level.ogres), len(ACTIVITIES))), np.zeros((len(level.ogres), *shape))
    incidents, measures = [], np.zeros((len(level.ogres), len(MEASURES)))
    for episode in range(episodes):
        simulation.skip_to(episode)
        simulation.play(until=0)
        seen = 0
        while not world.clock.over:
            np.add.at(counts, (entries, _activities(level, world)), 1)
            np.add.at(places, (entries, *_cells(level, shape, ogres)), 1)
            simulation.play(until=int(world.clock.tick) + interval)
            incidents.append(events_since(world, seen))
            seen = int(world.clock.events)
        np.add.at(measures, entries, ogres["measures"] / episodes)
    totals = counts.sum(axis=1, keepdims=True)
    events = np.concatenate(incidents, dtype=np.asarray(world.events).dtype)
    wanted = np.isin(events["kind"], [code for kinds in INCIDENTS.values() for code, _ in kinds])
    lifts = _lifts(level, events) / episodes
    return Activity(
        level, counts / totals, places / totals[..., None], events[wanted], episodes, measures, lifts
    )


def _lifts(level: Level, events: NDArray[np.void]) -> NDArray[np.float64]:
    """Those who lift together each take their share at the same moment and place."""
    takings = events[np.isin(events["kind"], (TAKE.code, PICKUP.code))]
    moments = np.column_stack([takings[field] for field in ("tick", "x", "y")])
    _, which, lifters = np.unique(moments, axis=0, return_inverse=True, return_counts=True)
    shares = np.where(lifters > 1, 1 / lifters, 0)[which.ravel()]
    return np.bincount(_entry_of_each(level)[takings["actor"]], shares, len(level.ogres)).astype(np.float64)


def _entry_of_each(level: Level) -> NDArray[np.intp]:
    return np.repeat(np.arange(len(level.ogres)), [ogre.count for ogre in level.ogres.values()])


def _activities(level: Level, world: World) -> NDArray[np.intp]:
    if not level.uses_map_rules:
        return np.full(level.ogre_count, INTENTS.index("fetch"))
    shown = show_land(world.land, world)
    return as_seen(shown["intents"], shown["loads"])


def as_seen(intents: NDArray[np.integer], loads: NDArray[np.floating]) -> NDArray[np.intp]:
    """With a load, going to guard the camp is just a way of going home."""
    return np.where((intents == INTENTS.index("guard")) & (loads > 0), INTENTS.index("home"), intents)


def _cells(level: Level, shape: tuple[int, ...], things: NDArray[np.void]) -> tuple[NDArray[np.intp], ...]:
    """The row and the column of each thing that has an x and a y."""
    side = level.extent[1] / shape[0]
    return tuple(
        np.minimum(things[axis] // side, cells - 1).astype(np.intp)
        for axis, cells in zip("yx", shape, strict=True)
    )

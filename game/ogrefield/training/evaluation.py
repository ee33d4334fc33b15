"""Greedy test episodes, and what is measured in them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ogrefield.agents.build import episode_work
from ogrefield.agents.simulation import Simulation
from ogrefield.agents.values import untrained_values
from ogrefield.level import Level
from ogrefield.level.sections.group import TEAMS
from ogrefield.training.brain import Brain
from ogrefield.world.build import Purpose

SCRIPTS = ("random", "nearest", "uncontested", "polite")
BASELINES = ("random", "nearest")  # the scripts that plots and sweeps set beside a learner
USUAL_EPISODES = 200
LEAST_EPISODES = 5
USUAL_STEPS = 2_000_000  # a crowd gets fewer episodes, each of which says far more


@dataclass(frozen=True)
class Evaluation:
    """One row for each episode. Entries and groups are in the level's order."""

    level: Level
    entries: NDArray[np.float64]  # pickups by each entry of `ogres`
    totals: NDArray[np.float64]  # pickups under each group
    gaps: NDArray[np.float64]
    running_gaps: NDArray[np.float64]
    reversals: NDArray[np.float64]  # for each ogre
    idle: NDArray[np.float64]

    @property
    def pickups(self) -> NDArray[np.float64]:
        return self.entries.sum(axis=1)

    @cached_property
    def _columns(self) -> dict[str, int]:
        """Entries and groups share one namespace."""
        return {name: at for names in (self.level.ogres, self.level.groups) for at, name in enumerate(names)}

    def score(self, name: str) -> NDArray[np.float64]:
        """What an entry or a group counts for in a group above it."""
        level = self.level
        if name in level.ogres:
            return self.entries[:, self._columns[name]]
        total = self.totals[:, self._columns[name]]
        if level.groups[name].combine == "average":
            return total / sum(level.ogres[entry].count for entry in level.ogres_under(name))
        return total

    def summary(self) -> dict[str, Any]:
        """Means per episode, as `eval --json` gives them."""
        columns = (column.mean(axis=0).tolist() for column in (self.totals, self.gaps, self.running_gaps))
        return {
            "episodes": len(self.entries),
            "pickups": float(self.pickups.mean()),
            "reversals": float(self.reversals.mean()),
            "idle": float(self.idle.mean()),
            "ogres": dict(zip(self.level.ogres, self.entries.mean(axis=0).tolist(), strict=True)),
            "groups": {
                name: {"pickups": total, "gap": gap, "running_gap": running}
                for name, total, gap, running in zip(self.level.groups, *columns, strict=True)
            },
        }


def relations(level: Level) -> dict[str, int]:
    """The groups that are not teams, and the column of each."""
    groups = enumerate(level.groups.items())
    return {name: column for column, (name, group) in groups if group.combine not in TEAMS}


def usual_episodes(level: Level) -> int:
    return min(max(USUAL_STEPS // episode_work(level), LEAST_EPISODES), USUAL_EPISODES)


def evaluate(level: Level, brain: Brain | None, episodes: int | None = None, seed: int = 0) -> Evaluation:
    """With no brain, any learners are untrained. One seed gives every contender the same starting places."""
    values = brain.values_for(level) if brain else untrained_values(level, seed)
    return measure(Simulation(level, values, seed, Purpose.EVALUATION), episodes or usual_episodes(level))


def scripted(level: Level, script: str) -> Level:
    """The level with a script in each learner's place, and no conductor."""
    ogres = {
        name: ogre.model_copy(update={"control": script}) if ogre.control == "learn" else ogre
        for name, ogre in level.ogres.items()
    }
    return level.model_copy(update={"ogres": ogres, "conductor": False})


def evaluate_scripts(level: Level, episodes: int | None = None, seed: int = 0) -> dict[str, Evaluation]:
    return {script: evaluate(scripted(level, script), None, episodes, seed) for script in SCRIPTS}


def measure(simulation: Simulation, episodes: int) -> Evaluation:
    level = simulation.level
    firsts = [ogre_range.start for ogre_range in level.ogre_ranges.values()]
    entries = np.zeros((episodes, len(firsts)))
    totals, gaps, running_gaps = np.zeros((3, episodes, len(level.groups)))
    reversals, idle = np.zeros((2, episodes))
    for episode, world in enumerate(simulation.endings(episodes)):
        parts = (world.clock, world.ogres, world.hierarchy.groups, world.hierarchy.members)
        clock, ogres, groups, members = (np.asarray(part) for part in parts)
        entries[episode], totals[episode] = np.add.reduceat(ogres["score"], firsts), groups["total"]
        scores, starts = members["total"] * members["weight"], groups["first_member"]
        gaps[episode] = np.maximum.reduceat(scores, starts) - np.minimum.reduceat(scores, starts)
        running_gaps[episode] = world.gap_sums / max(int(clock["samples"]), 1)
        reversals[episode] = ogres["reversals"].sum() / len(ogres)
        idle[episode] = ogres["idle_actions"].sum() / clock["spent"]
    return Evaluation(level, entries, totals, gaps, running_gaps, reversals, idle)

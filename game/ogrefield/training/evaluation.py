"""Greedy test episodes, and what is measured in them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ogrefield.agents.bots import Bot, BotSimulation
from ogrefield.agents.budget import episode_work
from ogrefield.agents.learned import untrained_values
from ogrefield.agents.simulation import Simulation, make_simulation
from ogrefield.compiler import COMPILER
from ogrefield.level import Level
from ogrefield.level.checking.demands import can_be_met, member_weight
from ogrefield.level.sections.formula import MEASURES
from ogrefield.training.brain import Brain
from ogrefield.world.build import Purpose
from ogrefield.world.measures import SCORE
from ogrefield_ai.groups.combining import ROUNDING
from ogrefield_ai.groups.hierarchy import Hierarchy
from ogrefield_ai.groups.judging import MOST_OF_THE_TIME, Outcome, read_outcomes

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
    measures: NDArray[np.float64]  # the mean over all the episodes, for each entry and measure
    outcomes: NDArray[np.void]  # an Outcome for each group
    wins: dict[str, dict[str, float]]  # for each contest, the share of episodes that each member won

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
        return self.totals[:, self._columns[name]] * member_weight(level, name)

    def each(self, entry: str) -> float:
        """The mean score of one of an entry's ogres."""
        return float(self.score(entry).mean()) / self.level.count_of(entry)

    def outcome(self, group: str) -> NDArray[np.void]:
        return self.outcomes[:, self._columns[group]]

    def met(self, group: str) -> NDArray[np.bool_] | None:
        """Whether its relation was met in each episode. None for a team or an aim."""
        if not can_be_met(self.level.groups[group]):
            return None
        return self.outcome(group)["time_met"] >= MOST_OF_THE_TIME

    def summary(self) -> dict[str, Any]:
        """Means per episode, as `eval --json` gives them."""
        columns = (column.mean(axis=0).tolist() for column in (self.totals, self.gaps, self.running_gaps))
        return {
            "episodes": len(self.entries),
            "pickups": float(self.pickups.mean()),
            "reversals": float(self.reversals.mean()),
            "idle": float(self.idle.mean()),
            "ogres": dict(zip(self.level.ogres, self.entries.mean(axis=0).tolist(), strict=True)),
            "measures": {
                name: dict(zip(MEASURES, means, strict=True))
                for name, means in zip(self.level.ogres, self.measures.tolist(), strict=True)
            },
            "groups": {
                name: {"pickups": total, "gap": gap, "running_gap": running} | self._judged(name)
                for name, total, gap, running in zip(self.level.groups, *columns, strict=True)
            },
        }

    def _judged(self, name: str) -> dict[str, Any]:
        met = self.met(name)
        figures: dict[str, Any] = {"met": None if met is None else float(met.mean())}
        if self.level.groups[name].formula:
            figures["value"] = float(self.outcome(name)["utility"].mean())
        return figures | ({"wins": self.wins[name]} if name in self.wins else {})


def relations(level: Level) -> dict[str, int]:
    """The groups that are not teams, and the column of each."""
    groups = enumerate(level.groups.items())
    return {name: column for column, (name, group) in groups if not group.combining.is_team}


def counted_singly(level: Level) -> set[str]:
    """The entries of several ogres that some relation compares one by one."""
    compared = (
        name for group in level.groups.values() if group.combining.symmetric for name in group.members
    )
    return {name for name in compared if level.count_of(name) > 1}


def usual_episodes(level: Level) -> int:
    return min(max(USUAL_STEPS // episode_work(level), LEAST_EPISODES), USUAL_EPISODES)


def evaluate(
    level: Level,
    brain: Brain | None,
    episodes: int | None = None,
    seed: int = 0,
    bots: Mapping[str, Bot] | None = None,
) -> Evaluation:
    """With no brain, any learners are untrained. One seed gives every contender the same starting places."""
    values = brain.values_for(level) if brain else untrained_values(level, seed)
    if bots:
        simulation: Simulation = BotSimulation(level, values, bots, seed)
    else:
        simulation = make_simulation(level, values, seed, Purpose.EVALUATION)
    return measure(simulation, episodes or usual_episodes(level))


def scripted(level: Level, script: str) -> Level:
    """The level with a script in each learner's place, and no conductor."""
    ogres = {
        name: ogre.model_copy(update={"control": script}) if ogre.learns else ogre
        for name, ogre in level.ogres.items()
    }
    return level.model_copy(update={"ogres": ogres, "conductor": False})


def evaluate_scripts(level: Level, episodes: int | None = None, seed: int = 0) -> dict[str, Evaluation]:
    """`careful` is for the open field, and plays as `uncontested` does where there is no relation."""
    related = any(group.combining.is_relation for group in level.groups.values())
    scripts = SCRIPTS + ("careful",) * (related and not level.uses_map_rules)
    scripts += ("tactician",) * level.uses_map_rules
    return {script: evaluate(scripted(level, script), None, episodes, seed) for script in scripts}


def measure(simulation: Simulation, episodes: int) -> Evaluation:
    level = simulation.level
    firsts = [ogre_range.start for ogre_range in level.ogre_ranges.values()]
    entries = np.zeros((episodes, len(firsts)))
    totals, gaps, running_gaps = np.zeros((3, episodes, len(level.groups)))
    reversals, idle = np.zeros((2, episodes))
    measures = np.zeros((len(firsts), len(MEASURES)))
    latest = Outcome.rows(len(level.groups))
    read = COMPILER.entry(read_outcomes, simulation.world.hierarchy, latest)
    outcomes = np.zeros(totals.shape, np.asarray(latest).dtype)
    contests = _Contests(level, simulation.world.hierarchy)
    for episode, world in enumerate(simulation.endings(episodes)):
        parts = (world.clock, world.ogres, world.hierarchy.groups, world.hierarchy.members)
        clock, ogres, groups, members = (np.asarray(part) for part in parts)
        ends = np.add.reduceat(ogres["measures"], firsts)
        entries[episode] = ends[:, SCORE]
        measures += ends
        totals[episode] = groups["total"]
        scores = np.append(members["total"] * members["weight"], 0.0)
        # Every other stretch lies between two groups' members.
        edges = np.column_stack((groups["first_member"], groups["end_member"])).ravel()
        gaps[episode] = (np.maximum.reduceat(scores, edges) - np.minimum.reduceat(scores, edges))[::2]
        read(world.hierarchy, latest)
        outcomes[episode] = latest
        contests.count(scores)
        running_gaps[episode] = world.gap_sums / max(int(clock["samples"]), 1)
        reversals[episode] = ogres["reversals"].sum() / len(ogres)
        idle[episode] = ogres["idle_actions"].sum() / clock["spent"]
    return Evaluation(
        level,
        entries,
        totals,
        gaps,
        running_gaps,
        reversals,
        idle,
        measures / episodes,
        outcomes,
        contests.shares(episodes),
    )


class _Contests:
    """Counts wins. An entry of several ogres wins when one of them does."""

    def __init__(self, level: Level, hierarchy: Hierarchy) -> None:
        self._members = {
            name: list(group.members)
            for name, group in level.groups.items()
            if group.combining.per_member and group.combining.aim
        }
        firsts = dict(zip(level.groups, hierarchy.groups.first_member, strict=True))
        self._edges = {
            name: firsts[name] + np.cumsum([0, *map(level.count_of, members)])
            for name, members in self._members.items()
        }
        self._wins = {name: np.zeros(len(members)) for name, members in self._members.items()}

    def count(self, scores: NDArray[np.float64]) -> None:
        for name, edges in self._edges.items():
            best = np.maximum.reduceat(scores, edges)[:-1]
            top = best >= best.max() - ROUNDING
            self._wins[name] += top * (1.0 if top.sum() == 1 else 0.5)

    def shares(self, episodes: int) -> dict[str, dict[str, float]]:
        return {
            name: dict(zip(self._members[name], (wins / episodes).tolist(), strict=True))
            for name, wins in self._wins.items()
        }

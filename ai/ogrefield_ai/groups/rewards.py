"""Group utilities for any game: name the agents and their groups, feed in rewards, get modified rewards."""

import math
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.copying import Copyable
from ogrefield_ai.compiled.library import COMPILER
from ogrefield_ai.groups.group import SCORE, checked_agents, measures_of, unknown_measure
from ogrefield_ai.groups.group import Group as Group
from ogrefield_ai.groups.hierarchy import Hierarchy, build_hierarchy
from ogrefield_ai.groups.standing import Standing, standing_in
from ogrefield_ai.groups.utilities import (
    add_to_totals,
    clear_totals,
    modified_reward,
    report,
    set_clock,
    ties_of,
    utility,
)

Numbers = NDArray[np.float64]


class GroupRewards(Copyable):
    def __init__(self, agents: Iterable[Hashable], groups: Mapping[str, Group]) -> None:
        self._rows = checked_agents(agents, groups)
        self._names, self.measures = list(groups), measures_of(groups)
        self._hierarchy = build_hierarchy(dict.fromkeys(self._rows, 1), groups, None, self.measures)
        self._amounts = np.zeros((len(self.measures), len(self._rows)))
        self._utilities = np.zeros(len(groups))
        self._standings = np.zeros((len(self._hierarchy.ties), len(Standing._fields)))
        self._modify = COMPILER.entry(_modify, *self._arguments)
        self.reset()

    @property
    def _arguments(self) -> tuple[Any, ...]:
        return self._hierarchy, self._amounts, self._utilities, self._standings

    def reset(self) -> None:
        """Call between episodes: relations compare totals since the last reset."""
        clear_totals(self._hierarchy)
        self.step({})

    def step(
        self,
        rewards: Mapping[Any, float],
        *,
        measures: Mapping[str, Mapping[Any, float]] | None = None,
        progress: float = 0.0,
        seconds: float = 0.0,
    ) -> dict[Any, float]:
        """From one step's private rewards to the modified ones. An agent that is left out earned nothing.

        `measures` has this step's changes in any other totals, and the clock is for formulas.
        """
        self._amounts[:] = 0
        for measure, amounts in [(SCORE, rewards), *(measures or {}).items()]:
            if measure not in self.measures:
                raise unknown_measure(measure, self.measures)
            column = self._amounts[self.measures.index(measure)]
            for agent, amount in amounts.items():
                if not math.isfinite(amount):
                    raise ValueError(f"The reward for {agent!r} is {amount}, which would spoil every total.")
                column[self._row(agent)] += amount
        if not math.isfinite(progress + seconds):
            raise ValueError(f"`progress` is {progress} and `seconds` is {seconds}. Both must be finite.")
        set_clock(self._hierarchy, progress, seconds)
        self._modify(*self._arguments)
        return {agent: float(self._amounts[0, self._rows[agent]]) for agent in rewards}

    def standing(self, agent: Hashable) -> dict[str, Standing]:
        """In each relation above the agent, nearest first. Add these numbers to what it senses."""
        ties, groups = self._hierarchy.ties, self._hierarchy.groups
        return {
            self._names[ties.group[tie]]: Standing(*self._standings[tie].tolist())
            for tie in ties_of(self._hierarchy, self._row(agent))
            if groups.is_relation[ties.group[tie]]
        }

    @property
    def utilities(self) -> dict[str, float]:
        """Each group's, after the latest step."""
        return dict(zip(self._names, self._utilities.tolist(), strict=True))

    @property
    def totals(self) -> dict[str, float]:
        """The private rewards under each group, since the last reset."""
        return dict(zip(self._names, self._hierarchy.groups.total.tolist(), strict=True))

    def _row(self, agent: Hashable) -> int:
        if agent not in self._rows:
            raise ValueError(f"{agent!r} is not one of the agents that this hierarchy was built with.")
        return self._rows[agent]


def _modify(hierarchy: Hierarchy, amounts: Numbers, utilities: Numbers, standings: Numbers) -> None:
    """All report before any is paid, so that the agents' order makes no difference."""
    measures, agents = amounts.shape
    for agent in range(agents):
        report(hierarchy, agent, amounts[0, agent])
        for measure in range(1, measures):
            add_to_totals(hierarchy, agent, measure, amounts[measure, agent])
    for agent in range(agents):
        amounts[0, agent] = modified_reward(hierarchy, agent)
    for index, group in enumerate(hierarchy.groups):
        utilities[index] = utility(hierarchy, group)
    for index, tie in enumerate(hierarchy.ties):
        for column, value in enumerate(standing_in(hierarchy, tie)):
            standings[index, column] = value

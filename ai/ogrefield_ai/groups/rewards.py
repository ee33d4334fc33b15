"""Group utilities for any game: name the agents and their groups, feed in rewards, get modified rewards."""

import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from graphlib import CycleError
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.copying import Copyable
from ogrefield_ai.compiled.entries import Compiler
from ogrefield_ai.groups.combining import COMBINING
from ogrefield_ai.groups.hierarchy import Hierarchy, build_hierarchy
from ogrefield_ai.groups.utilities import clear_totals, modified_reward, report, utility

COMBINES = tuple(name for name in COMBINING if name != "formula")
_COMPILER = Compiler(None, [], f"{__name__}:_COMPILER")


@dataclass(frozen=True, init=False)
class Group:
    """Members are agents or other groups: a list, or a map from each to its affiliation."""

    combine: str
    members: Mapping[Any, float]
    ratio: float  # for `greater` and `less`

    def __init__(
        self, combine: str, members: Iterable[Hashable] | Mapping[Any, float], ratio: float = 1.0
    ) -> None:
        affiliations = dict(members) if isinstance(members, Mapping) else dict.fromkeys(members, 1.0)
        if combine not in COMBINES:
            raise ValueError(
                f"There is no combining function {combine!r}. Use one of: {', '.join(COMBINES)}."
            )
        if not affiliations:
            raise ValueError("A group needs at least one member.")
        if COMBINING[combine].sign and len(affiliations) != 2:
            raise ValueError(f"{combine!r} compares exactly two members. Put the others in a 'sum'.")
        if not all(0 <= each < math.inf for each in affiliations.values()) or not 0 < ratio < math.inf:
            raise ValueError("Affiliations must be 0 or more, and the ratio above 0.")
        self.__dict__.update(combine=combine, members=affiliations, ratio=ratio)


class GroupRewards(Copyable):
    def __init__(self, agents: Iterable[Hashable], groups: Mapping[str, Group]) -> None:
        self._rows: dict[Any, int] = {agent: row for row, agent in enumerate(dict.fromkeys(agents))}
        self._names = list(groups)
        _check_names(self._rows, groups)
        try:
            self._hierarchy = build_hierarchy(dict.fromkeys(self._rows, 1), groups)
        except CycleError as error:
            raise ValueError(f"A group can't be inside itself: {' -> '.join(error.args[1])}.") from None
        self._rewards, self._utilities = np.zeros(len(self._rows)), np.zeros(len(groups))
        self._modify = _COMPILER.entry(_modify, self._hierarchy, self._rewards, self._utilities)

    def reset(self) -> None:
        """Call between episodes: relations compare totals since the last reset."""
        clear_totals(self._hierarchy)
        self._utilities[:] = 0

    def step(self, rewards: Mapping[Any, float]) -> dict[Any, float]:
        """From one step's private rewards to the modified ones. An agent that is left out earned nothing."""
        self._rewards[:] = 0
        for agent, reward in rewards.items():
            if agent not in self._rows:
                raise ValueError(f"{agent!r} is not one of the agents that this hierarchy was built with.")
            if not math.isfinite(reward):
                raise ValueError(f"The reward for {agent!r} is {reward}, which would spoil every total.")
            self._rewards[self._rows[agent]] = reward
        self._modify(self._hierarchy, self._rewards, self._utilities)
        return {agent: float(self._rewards[self._rows[agent]]) for agent in rewards}

    @property
    def utilities(self) -> dict[str, float]:
        """Each group's, after the latest step."""
        return dict(zip(self._names, self._utilities.tolist(), strict=True))

    @property
    def totals(self) -> dict[str, float]:
        """The private rewards under each group, since the last reset."""
        return dict(zip(self._names, self._hierarchy.groups.total.tolist(), strict=True))


def _check_names(agents: Mapping[Any, int], groups: Mapping[str, Group]) -> None:
    if not agents:
        raise ValueError("A hierarchy needs at least one agent.")
    for name, group in groups.items():
        if name in agents:
            raise ValueError(f"{name!r} names both an agent and a group. Rename the group.")
        for member in group.members:
            if member not in agents and member not in groups:
                raise ValueError(f"{name!r} lists {member!r}, which is neither an agent nor a group.")


def _modify(hierarchy: Hierarchy, rewards: NDArray[np.float64], utilities: NDArray[np.float64]) -> None:
    """All report before any is paid, so that the agents' order makes no difference."""
    for agent in range(len(rewards)):
        report(hierarchy, agent, rewards[agent])
    for agent in range(len(rewards)):
        rewards[agent] = modified_reward(hierarchy, agent)
    for index, group in enumerate(hierarchy.groups):
        utilities[index] = utility(hierarchy, group)

"""Who plays, in which groups, and what they sense and do: all that is fixed about a game."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ogrefield_ai.groups.combining import COMBINING
from ogrefield_ai.groups.group import Group, agents_under
from ogrefield_ai.learner.senses import standing_names

MOST_KINDS = 8
MOST_RELATIONS = 3  # that an agent senses one by one. The worth of a gain takes in them all


class Role(NamedTuple):
    kind: int  # agents of one kind differ only in what they sense
    senses: int
    actions: int  # or the most rows of features


@dataclass(frozen=True)
class Layout:
    roles: Mapping[Any, Role]  # by agent
    groups: Mapping[str, Group]
    # These stay as they first were, whoever comes and goes, since the network's inputs follow them.
    measures: tuple[str, ...]
    senses: int
    actions: int
    features: int
    kinds: int
    relations: int

    @property
    def state_names(self) -> list[str]:
        senses = [f"sense {index}" for index in range(self.senses)]
        return senses + standing_names(self.measures, self.kinds, self.relations)


def make_roles(senses: Mapping[Hashable, int], actions: Mapping[Hashable, int]) -> dict[Any, Role]:
    """In a small cast each agent is a kind of its own. In a crowd, those of like sizes are one kind."""
    sizes = {agent: (senses[agent], actions[agent]) for agent in senses}
    marks: dict[Any, Any] = {
        agent: agent if len(sizes) <= MOST_KINDS else own for agent, own in sizes.items()
    }
    kinds = {mark: kind % MOST_KINDS for kind, mark in enumerate(dict.fromkeys(marks.values()))}
    return {agent: Role(kinds[marks[agent]], *own) for agent, own in sizes.items()}


def sensed_relations(groups: Mapping[str, Group]) -> int:
    counts: dict[Hashable, int] = {}
    for name, agents in agents_under(groups).items():
        for agent in agents if COMBINING[groups[name].combine].is_relation else ():
            counts[agent] = counts.get(agent, 0) + 1
    return min(max(counts.values(), default=0), MOST_RELATIONS)

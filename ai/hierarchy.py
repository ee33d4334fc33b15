"""A hierarchy of groups, flattened so that an agent reaches every group above it without walking a tree."""

from collections.abc import Mapping
from graphlib import TopologicalSorter
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ai.combining import Combine
from ai.compiled.records import Record, Rows


class GroupSpec(Protocol):
    @property
    def combine(self) -> str: ...
    @property
    def members(self) -> Mapping[str, float]: ...  # name -> affiliation
    @property
    def ratio(self) -> float: ...


class Group(Record):
    combine: int
    ratio: float
    agents: int  # under it, each counted once
    first_member: int
    end_member: int

    total: float  # this episode's rewards to the agents under it
    recent: float  # the sum of those agents' last reported rewards
    # Running sums over its members' scores, so that a wide group costs no more than a narrow one.
    score_sum: float
    score_squares: float
    lowest: float
    highest: float
    at_lowest: int


class Member(Record):
    weight: float  # its score is its total times this: one over its size if it is an `average`
    total: float


class Tie(Record):
    """Joins an agent to one group above it, however many paths lead there."""

    group: int
    affiliation: float  # the largest among those paths
    first_seat: int
    end_seat: int
    paid: float  # the group's part of `Agent.paid`


class Agent(Record):
    first_tie: int  # nearest group first
    end_tie: int
    last_reward: float
    paid: float  # its latest modified reward, kept for onlookers


class Hierarchy(NamedTuple):
    groups: Rows[Group]
    members: Rows[Member]
    ties: Rows[Tie]
    seats: NDArray[np.int64]  # for each tie, the members of its group that hold its agent
    agents: Rows[Agent]


class _Route(NamedTuple):
    """How the agents of one name reach a group."""

    height: int
    affiliation: float
    seats: list[tuple[int, int]]  # a member, and 1 if each next agent of the name has the next member


def build_hierarchy(counts: Mapping[str, int], groups: Mapping[str, GroupSpec]) -> Hierarchy:
    """Agents are numbered name by name, `counts[name]` of each; groups keep their order."""
    under = _agent_names_under(counts, groups)
    sizes = {name: sum(counts[agent] for agent in agents) for name, agents in under.items()}
    routes: dict[str, dict[int, _Route]] = {name: {} for name in counts}
    weights: list[float] = []
    bounds = [0]
    for index, group in enumerate(groups.values()):
        for member, affiliation in group.members.items():
            separate = member in counts and group.combine not in ("greater", "less")
            for name, height in under[member].items():
                known = routes[name].get(index, _Route(height, affiliation, []))
                known.seats.append((len(weights), int(separate)))
                routes[name][index] = _Route(
                    min(height, known.height), max(affiliation, known.affiliation), known.seats
                )
            averaged = member in groups and groups[member].combine == "average"
            weights += [1 / sizes[member] if averaged else 1.0] * (counts[member] if separate else 1)
        bounds.append(len(weights))
    group_rows = Group.rows(
        len(groups),
        combine=[Combine[group.combine.upper()] for group in groups.values()],
        ratio=[group.ratio for group in groups.values()],
        agents=[sizes[name] for name in groups],
        first_member=bounds[:-1],
        end_member=bounds[1:],
        at_lowest=np.diff(bounds),
    )
    return Hierarchy(group_rows, Member.rows(len(weights), weight=weights), *_tie_agents(counts, routes))


def tie_owners(hierarchy: Hierarchy) -> NDArray[np.int64]:
    """The agent of each tie."""
    agents = hierarchy.agents
    return np.repeat(np.arange(len(agents)), agents.end_tie - agents.first_tie)


def _agent_names_under(
    counts: Mapping[str, int], groups: Mapping[str, GroupSpec]
) -> dict[str, dict[str, int]]:
    """For each name, the agents' names under it, with the fewest links that lead down to each."""
    under = {name: {name: 0} for name in counts}
    for name in TopologicalSorter({name: group.members for name, group in groups.items()}).static_order():
        if name in groups:
            found = under[name] = {}
            for member in groups[name].members:
                for agent, height in under[member].items():
                    found[agent] = min(height + 1, found.get(agent, height + 1))
    return under


def _tie_agents(
    counts: Mapping[str, int], routes: Mapping[str, Mapping[int, _Route]]
) -> tuple[Rows[Tie], NDArray[np.int64], Rows[Agent]]:
    groups: list[int] = []
    affiliations: list[float] = []
    seat_counts: list[int] = []
    tie_counts: list[int] = []
    seats = []
    for name, count in counts.items():
        nearest_first = sorted(routes[name].items(), key=lambda item: item[1].height)
        groups += [group for group, _ in nearest_first] * count
        affiliations += [route.affiliation for _, route in nearest_first] * count
        seat_counts += [len(route.seats) for _, route in nearest_first] * count
        tie_counts += [len(nearest_first)] * count
        first, stride = (
            np.array([s for _, route in nearest_first for s in route.seats], np.int64).reshape(-1, 2).T
        )
        seats.append((first + stride * np.arange(count)[:, None]).ravel())
    seat_ends, tie_ends = np.cumsum(seat_counts), np.cumsum(tie_counts)
    ties = Tie.rows(
        len(groups),
        group=groups,
        affiliation=affiliations,
        first_seat=seat_ends - seat_counts,
        end_seat=seat_ends,
    )
    return (
        ties,
        np.concatenate(seats),
        Agent.rows(len(tie_counts), first_tie=tie_ends - tie_counts, end_tie=tie_ends),
    )

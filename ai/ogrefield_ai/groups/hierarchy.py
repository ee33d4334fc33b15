"""A hierarchy of groups, flattened so that an agent reaches every group above it without walking a tree."""

from collections.abc import Mapping
from graphlib import TopologicalSorter
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.groups.combining import Combine
from ogrefield_ai.groups.formula import Assembler, Machine


class GroupSpec(Protocol):
    @property
    def combine(self) -> str: ...
    @property
    def members(self) -> Mapping[str, float]: ...  # name -> affiliation
    @property
    def ratio(self) -> float: ...

    # A `formula` group also has a `program`: see ogrefield_ai.groups.formula.


class GroupRow(Record):
    combine: int
    ratio: float
    agents: int  # under it, each counted once
    weight: float  # it passes up its total times this: one over its size if it is an `average`
    team_weight: float  # of its agents' last rewards, in its utility: 0 unless it is a team
    first_member: int
    end_member: int
    first_step: int  # of its formula
    end_step: int

    total: float  # this episode's rewards to the agents under it
    recent: float  # the sum of those agents' last reported rewards
    # Running sums over its members' scores, so that a wide group costs no more than a narrow one.
    score_sum: float
    score_squares: float
    lowest: float
    highest: float
    at_lowest: int
    formula_now: float
    formula_best: float  # in this episode
    formula_grain: float  # the most that one more reward to any member would change it


class Member(Record):
    weight: float  # its score is its total times this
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
    quiet: bool  # nobody had a reward then, so every part of it is zero


class Tally(Record):
    rewarded: int  # agents whose last reward is not zero


class Hierarchy(NamedTuple):
    tally: Tally
    groups: Rows[GroupRow]
    members: Rows[Member]
    ties: Rows[Tie]
    seats: NDArray[np.int64]  # for each tie, the members of its group that hold its agent
    agents: Rows[Agent]  # then, in the same order, what each that can change groups would become
    formulas: Machine


class _Route(NamedTuple):
    """How the agents of one name reach a group."""

    height: int
    affiliation: float
    seats: list[tuple[int, int]]  # a member, and 1 if each next agent of the name has the next member


class _Self(NamedTuple):
    """The agents of one name, before or after they change groups."""

    name: str
    changed: bool


def build_hierarchy(
    counts: Mapping[str, int],
    groups: Mapping[str, GroupSpec],
    changes: Mapping[str, tuple[str, str]] | None = None,
) -> Hierarchy:
    """Agents are numbered name by name, `counts[name]` of each; groups keep their order.

    `changes` gives, for names that can change groups, the group that they leave and the one that they join.
    """
    links = _links(counts, groups, changes or {})
    under = _selves_under(links, groups)
    sizes = {name: sum(counts[one.name] for one in under[name] if not one.changed) for name in groups}
    group_weights = {name: 1 / sizes[name] if groups[name].combine == "average" else 1.0 for name in groups}
    selves = [_Self(name, False) for name in counts] + [_Self(name, True) for name in changes or ()]
    routes: dict[_Self, dict[int, _Route]] = {one: {} for one in selves}
    weights: list[float] = []
    bounds, steps, assembler = [0], [], Assembler()
    for index, (name, group) in enumerate(groups.items()):
        places = {}
        for member, (affiliation, direct) in links[name].items():
            places[member] = len(weights)
            separate = member in counts and group.combine not in ("greater", "less", "formula")
            for one, height in (direct or under[member]).items():
                known = routes[one].get(index, _Route(height, affiliation, []))
                known.seats.append((len(weights), int(separate)))
                routes[one][index] = _Route(
                    min(height, known.height), max(affiliation, known.affiliation), known.seats
                )
            weights += [group_weights.get(member, 1.0)] * (counts[member] if separate else 1)
        bounds.append(len(weights))
        steps.append(assembler.add(getattr(group, "program", ()), places.__getitem__))
    group_rows = GroupRow.rows(
        len(groups),
        combine=[Combine[group.combine.upper()] for group in groups.values()],
        ratio=[group.ratio for group in groups.values()],
        agents=list(sizes.values()),
        weight=list(group_weights.values()),
        team_weight=[
            group_weights[name] * (group.combine in ("sum", "average")) for name, group in groups.items()
        ],
        first_member=bounds[:-1],
        end_member=bounds[1:],
        first_step=[first for first, _ in steps],
        end_step=[end for _, end in steps],
        at_lowest=np.diff(bounds),
    )
    members = Member.rows(len(weights), weight=weights)
    return Hierarchy(Tally.one(), group_rows, members, *_tie_agents(counts, routes), assembler.machine())


# For each group, each member's affiliation and, if the member is agents, which selves of them it holds.
_Links = dict[str, dict[str, tuple[float, dict[_Self, int]]]]


def _links(
    counts: Mapping[str, int], groups: Mapping[str, GroupSpec], changes: Mapping[str, tuple[str, str]]
) -> _Links:
    links: _Links = {name: {} for name in groups}
    for name, group in groups.items():
        for member, affiliation in group.members.items():
            stays = member in changes and changes[member][0] != name
            selves = [_Self(member, False)] * (member in counts) + [_Self(member, True)] * stays
            links[name][member] = affiliation, dict.fromkeys(selves, 0)
    for member, (left, joined) in changes.items():
        links[joined][member] = groups[left].members[member], {_Self(member, True): 0}
    return links


def tie_owners(hierarchy: Hierarchy) -> NDArray[np.int64]:
    """The agent of each tie."""
    agents = hierarchy.agents
    return np.repeat(np.arange(len(agents)), agents.end_tie - agents.first_tie)


def _selves_under(links: _Links, groups: Mapping[str, GroupSpec]) -> dict[str, dict[_Self, int]]:
    """For each group, the agents under it, with the fewest links that lead down to each."""
    under: dict[str, dict[_Self, int]] = {}
    for name in TopologicalSorter(links).static_order():
        if name in groups:
            found = under[name] = {}
            for member, (_, direct) in links[name].items():
                for one, height in (direct or under[member]).items():
                    found[one] = min(height + 1, found.get(one, height + 1))
    return under


def _tie_agents(
    counts: Mapping[str, int], routes: Mapping[_Self, Mapping[int, _Route]]
) -> tuple[Rows[Tie], NDArray[np.int64], Rows[Agent]]:
    groups: list[int] = []
    affiliations: list[float] = []
    seat_counts: list[int] = []
    tie_counts: list[int] = []
    seats = []
    for one, own_routes in routes.items():
        count = counts[one.name]
        nearest_first = sorted(own_routes.items(), key=lambda item: item[1].height)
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

"""A hierarchy of groups, flattened so that an agent reaches every group above it without walking a tree."""

from collections.abc import Mapping, Sequence
from graphlib import TopologicalSorter
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.groups.arithmetic import Name, names_of
from ogrefield_ai.groups.combining import COMBINING, Combine, point_effects
from ogrefield_ai.groups.formula import Assembler, Machine
from ogrefield_ai.groups.shortfalls import derive_shortfall

PROGRESS, SECONDS = -1, -2  # where a formula finds the clock. Its other names are members' numbers


class GroupSpec(Protocol):
    @property
    def combine(self) -> str: ...
    @property
    def members(self) -> Mapping[str, float]: ...  # name -> affiliation
    @property
    def ratio(self) -> float: ...

    # It may name a `measure`. A `formula` group also has a `program`: see ogrefield_ai.groups.arithmetic.


class GroupRow(Record):
    recent: float  # the sum of its agents' last reported rewards
    team_weight: float  # of those, in its utility: 0 unless it is a team
    total: float  # of the first measure in this episode, over the agents under it
    # Running sums over its members' scores, so that a wide group costs no more than a narrow one.
    score_sum: float
    score_squares: float
    lowest: float  # the extremes are kept only for a relation
    highest: float
    at_lowest: int

    combine: int
    measure: int  # that its members' scores are in
    ratio: float
    agents: int  # under it, each counted once
    weight: float  # it passes up its total times this: one over its size if it is an `average`
    first_member: int
    end_member: int  # rows for the other measures that its formula names come after this
    is_team: bool
    is_relation: bool
    aim: bool  # a relation that has no best, and so is never met
    throughout: bool  # judged all through the episode, and not only at its end
    symmetric: bool
    per_member: bool  # each member has a shortfall of its own
    first_step: int  # of its formula
    end_step: int  # where its formula's shortfall begins
    end_shortfall: int
    point: float  # one point of shortfall, in its combining function's own terms
    coarse: float  # the most that one more point for a member usually does to the shortfall
    tolerance: float  # the shortfall that counts as met
    tolerance_share: float  # or this share of its members' scores together, where that is more
    samples: int  # so far in this episode, if it is judged throughout
    samples_met: int
    sampled_utility: float  # their sum


class Member(Record):
    weight: float  # its score is its total times this
    total: float
    measure: int
    before: float  # its total before the latest what-if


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


class Time(Record):
    progress: float  # through the episode, from 0 to 1
    seconds: float
    wanted: bool  # some formula reads it


class Hierarchy(NamedTuple):
    tally: Tally
    clock: Time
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
    measures: Sequence[str] = ("score",),
) -> Hierarchy:
    """Agents are numbered name by name, `counts[name]` of each; groups keep their order.

    `changes` gives, for names that can change groups, the group that they leave and the one that they join.
    `measures` names the running totals that an agent has. Private rewards add to the first.
    """
    links = _links(counts, groups, changes or {})
    under = _selves_under(links, groups)
    sizes = {name: sum(counts[one.name] for one in under[name] if not one.changed) for name in groups}
    group_weights = {
        name: 1 / sizes[name] if COMBINING[groups[name].combine].mean else 1.0 for name in groups
    }
    selves = [_Self(name, False) for name in counts] + [_Self(name, True) for name in changes or ()]
    routes: dict[_Self, dict[int, _Route]] = {one: {} for one in selves}
    weights: list[float] = []
    measured: list[int] = []
    rows, assembler = [], Assembler()
    for index, (name, group) in enumerate(groups.items()):
        entry, own = COMBINING[group.combine], getattr(group, "measure", measures[0])
        first = end = len(weights)
        places: dict[Name, int] = {"progress": PROGRESS, "seconds": SECONDS}
        picked = [each for each in names_of(getattr(group, "program", ())) if isinstance(each, tuple)]
        for member, measure in dict.fromkeys([(member, own) for member in links[name]] + picked):
            affiliation, direct = links[name][member]
            places[member, measure] = len(weights)
            separate = member in counts and not entry.totals
            for one, height in (direct or under[member]).items():
                known = routes[one].get(index, _Route(height, affiliation, []))
                known.seats.append((len(weights), int(separate)))
                routes[one][index] = _Route(
                    min(height, known.height), max(affiliation, known.affiliation), known.seats
                )
            weights += [group_weights.get(member, 1.0)] * (counts[member] if separate else 1)
            measured += [measures.index(measure)] * (len(weights) - len(measured))
            if measure == own:
                places[member], end = places[member, measure], len(weights)
        row = {"first_member": first, "end_member": end, "at_lowest": end - first, "agents": sizes[name]}
        row |= {"measure": measures.index(own)}
        weighing = {"weight": group_weights[name], "team_weight": group_weights[name] * entry.is_team}
        rows.append(row | weighing | _wish(group, end - first, assembler, places))
    group_rows = GroupRow.rows(
        len(rows), **{key: [row[key] for row in rows] for key in rows[0]} if rows else {}
    )
    members = Member.rows(len(weights), weight=weights, measure=measured)
    ties = _tie_agents(counts, routes)
    return Hierarchy(
        Tally.one(),
        Time.one(wanted=group_rows.throughout.any()),
        group_rows,
        members,
        *ties,
        assembler.machine(),
    )


def _wish(group: GroupSpec, members: int, assembler: Assembler, places: Mapping[Name, int]) -> dict[str, Any]:
    """The fields of a group's row that say what it wants."""
    entry, formula = COMBINING[group.combine], getattr(group, "program", ())
    derived = derive_shortfall(formula, group.members) if formula else None
    first_step, end_step = assembler.add(formula, places.__getitem__)
    finest, coarsest = point_effects(entry, members, group.ratio)
    return {
        "combine": Combine[group.combine.upper()],
        "ratio": group.ratio,
        "is_team": entry.is_team,
        "is_relation": entry.is_relation,
        "aim": (derived or entry).aim,
        "throughout": bool(derived and derived.throughout),
        "symmetric": entry.symmetric,
        "per_member": entry.per_member,
        "first_step": first_step,
        "end_step": end_step,
        "end_shortfall": assembler.add(derived.program if derived else (), places.__getitem__)[1],
        "point": finest,
        "coarse": derived.coarse if derived else coarsest / finest,
        "tolerance": derived.tolerance if derived else entry.tolerance[members > 2],
        "tolerance_share": entry.tolerance_share,
    }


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

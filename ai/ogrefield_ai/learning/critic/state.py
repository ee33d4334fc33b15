"""What the critic keeps track of, and how that is laid out for a hierarchy."""

import os
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.records import Record, Rows, block
from ogrefield_ai.groups.hierarchy import Hierarchy, tie_owners
from ogrefield_ai.learning.critic.network import MOST_INPUTS, CriticWeights, Gradient

NONE = -1
MOST_SLOTS = 6  # members that a relation's network is told of one by one
MOST_ALIKE_SLOTS = 4  # where their order makes no difference. More are only summed up
MOST_WATCHED = 6  # agents of one member, whose waits are looked at
AGENTS_TO_A_UNIT = 9
LEAST_MOMENTS, MOMENTS_FOR_A_RELATION = 4096, 8


def T(name: str, value: float) -> float:
    return float(os.environ.get(name, value))


class Relation(Record):
    """Amounts are in points of shortfall, and prices in rewards."""

    group: int
    slots: int
    unit: float  # the shortfall that the network counts as one: more, between crowds
    fine: float  # for each point of shortfall at the end, within the tolerance
    rent: float  # for each point of shortfall, in each step before the end
    slack: float  # that the affiliations forgive any member

    member: int  # whose shortfall is followed in this episode, where each has its own
    latest: int  # its latest moment in the log, or NONE
    noted_at: float
    charged_at: float
    rate: float  # of cost in each step, since then
    cost: float  # since its latest moment
    trust: float  # likewise


class Moment(Record):
    inputs: NDArray[np.float32] = block(np.float32, MOST_INPUTS)
    count: int  # of those
    shortfall: float
    earlier: int  # the same relation's moment before, or NONE
    cost: float  # between that one and this
    carry: float  # λ, likewise
    trust: float  # how much that one may learn from this: little, across a slip


class CriticState(Record):
    learning: bool
    foresight: bool  # it is told the time, and how soon each agent could next gain
    episodes: int  # over which the learning rate falls
    rate: float
    length: float  # of an episode, in steps
    now: float
    left: float
    sample_at: float
    moments: int
    t: NDArray[np.float64] = block(np.float64, 12)


class Critic(NamedTuple):
    state: CriticState
    weights: Rows[CriticWeights]  # for each relation
    relations: Rows[Relation]
    relation_of: NDArray[np.int64]  # for each group, or NONE
    slack: NDArray[np.float64]  # for each member: the lead that its affiliation forgives it
    watched: NDArray[np.int64]  # [relation, slot]: agents under that member, then NONE
    ready_at: NDArray[np.float64]  # for each agent, the soonest that it could next gain
    log: Rows[Moment]  # the last is for what-ifs
    gradient: Gradient


def make_critic(hierarchy: Hierarchy, weights: Rows[CriticWeights], state: CriticState) -> Critic:
    """With no weights, it follows no relation."""
    groups, ties = hierarchy.groups, hierarchy.ties
    indices = np.flatnonzero(groups.is_relation)[: len(weights)]
    relation_of = np.full(len(groups), NONE)
    relation_of[indices] = range(len(indices))
    members = groups.end_member - groups.first_member
    rows = np.diff(groups.first_member, append=len(hierarchy.members))
    slots = np.where(groups.symmetric, members * (members <= MOST_ALIKE_SLOTS), np.minimum(rows, MOST_SLOTS))

    owners, cares = tie_owners(hierarchy), groups.is_relation[ties.group] & (ties.affiliation > 0)
    busiest, keenest = np.ones((2, len(groups)))  # the most relations that one of its agents has to keep
    np.maximum.at(busiest, ties.group, np.bincount(owners, cares)[owners])
    np.maximum.at(keenest, ties.group, ties.affiliation)
    slack = np.zeros(len(hierarchy.members))
    slack[hierarchy.seats[ties.first_seat[cares]]] = np.maximum(
        1 / np.maximum(ties.affiliation[cares], 1e-9) - 1, 0
    )
    lone_pair = (members == 2) & (busiest == 1)
    relations = Relation.rows(
        len(indices),
        group=indices,
        slots=slots[indices],
        slack=[slack[group.first_member : group.end_member].max() for group in groups[indices]],
        unit=np.maximum(groups.agents / members / AGENTS_TO_A_UNIT, 1)[indices],
        fine=np.where(lone_pair | (keenest > 1), T("FINE", 2.5), T("FINE2", 0))[indices],
        rent=(np.where(lone_pair | (keenest > 1), 1, T("EASE", 0.2)) / (3 + 40 / keenest))[indices],
    )
    state.t[:11] = [
        T("K", 30),
        T("LR", 0.007),
        T("TAU", 20),
        T("REL", 0.1),
        T("BATCH", 16),
        T("STEEP", 4),
        T("SAMPLE", 0.1),
        T("CUT", 3),
        T("TIME", 0.5),
        T("FLOOR", 0.02),
        T("NORM", 1),
    ]
    log = Moment.rows(LEAST_MOMENTS + MOMENTS_FOR_A_RELATION * len(indices) if len(indices) else 1)
    watched, ready_at = _watched_agents(hierarchy, relations, relation_of), np.zeros(len(hierarchy.agents))
    return Critic(state, weights, relations, relation_of, slack, watched, ready_at, log, Gradient.one())


def _watched_agents(
    hierarchy: Hierarchy, relations: Rows[Relation], relation_of: NDArray[np.int64]
) -> NDArray[np.int64]:
    ties = hierarchy.ties
    seat_ties = np.repeat(np.arange(len(ties)), ties.end_seat - ties.first_seat)
    order = np.argsort(hierarchy.seats, kind="stable")
    members, seat_ties = hierarchy.seats[order], seat_ties[order]
    rank = np.arange(len(members)) - np.searchsorted(members, members)
    relation = relation_of[ties.group[seat_ties]]
    slot = members - hierarchy.groups.first_member[ties.group[seat_ties]]
    kept = (relation != NONE) & (slot < MOST_SLOTS) & (rank < MOST_WATCHED)
    watched = np.full((len(relations), MOST_SLOTS, MOST_WATCHED), NONE)
    watched[relation[kept], slot[kept], rank[kept]] = tie_owners(hierarchy)[seat_ties[kept]]
    return watched

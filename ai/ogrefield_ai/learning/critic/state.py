"""What the critic keeps track of, and how that is laid out for a hierarchy."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.records import Record, Rows, block
from ogrefield_ai.groups.hierarchy import Hierarchy, tie_owners
from ogrefield_ai.learning.critic.costs import Prices, set_prices
from ogrefield_ai.learning.critic.network import MOST_INPUTS, CriticWeights, Gradient

NONE = -1
MOST_SLOTS = 6
MOST_ALIKE_SLOTS = 4  # where their order makes no difference. Of more, it is told only the shortfall
MOST_WATCHED = 6  # agents of one member, whose waits are looked at
LEAST_MOMENTS, MOMENTS_FOR_A_RELATION = 4096, 8


class Relation(Record):
    group: int
    slots: int  # members that its network is told of one by one

    # In this episode:
    member: int  # whose shortfall is followed, where each has its own
    gained: float  # by its learners, slips aside
    forgone: float  # the cost of each point fewer than in their best episode
    notes: int
    latest: int  # its latest moment in the log, or NONE
    noted_at: float
    # Since then:
    rate: float  # of cost, in each step
    cost: float  # besides that
    trust: float


class Moment(Record):
    inputs: NDArray[np.float32] = block(np.float32, MOST_INPUTS)
    count: int  # of those
    shortfall: float
    excess: float  # over what is allowed, in units
    ending: bool  # it is only supposed, as if the episode ended now. Its cost is then the final one
    earlier: int  # the same relation's moment before, or NONE
    cost: float  # between that one and this
    carry: float  # λ, likewise
    trust: float  # how much that one may learn from this: little, across a slip


class Answer(Record):
    """To the latest question about one agent's measures."""

    judge: int  # or NONE
    first_tie: int  # which differs once the agent has changed groups
    measure: int
    amount: float
    worth: float
    asked_at: float
    changes: int  # by then


class CriticState(Record):
    learning: bool
    foresight: bool  # it is told the time, and how soon each agent could next gain
    episodes: int  # over which the learning rate falls
    rate: float
    explored: bool  # the caller sets it if this episode had random actions, and so is no test of the advice
    heed: float  # the share of each worth that agents are told of
    # Times are in steps: an agent takes about one action in each.
    length: float  # of an episode
    now: float
    left: float
    sample_at: float
    moments: int
    changes: int  # in this episode


class Critic(NamedTuple):
    state: CriticState
    weights: Rows[CriticWeights]  # for each relation
    relations: Rows[Relation]
    prices: Rows[Prices]
    relation_of: NDArray[np.int64]  # for each group, or NONE
    slack: NDArray[np.float64]  # for each member: the lead that its affiliation forgives it
    watched: NDArray[np.int64]  # [relation, slot]: agents under that member, then NONE
    ready_at: NDArray[np.float64]  # for each agent, the soonest that it could next gain
    answers: Rows[Answer]  # for each agent
    worths: NDArray[np.float64]  # for each tie, in its agent's answer
    log: Rows[Moment]  # the last is for what-ifs
    gradient: Gradient


def make_critic(hierarchy: Hierarchy, weights: Rows[CriticWeights], state: CriticState) -> Critic:
    """With no weights, it follows no relation."""
    groups = hierarchy.groups
    indices = np.flatnonzero(groups.is_relation)[: len(weights)]
    relation_of = np.full(len(groups), NONE)
    relation_of[indices] = range(len(indices))
    members = groups.end_member - groups.first_member
    rows = np.diff(groups.first_member, append=len(hierarchy.members))
    slots = np.where(groups.symmetric, members * (members <= MOST_ALIKE_SLOTS), np.minimum(rows, MOST_SLOTS))
    relations = Relation.rows(len(indices), group=indices, slots=slots[indices])
    prices, slack = set_prices(hierarchy, indices)
    log = Moment.rows(LEAST_MOMENTS + MOMENTS_FOR_A_RELATION * len(indices) if len(indices) else 1)
    watched, ready_at = _watched_agents(hierarchy, relations, relation_of), np.zeros(len(hierarchy.agents))
    answers, worths = Answer.rows(len(hierarchy.agents), judge=NONE), np.zeros(len(hierarchy.ties))
    return Critic(
        *(state, weights, relations, prices, relation_of, slack),
        *(watched, ready_at, answers, worths, log, Gradient.one()),
    )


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

"""What each agent has at stake in its groups: a price for every tie, paid for anyone's change."""

import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.groups.hierarchy import GroupRow, Hierarchy, Member, Tie
from ogrefield_ai.groups.utilities import restore, shortfall, suppose, ties_of, tolerance_of

SCORE = 0  # the measure that private rewards add to
# Prices are in points of the agent's own score.
RELATION_PRICE = 4.0  # of a point of shortfall: well above any gain that would add one
SMALL_GROUP = 6  # agents. In a larger group others' doings count for less, or they would drown out its own


class Stake(Record):
    """One tie's."""

    price: float
    others_share: float
    measures: int  # a bit for each that the group reads
    paid_up_to: float  # the group's standing when the agent was last paid
    latest: float  # its part of that payment


class Stakes(NamedTuple):
    ledger: Hierarchy  # the game's, but with totals of its own
    ties: Rows[Stake]
    own_prices: NDArray[np.float64]  # of an agent's own score, apart from its teams


def make_stakes(hierarchy: Hierarchy, under: Sequence[frozenset[Hashable]]) -> Stakes:
    """`under` has the names of the agents under each group."""
    groups, members = GroupRow.rows(len(hierarchy.groups)), Member.rows(len(hierarchy.members))
    groups[:], members[:] = hierarchy.groups, hierarchy.members
    crowding = np.minimum(SMALL_GROUP / np.maximum(groups.agents, 1), 1.0)
    starts, tied = groups.first_member, hierarchy.ties.group
    measures = np.bitwise_or.reduceat(1 << members.measure, starts) if len(starts) else starts
    ties = Stake.rows(len(tied), others_share=crowding[tied], measures=measures[tied])
    own_prices = np.zeros(len(hierarchy.agents))
    for index, agent in enumerate(hierarchy.agents):
        own = [hierarchy.ties[tie] for tie in ties_of(hierarchy, index)]
        own_prices[index], ties.price[agent.first_tie : agent.end_tie] = _prices(hierarchy, own, under)
    return Stakes(hierarchy._replace(groups=groups, members=members), ties, own_prices)


def _prices(
    hierarchy: Hierarchy, ties: list[Tie], under: Sequence[frozenset[Hashable]]
) -> tuple[float, list[float]]:
    """Of one agent's own score, and of its ties. Its own point pays 1, before any relation but a contest.

    A team, or a contest of scores, takes the place of the teams and agents inside it, as far as the
    affiliation goes. Otherwise it would pay to rob a mate, or to lose a richer game.
    """
    rows = hierarchy.groups
    covering = rows.is_team | (rows.per_member & (rows.measure == SCORE))
    outer = [tie for tie in ties if covering[tie.group]]

    def left_for(entries: frozenset[Hashable]) -> float:
        return math.prod(1 - min(tie.affiliation, 1.0) for tie in outer if entries < under[tie.group])

    own = whole = left_for(frozenset())
    prices, scaled = [], []
    for tie in ties:
        group, member = hierarchy.groups[tie.group], hierarchy.members[hierarchy.seats[tie.first_seat]]
        scaled.append(group.is_team or group.per_member)
        if scaled[-1]:
            weight = tie.affiliation * (left_for(under[tie.group]) if group.is_team else 1.0)
            whole += weight
            prices.append(weight / member.weight)
        else:
            prices.append(tie.affiliation * RELATION_PRICE * group.is_relation)
    return own / whole, [
        price / whole if scales else price for price, scales in zip(prices, scaled, strict=True)
    ]


@rare_kernel
def standing(ledger: Hierarchy, tie: Tie) -> float:
    """In points, and the more the better: a team's total, or minus what a relation falls short by."""
    group = ledger.groups[tie.group]
    if not group.is_relation:
        return group.score_sum
    points = shortfall(ledger, group, ledger.seats[tie.first_seat])
    return -points if group.aim else -max(points - tolerance_of(group), 0.0)


@kernel
def settle_ties(stakes: Stakes, who: int, scale: float, in_full: bool) -> float:
    """What its groups owe an agent since it was last paid, times `scale`. `in_full` is for its own doing."""
    reward = 0.0
    for index in ties_of(stakes.ledger, who):
        stake, now = stakes.ties[index], standing(stakes.ledger, stakes.ledger.ties[index])
        stake.latest = (
            scale * stake.price * (now - stake.paid_up_to) * (1.0 if in_full else stake.others_share)
        )
        stake.paid_up_to = now
        reward += stake.latest
    return reward


@rare_kernel
def worth_to(stakes: Stakes, judge: int, who: int, measure: int, amount: float) -> float:
    """What the judge would be paid for making this change in an agent's measure."""
    ledger = stakes.ledger
    worth = stakes.own_prices[judge] * amount * (judge == who and measure == SCORE)
    for own in ties_of(ledger, judge):
        if stakes.ties[own].price == 0 or not stakes.ties[own].measures >> measure & 1:
            continue
        for index in ties_of(ledger, who):
            tie = ledger.ties[index]
            if tie.group == ledger.ties[own].group:
                before = standing(ledger, ledger.ties[own])
                saved = suppose(ledger, tie, measure, amount)
                worth += stakes.ties[own].price * (standing(ledger, ledger.ties[own]) - before)
                restore(ledger, tie, measure, amount, saved)
    return worth

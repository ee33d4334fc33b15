"""Credit that needs no tuning: an agent answers only for the harm that its own reward does to a relation.

A relation is harmed when its utility falls, by more than the other members' next rewards are set to mend.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.groups.combining import Combine
from ogrefield_ai.groups.hierarchy import GroupRow, Hierarchy, Tie, tie_owners
from ogrefield_ai.groups.utilities import ROUNDING, restore, shortfall, suppose, ties_of, utility_to

BLAME = 2.0  # for any harm to a relation: enough to turn a reward of 1 into a loss
MOST_BLAME = 3.0
# Many members can't all be level at once, so the more a group has, the more of these it is forgiven.
SLACK_AMONG_MANY = 1.4
SHARE_AMONG_MANY = 0.002  # of its members' scores together
LEEWAY_AMONG_MANY = 1.0


class Stake(Record):
    """What one tie asks of its agent. Amounts are in the members' own scores."""

    share: float  # of each reward's worth that comes through this group, if it is a team
    slack: float  # the shortfall that is always forgiven
    growth: float  # and this share of the members' scores together
    mend: float  # the shortfall that the other members' next rewards would mend
    leeway: float  # more that they could mend, if there is time
    patience: float  # how soon those must be due
    due: bool  # whether this agent's own next reward is due that soon
    harm: float  # that this agent's next reward would do, when `effects` last looked


class Ledger(NamedTuple):
    hierarchy: Hierarchy
    stakes: Rows[Stake]  # for each tie
    agents_due: NDArray[np.int64]  # for each member
    members_due: NDArray[np.int64]  # for each group


def make_ledger(hierarchy: Hierarchy, patience: float, least_patience: float) -> Ledger:
    """An affiliation below 1 buys slack, and one above 1 shortens the patience. None forbids all reward."""
    groups, ties = hierarchy.groups, hierarchy.ties
    many = np.maximum(1 - 2 / (groups.end_member - groups.first_member), 0)[
        ties.group
    ]  # 0 for two, then up to 1
    keenest = np.ones(len(groups))
    np.maximum.at(keenest, ties.group, ties.affiliation)
    with np.errstate(divide="ignore", over="ignore"):
        looseness = np.maximum(1 / ties.affiliation - 1, 0)
    owners = tie_owners(hierarchy)
    relations = np.bincount(owners, groups.is_relation[ties.group])[owners]
    mend = np.array([_mend(hierarchy, group) for group in groups])[ties.group]
    stakes = Stake.rows(
        len(ties),
        share=_team_shares(hierarchy),
        slack=looseness + SLACK_AMONG_MANY * many,
        growth=SHARE_AMONG_MANY * many,
        mend=mend,
        # An agent under several relations would otherwise nearly always be held up by one of them.
        leeway=mend
        * np.maximum(LEEWAY_AMONG_MANY * many, np.minimum(relations - 1, 2))
        / np.maximum(ties.affiliation, 1),
        patience=least_patience + patience / keenest[ties.group],
    )
    return Ledger(
        hierarchy, stakes, np.zeros(len(hierarchy.members), np.int64), np.zeros(len(groups), np.int64)
    )


def _mend(hierarchy: Hierarchy, group: GroupRow) -> float:
    weights = hierarchy.members.weight[group.first_member : group.end_member]
    if group.combine == Combine.FORMULA:
        return 1.0
    if group.combine == Combine.GREATER:
        return weights[0]
    return group.ratio * weights[1] if group.combine == Combine.LESS else weights.max()


def _team_shares(hierarchy: Hierarchy) -> NDArray[np.float64]:
    """A reward adds 1 to a sum and 1/n to an average. With the agent's own 1, those are scaled to make 1."""
    groups, ties, owners = hierarchy.groups, hierarchy.ties, tie_owners(hierarchy)
    terms = ties.affiliation * groups.team_weight[ties.group]
    return terms / (1 + np.bincount(owners, terms)[owners])


@rare_kernel
def clear_ledger(ledger: Ledger) -> None:
    ledger.agents_due[:] = 0
    ledger.members_due[:] = 0
    for stake in ledger.stakes:
        stake.due = False


@kernel
def expect(ledger: Ledger, agent: int, wait: float) -> None:
    """Notes how long until the agent's next reward: infinite, if it will come too late to count."""
    for index in ties_of(ledger.hierarchy, agent):
        stake = ledger.stakes[index]
        if stake.due != (wait <= stake.patience):
            stake.due = not stake.due
            _count_due(ledger, ledger.hierarchy.ties[index], 1 if stake.due else -1)


@kernel
def _count_due(ledger: Ledger, tie: Tie, change: int) -> None:
    for seat in range(tie.first_seat, tie.end_seat):
        member = ledger.hierarchy.seats[seat]
        ledger.agents_due[member] += change
        if ledger.agents_due[member] == max(change, 0):  # its first, or its last
            ledger.members_due[tie.group] += change


@kernel
def _others_due(ledger: Ledger, tie: Tie) -> float:
    """The share of the group's other members that have a reward due."""
    group = ledger.hierarchy.groups[tie.group]
    due, others = ledger.members_due[tie.group], group.end_member - group.first_member
    for seat in range(tie.first_seat, tie.end_seat):
        due -= ledger.agents_due[ledger.hierarchy.seats[seat]] > 0
        others -= 1
    return due / max(others, 1)


@kernel
def _in_scores(combine: int, utility: float) -> float:
    """Two members' deviation is half their gap."""
    return 2 * utility if combine == Combine.BALANCE else utility


@kernel
def _change(hierarchy: Hierarchy, tie: Tie, amount: float) -> tuple[float, float]:
    """What a relation would gain if the tie's agent collected `amount` more, and the shortfall then."""
    group, member = hierarchy.groups[tie.group], hierarchy.seats[tie.first_seat]
    before, short_before = utility_to(hierarchy, group, member), shortfall(hierarchy, group, member)
    saved = suppose(hierarchy, tie, 0, amount)
    after, short = utility_to(hierarchy, group, member), shortfall(hierarchy, group, member)
    restore(hierarchy, tie, 0, amount, saved)
    if group.combine == Combine.FORMULA:
        return (short_before - short) / group.coarse, short / group.coarse
    return _in_scores(group.combine, after - before), short * group.point


@kernel
def effect(ledger: Ledger, index: int, spare: float) -> tuple[float, float]:
    """What one more reward for a tie's agent would do to its group: the harm beyond excuse, and the help."""
    tie, stake = ledger.hierarchy.ties[index], ledger.stakes[index]
    group = ledger.hierarchy.groups[tie.group]
    if not group.is_relation or stake.slack == math.inf:
        return 0.0, 0.0
    gain, short = _change(ledger.hierarchy, tie, 1.0)
    excused = stake.slack + stake.growth * group.score_sum
    excused += (stake.mend + min(stake.leeway, stake.mend * spare)) * _others_due(ledger, tie)
    harmed = (gain < -ROUNDING) & (short - excused > ROUNDING)
    return (short - excused) * harmed, max(gain, 0.0)


@kernel
def effects(ledger: Ledger, agent: int, spare: float) -> tuple[float, float]:
    """The harm and the help, over all the groups above an agent.

    `spare` is how many rewards after their next the others are sure to have time for.
    """
    harm = helps = 0.0
    for index in ties_of(ledger.hierarchy, agent):
        ledger.stakes[index].harm, tie_help = effect(ledger, index, spare)
        harm += ledger.stakes[index].harm
        helps += tie_help
    return harm, helps


@rare_kernel
def pay(ledger: Ledger, agent: int, harm: float, from_mate: bool) -> float:
    """The modified reward for a private reward that did the harm which `effects` foresaw.

    It is worth 1 in all, part of that through the agent's teams, unless a team-mate would have had it anyway.
    """
    hierarchy, blame = ledger.hierarchy, min(BLAME + harm, MOST_BLAME)
    reward = 1.0
    for index in ties_of(hierarchy, agent):
        tie, stake = hierarchy.ties[index], ledger.stakes[index]
        tie.paid = -blame * stake.harm / harm if stake.harm > 0 else stake.share * (not from_mate)
        reward += tie.paid - stake.share
    hierarchy.agents[agent].paid = reward
    return reward


@kernel
def _gain_to(hierarchy: Hierarchy, tie: Tie, affiliation: float, amount: float) -> float:
    """What a change in the tie's agent's reward does to its group: -1 to 1, less for a low affiliation."""
    group = hierarchy.groups[tie.group]
    if not group.is_relation:
        return 0.0
    change = _change(hierarchy, tie, amount)[0]
    return min(affiliation, 1.0) * min(max(change, -1.0), 1.0)


@rare_kernel
def relations_gain(hierarchy: Hierarchy, agent: int, other: int, amount: float) -> float:
    """What an agent's relations would gain if another agent, or itself, had collected `amount` more."""
    gain = 0.0
    for index in ties_of(hierarchy, agent):
        own = hierarchy.ties[index]
        for other_index in ties_of(hierarchy, other):
            if hierarchy.ties[other_index].group == own.group:
                gain += _gain_to(hierarchy, hierarchy.ties[other_index], own.affiliation, amount)
    return gain

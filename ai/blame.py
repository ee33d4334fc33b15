"""Credit that needs no tuning: an agent answers only for the harm that its own reward does to a relation.

A relation is harmed when its utility falls, by more than the other members' next rewards are set to mend.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.combining import Combine, is_relation
from ai.compiled.kernels import kernel, rare_kernel
from ai.compiled.records import Record, Rows
from ai.hierarchy import Hierarchy, Tie
from ai.utilities import clear_totals, ties_of, utility, utility_if

SLACK_AMONG_MANY = 0.5  # many members can't all be level at once, so a large group is forgiven this much
ROUNDING = 1e-4


class Stake(Record):
    """What one tie asks of its agent. Amounts are in the members' own scores."""

    slack: float  # the shortfall that is always forgiven
    mend: float  # the shortfall that the other members' next rewards would mend
    patience: float  # how soon those must be due
    due: bool  # whether this agent's own next reward is due that soon


class Ledger(NamedTuple):
    totals: Hierarchy  # its own copy, which may count rewards that are certain but not yet paid
    stakes: Rows[Stake]  # for each tie
    agents_due: NDArray[np.int64]  # for each member
    members_due: NDArray[np.int64]  # for each group


def make_ledger(totals: Hierarchy, patience: float, least_patience: float) -> Ledger:
    """An affiliation below 1 buys slack, and one above 1 shortens the patience. Neither can forbid all reward."""
    groups, ties, weights = totals.groups, totals.ties, totals.members.weight
    members = groups.end_member - groups.first_member
    keenest = np.ones(len(groups))
    np.maximum.at(keenest, ties.group, ties.affiliation)

    first, combine, ratio = (
        groups.first_member[ties.group],
        groups.combine[ties.group],
        groups.ratio[ties.group],
    )
    mend = np.maximum.reduceat(weights, groups.first_member)[ties.group] if len(groups) else np.zeros(0)
    second = groups.end_member[ties.group] - 1
    mend = np.select(
        [combine == Combine.GREATER, combine == Combine.LESS], [weights[first], ratio * weights[second]], mend
    )
    with np.errstate(divide="ignore"):
        slack = np.maximum(1 / ties.affiliation - 1, 0) + SLACK_AMONG_MANY * (1 - 2 / members[ties.group])
    stakes = Stake.rows(
        len(ties), slack=slack, mend=mend, patience=least_patience + patience / keenest[ties.group]
    )
    return Ledger(totals, stakes, np.zeros(len(weights), np.int64), np.zeros(len(groups), np.int64))


@rare_kernel
def clear_ledger(ledger: Ledger) -> None:
    clear_totals(ledger.totals)
    ledger.agents_due[:] = 0
    ledger.members_due[:] = 0
    for stake in ledger.stakes:
        stake.due = False


@kernel
def expect(ledger: Ledger, agent: int, wait: float) -> None:
    """Notes how long until the agent's next reward: infinite, if it will come too late to count."""
    for index in ties_of(ledger.totals, agent):
        stake = ledger.stakes[index]
        if stake.due != (wait <= stake.patience):
            stake.due = not stake.due
            _count_due(ledger, ledger.totals.ties[index], 1 if stake.due else -1)


@kernel
def _count_due(ledger: Ledger, tie: Tie, change: int) -> None:
    for seat in range(tie.first_seat, tie.end_seat):
        member = ledger.totals.seats[seat]
        was_due = ledger.agents_due[member] > 0
        ledger.agents_due[member] += change
        ledger.members_due[tie.group] += (ledger.agents_due[member] > 0) - was_due


@kernel
def _others_due(ledger: Ledger, tie: Tie) -> float:
    """The share of the group's other members that have a reward due."""
    group = ledger.totals.groups[tie.group]
    due, others = ledger.members_due[tie.group], group.end_member - group.first_member
    for seat in range(tie.first_seat, tie.end_seat):
        due -= ledger.agents_due[ledger.totals.seats[seat]] > 0
        others -= 1
    return due / max(others, 1)


@kernel
def shortfall(combine: int, utility: float) -> float:
    """A relation's utility in the members' own scores: two members' deviation is half their gap."""
    return -2 * utility if combine == Combine.BALANCE else -utility


@kernel
def effect(ledger: Ledger, index: int) -> tuple[float, float]:
    """What one more reward for a tie's agent would do to its group: the harm beyond excuse, and the help."""
    tie, stake = ledger.totals.ties[index], ledger.stakes[index]
    group = ledger.totals.groups[tie.group]
    if not is_relation(group.combine) or stake.slack == math.inf:
        return 0.0, 0.0
    before = shortfall(group.combine, utility(ledger.totals, group))
    after = shortfall(group.combine, utility_if(ledger.totals, tie, 1.0))
    excess = after - stake.slack - stake.mend * _others_due(ledger, tie)
    harmed = (after > before + ROUNDING) & (excess > ROUNDING)
    return (excess if harmed else 0.0), max(before - after, 0.0)


@kernel
def effects(ledger: Ledger, agent: int) -> tuple[float, float]:
    """The harm and the help, over all the groups above an agent."""
    harm = helps = 0.0
    for index in ties_of(ledger.totals, agent):
        tie_harm, tie_help = effect(ledger, index)
        harm += tie_harm
        helps += tie_help
    return harm, helps


@rare_kernel
def setback_worth(ledger: Ledger, agent: int, other: int) -> float:
    """What the agent's relations would gain if another agent had one reward fewer. Each counts for 1 at most."""
    totals, worth = ledger.totals, 0.0
    for index in ties_of(totals, agent):
        own = totals.ties[index]
        group = totals.groups[own.group]
        for other_index in ties_of(totals, other):
            if totals.ties[other_index].group == own.group and is_relation(group.combine):
                change = utility(totals, group) - utility_if(totals, totals.ties[other_index], -1.0)
                worth += min(own.affiliation, 1.0) * min(max(shortfall(group.combine, change), -1.0), 1.0)
    return worth

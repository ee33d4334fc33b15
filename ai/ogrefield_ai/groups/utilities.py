"""A hierarchy's totals through an episode, and the shortfalls, utilities and modified rewards they give."""

import math
from typing import NamedTuple

from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.groups.arithmetic import Operation
from ogrefield_ai.groups.combining import ROUNDING, Scores
from ogrefield_ai.groups.dispatch import table_shortfall, table_utility
from ogrefield_ai.groups.formula import run
from ogrefield_ai.groups.hierarchy import PROGRESS, GroupRow, Hierarchy, Tie


class Saved(NamedTuple):
    """A group's running sums before a what-if."""

    total: float
    score_sum: float
    score_squares: float
    lowest: float
    highest: float
    at_lowest: int


@rare_kernel
def clear_totals(hierarchy: Hierarchy) -> None:
    for group in hierarchy.groups:
        group.total = group.recent = group.score_sum = group.score_squares = group.lowest = group.highest = (
            0.0
        )
        group.at_lowest = group.end_member - group.first_member
        group.samples, group.samples_met, group.sampled_utility = 0, 0, 0.0
    for member in hierarchy.members:
        member.total = 0.0
    hierarchy.tally.rewarded = 0
    for agent in hierarchy.agents:
        agent.last_reward = 0.0
    set_clock(hierarchy, 0.0, 0.0)


@kernel
def set_clock(hierarchy: Hierarchy, progress: float, seconds: float) -> None:
    hierarchy.clock.progress, hierarchy.clock.seconds = progress, seconds


@kernel
def ties_of(hierarchy: Hierarchy, agent: int) -> range:
    return range(hierarchy.agents[agent].first_tie, hierarchy.agents[agent].end_tie)


@kernel
def score_of(hierarchy: Hierarchy, member: int) -> float:
    return hierarchy.members[member].total * hierarchy.members[member].weight


@kernel
def lead_in(hierarchy: Hierarchy, tie: Tie) -> float:
    """How far the tie's own member is above its group's mean, times the number of members."""
    group = hierarchy.groups[tie.group]
    own = score_of(hierarchy, hierarchy.seats[tie.first_seat])
    return own * (group.end_member - group.first_member) - group.score_sum


@kernel
def lead(hierarchy: Hierarchy, agent: int) -> float:
    """The lead of the agent's side, in the nearest group above it that is not a team."""
    for index in ties_of(hierarchy, agent):
        tie = hierarchy.ties[index]
        if not hierarchy.groups[tie.group].is_team:
            return lead_in(hierarchy, tie)
    return 0.0


@rare_kernel
def extremes(hierarchy: Hierarchy, group: GroupRow) -> tuple[float, float, int]:
    """The lowest and highest of a group's members' scores, and how many members have the lowest."""
    lowest, highest, at_lowest = math.inf, -math.inf, 0
    for member in range(group.first_member, group.end_member):
        score = score_of(hierarchy, member)
        if score <= lowest:
            at_lowest = at_lowest + 1 if score == lowest else 1
            lowest = score
        highest = max(highest, score)
    return lowest, highest, at_lowest


@kernel
def _add(hierarchy: Hierarchy, tie: Tie, measure: int, amount: float) -> None:
    """Adds to the members that hold the tie's agent, and brings their group's sums up to date."""
    group, stale = hierarchy.groups[tie.group], False
    if measure == 0:
        group.total += amount
    for seat in range(tie.first_seat, tie.end_seat):
        member = hierarchy.members[hierarchy.seats[seat]]
        if member.measure != measure:
            continue
        member.before = member.total
        member.total += amount
        before, after = member.before * member.weight, member.total * member.weight
        if measure != group.measure or after == before:
            continue
        group.score_sum += after - before
        group.score_squares += after * after - before * before
        # The extremes need a new search when the last of the lowest rises, or a highest falls.
        group.at_lowest += int(after == group.lowest) - int(before == group.lowest)
        if after < group.lowest:
            group.lowest, group.at_lowest = after, 1
        stale |= group.at_lowest == 0 or (before == group.highest and after < before)
        group.highest = max(group.highest, after)
    if stale and group.is_relation:
        group.lowest, group.highest, group.at_lowest = extremes(hierarchy, group)


@rare_kernel
def add_to_totals(hierarchy: Hierarchy, agent: int, measure: int, amount: float) -> None:
    for index in ties_of(hierarchy, agent):
        _add(hierarchy, hierarchy.ties[index], measure, amount)


@kernel
def suppose(hierarchy: Hierarchy, tie: Tie, measure: int, amount: float) -> Saved:
    """Makes one group as it would be if the tie's agent had `amount` more, until `restore`."""
    group = hierarchy.groups[tie.group]
    saved = Saved(
        group.total, group.score_sum, group.score_squares, group.lowest, group.highest, group.at_lowest
    )
    _add(hierarchy, tie, measure, amount)
    return saved


@kernel
def restore(hierarchy: Hierarchy, tie: Tie, measure: int, amount: float, saved: Saved) -> None:
    """What-ifs may nest, and are undone latest first. Only two on one member can leave any rounding."""
    group = hierarchy.groups[tie.group]
    group.total, group.score_sum, group.score_squares, group.lowest, group.highest, group.at_lowest = saved
    for seat in range(tie.first_seat, tie.end_seat):
        member = hierarchy.members[hierarchy.seats[seat]]
        if member.measure == measure:
            member.total = member.before if member.before + amount == member.total else member.total - amount


@rare_kernel
def _run_steps(hierarchy: Hierarchy, first: int, end: int) -> float:
    for index in range(first, end):
        step = hierarchy.formulas.steps[index]
        if step.operation == Operation.NAME:
            if step.source >= 0:
                step.value = score_of(hierarchy, step.source)
            else:
                step.value = hierarchy.clock.progress if step.source == PROGRESS else hierarchy.clock.seconds
    return run(hierarchy.formulas, first, end)


@kernel
def _lead_over_others(hierarchy: Hierarchy, group: GroupRow, member: int) -> float:
    own = score_of(hierarchy, member)
    if own < group.highest or group.end_member - group.first_member == 1:
        return own - group.highest
    best = -math.inf
    for other in range(group.first_member, group.end_member):
        if other != member:
            best = max(best, score_of(hierarchy, other))
    return own - best


@kernel
def _scores(hierarchy: Hierarchy, group: GroupRow, member: int) -> Scores:
    members, first = group.end_member - group.first_member, score_of(hierarchy, group.first_member)
    ahead = _lead_over_others(hierarchy, group, member) if group.per_member else 0.0
    return Scores(
        members, group.score_sum, group.score_squares, group.lowest, group.highest, first, group.ratio, ahead
    )


@kernel
def shortfall(hierarchy: Hierarchy, group: GroupRow, member: int) -> float:
    """How many points a relation is from being met, or below 0 by its margin. 0 for any other group.

    `member` is a row of `hierarchy.members`, and matters only where each has a shortfall of its own.
    """
    if group.end_shortfall > group.end_step:
        return _run_steps(hierarchy, group.end_step, group.end_shortfall)
    return table_shortfall(group.combine, _scores(hierarchy, group, member)) / group.point


@kernel
def tolerance_of(group: GroupRow) -> float:
    return max(group.tolerance, group.tolerance_share * group.score_sum)


@kernel
def is_met(hierarchy: Hierarchy, group: GroupRow) -> bool:
    """For a relation that is not an aim."""
    return shortfall(hierarchy, group, group.first_member) <= tolerance_of(group) + ROUNDING


@rare_kernel
def swap_ties(hierarchy: Hierarchy, agent: int, other_self: int) -> None:
    """Moves an agent into its other self's groups, or back again. Totals stay where they are."""
    report(hierarchy, agent, 0.0)
    one, other = hierarchy.agents[agent], hierarchy.agents[other_self]
    one.quiet = False
    one.first_tie, other.first_tie = other.first_tie, one.first_tie
    one.end_tie, other.end_tie = other.end_tie, one.end_tie


@kernel
def report(hierarchy: Hierarchy, agent: int, reward: float) -> None:
    """Takes in the private reward for an agent's latest action."""
    if reward != 0:
        add_to_totals(hierarchy, agent, 0, reward)
    note_reward(hierarchy, agent, reward)


@kernel
def note_reward(hierarchy: Hierarchy, agent: int, reward: float) -> None:
    """An action's reward stands in the agent's teams until its next (4.2.2). Totals are added apart."""
    change = reward - hierarchy.agents[agent].last_reward
    if change != 0:
        hierarchy.tally.rewarded += int(reward != 0) - int(hierarchy.agents[agent].last_reward != 0)
        hierarchy.agents[agent].last_reward = reward
        for index in ties_of(hierarchy, agent):
            hierarchy.groups[hierarchy.ties[index].group].recent += change


@kernel
def team_utility(group: GroupRow) -> float:
    """Equations 3.6 and 3.7. Zero for any other group."""
    return group.recent * group.team_weight


@kernel
def utility_to(hierarchy: Hierarchy, group: GroupRow, member: int) -> float:
    """A team's comes from last reported rewards, and a relation's from totals."""
    if not group.is_relation:
        return team_utility(group)
    if group.end_step > group.first_step:
        return _run_steps(hierarchy, group.first_step, group.end_step)
    return table_utility(group.combine, _scores(hierarchy, group, member))


@kernel
def utility(hierarchy: Hierarchy, group: GroupRow) -> float:
    """Where members differ on it, as in a contest, the first member's."""
    return utility_to(hierarchy, group, group.first_member)


@kernel
def reward_term(hierarchy: Hierarchy, tie: Tie, private: float) -> float:
    """One group's part of equation 3.9.

    A relation is paid only along with the agent's own rewards: paid at every step, it drowns them out.
    """
    group = hierarchy.groups[tie.group]
    if private == 0:
        return tie.affiliation * team_utility(group)
    return tie.affiliation * utility_to(hierarchy, group, hierarchy.seats[tie.first_seat])


@kernel
def modified_reward(hierarchy: Hierarchy, agent: int) -> float:
    """Equation 3.9, for the reward that the agent last reported."""
    quiet = hierarchy.tally.rewarded == 0
    if quiet and hierarchy.agents[agent].quiet:
        return 0.0
    hierarchy.agents[agent].quiet = quiet
    private = reward = hierarchy.agents[agent].last_reward
    for index in ties_of(hierarchy, agent):
        tie = hierarchy.ties[index]
        tie.paid = reward_term(hierarchy, tie, private)
        reward += tie.paid
    hierarchy.agents[agent].paid = reward
    return reward

"""A hierarchy's totals through an episode, and the group utilities and modified rewards that they give."""

import math

from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.groups.combining import Combine, Scores, is_relation, is_team, relation_utility
from ogrefield_ai.groups.formula import Operation, run
from ogrefield_ai.groups.hierarchy import GroupRow, Hierarchy, Tie

ROUNDING = 1e-4  # scores closer than this are level; averages make them inexact


@rare_kernel
def clear_totals(hierarchy: Hierarchy) -> None:
    for group in hierarchy.groups:
        group.total = group.recent = group.score_sum = group.score_squares = group.lowest = group.highest = (
            0.0
        )
        group.at_lowest = group.end_member - group.first_member
    for member in hierarchy.members:
        member.total = 0.0
    hierarchy.tally.rewarded = 0
    for agent in hierarchy.agents:
        agent.last_reward = 0.0
    for group in hierarchy.groups:
        group.formula_best = -math.inf
        if group.combine == Combine.FORMULA:
            _review_formula(hierarchy, group)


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
        if not is_team(hierarchy.groups[tie.group].combine):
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
def _shift(hierarchy: Hierarchy, tie: Tie, amount: float, exact: bool) -> tuple[Scores, int]:
    """Adds to the members that hold the tie's agent, and works out what the group's sums become.

    Unless `exact`, the lowest score may be left too low.
    """
    group = hierarchy.groups[tie.group]
    total, squares = group.score_sum, group.score_squares
    lowest, highest, at_lowest = group.lowest, group.highest, group.at_lowest
    for seat in range(tie.first_seat, tie.end_seat):
        member = hierarchy.members[hierarchy.seats[seat]]
        before = member.total * member.weight
        member.total += amount
        after = member.total * member.weight
        total += after - before
        squares += after * after - before * before
        highest = max(highest, after)
        at_lowest -= before == lowest
    # The extremes need a new search once the last of the lowest has moved up.
    if exact and (at_lowest == 0 or amount <= 0):
        lowest, highest, at_lowest = extremes(hierarchy, group)
    first = score_of(hierarchy, group.first_member)
    return Scores(group.end_member - group.first_member, total, squares, lowest, highest, first), at_lowest


@rare_kernel
def add_to_totals(hierarchy: Hierarchy, agent: int, amount: float) -> None:
    for index in ties_of(hierarchy, agent):
        tie = hierarchy.ties[index]
        group = hierarchy.groups[tie.group]
        scores, group.at_lowest = _shift(hierarchy, tie, amount, is_relation(group.combine))
        group.total += amount
        group.score_sum, group.score_squares = scores.total, scores.squares
        group.lowest, group.highest = scores.lowest, scores.highest
        if group.combine == Combine.FORMULA:
            _review_formula(hierarchy, group)


@rare_kernel
def _run_formula(hierarchy: Hierarchy, group: GroupRow) -> float:
    for index in range(group.first_step, group.end_step):
        step = hierarchy.formulas.steps[index]
        if step.operation == Operation.NAME:
            step.value = score_of(hierarchy, step.source)
    return run(hierarchy.formulas, group.first_step, group.end_step)


@rare_kernel
def _review_formula(hierarchy: Hierarchy, group: GroupRow) -> None:
    group.formula_now = _run_formula(hierarchy, group)
    group.formula_best, group.formula_grain = max(group.formula_best, group.formula_now), 0.0
    for index in range(group.first_member, group.end_member):
        hierarchy.members[index].total += 1
        group.formula_grain = max(
            group.formula_grain, abs(_run_formula(hierarchy, group) - group.formula_now)
        )
        hierarchy.members[index].total -= 1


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
        add_to_totals(hierarchy, agent, reward)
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
def utility(hierarchy: Hierarchy, group: GroupRow) -> float:
    """A team's comes from last reported rewards, and a relation's from totals."""
    if is_team(group.combine):
        return team_utility(group)
    if group.combine == Combine.FORMULA:
        return group.formula_now
    members, first = group.end_member - group.first_member, score_of(hierarchy, group.first_member)
    scores = Scores(members, group.score_sum, group.score_squares, group.lowest, group.highest, first)
    return relation_utility(group.combine, group.ratio, scores)


@kernel
def utility_if(hierarchy: Hierarchy, tie: Tie, amount: float) -> tuple[float, float]:
    """What a relation's utility would be if the tie's agent collected `amount` more, and at most what gap."""
    group = hierarchy.groups[tie.group]
    scores, _ = _shift(hierarchy, tie, amount, group.combine == Combine.RANGE)
    if group.combine == Combine.FORMULA:
        value = _run_formula(hierarchy, group)
    else:
        value = relation_utility(group.combine, group.ratio, scores)
    for seat in range(tie.first_seat, tie.end_seat):
        hierarchy.members[hierarchy.seats[seat]].total -= amount
    return value, scores.highest - scores.lowest


@kernel
def reward_term(hierarchy: Hierarchy, tie: Tie, private: float) -> float:
    """One group's part of equation 3.9.

    A relation is paid only along with the agent's own rewards: paid at every step, it drowns them out.
    """
    group = hierarchy.groups[tie.group]
    return tie.affiliation * (team_utility(group) if private == 0 else utility(hierarchy, group))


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

"""What the critic predicts, and so what a change in a measure is worth."""

from typing import Any

from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.groups.hierarchy import GroupRow, Hierarchy, Tie
from ogrefield_ai.groups.utilities import restore, suppose, ties_of
from ogrefield_ai.learning.critic.costs import AIM_PRICE, Prices
from ogrefield_ai.learning.critic.inputs import describe
from ogrefield_ai.learning.critic.network import hidden_units, output, softplus
from ogrefield_ai.learning.critic.state import NONE, Critic, Moment


@kernel
def scale_of(prices: Prices, group: GroupRow) -> float:
    """The cost that the network counts as 1."""
    return 4 * AIM_PRICE * prices.unit if group.aim else prices.miss


@kernel
def prediction(critic: Critic, hierarchy: Hierarchy, index: int, moment: Moment, hidden: Any) -> float:
    """The cost still to come. For an aim, the network only corrects the present shortfall's."""
    group = hierarchy.groups[critic.relations[index].group]
    raw, scale = output(critic.weights[index], hidden, moment.excess), scale_of(critic.prices[index], group)
    return AIM_PRICE * moment.shortfall + scale * raw if group.aim else scale * softplus(raw)


@kernel
def _cost_to_come(critic: Critic, hierarchy: Hierarchy, index: int, member: int) -> float:
    moment = critic.log[len(critic.log) - 1]
    describe(critic, hierarchy, index, member, moment)
    hidden = hidden_units(critic.weights[index], moment.inputs, moment.count)
    return prediction(critic, hierarchy, index, moment, hidden)


@rare_kernel
def worth_to_relation(
    critic: Critic, hierarchy: Hierarchy, tie: Tie, member: int, measure: int, amount: float
) -> float:
    """Of so much more for the tie's agent, as that member sees it. All else is taken to stay as it is."""
    index = critic.relation_of[tie.group]
    before = _cost_to_come(critic, hierarchy, index, member)
    saved = suppose(hierarchy, tie, measure, amount)
    after = _cost_to_come(critic, hierarchy, index, member)
    restore(hierarchy, tie, measure, amount, saved)
    return before - after


@kernel
def follows(critic: Critic, hierarchy: Hierarchy, tie: Tie, measure: int) -> bool:
    """Whether the tie's group is a relation that reads this measure of its agent."""
    if critic.relation_of[tie.group] == NONE:
        return False
    reads = False
    for seat in range(tie.first_seat, tie.end_seat):
        reads |= hierarchy.members[hierarchy.seats[seat]].measure == measure
    return reads


@kernel
def tie_to(hierarchy: Hierarchy, agent: int, group: int) -> int:
    for index in ties_of(hierarchy, agent):
        if hierarchy.ties[index].group == group:
            return index
    return NONE


@rare_kernel
def worth(critic: Critic, hierarchy: Hierarchy, judge: int, agent: int, measure: int, amount: float) -> float:
    """Of so much more for an agent, to the relations that the judge cares about. They may be one agent."""
    total = 0.0
    for index in ties_of(hierarchy, agent):
        tie = hierarchy.ties[index]
        if follows(critic, hierarchy, tie, measure):
            own = index if judge == agent else tie_to(hierarchy, judge, tie.group)
            if own != NONE and hierarchy.ties[own].affiliation > 0:
                member = hierarchy.seats[hierarchy.ties[own].first_seat]
                total += worth_to_relation(critic, hierarchy, tie, member, measure, amount)
    return critic.state.heed * total

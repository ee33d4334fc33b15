"""What the critic predicts, and so what a change in a measure is worth."""

from typing import Any

from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.groups.hierarchy import Hierarchy, Tie
from ogrefield_ai.groups.utilities import restore, suppose, ties_of
from ogrefield_ai.learning.critic.costs import AIM_PRICE
from ogrefield_ai.learning.critic.inputs import describe
from ogrefield_ai.learning.critic.network import hidden_units, output, softplus
from ogrefield_ai.learning.critic.state import NONE, Critic, Moment


@kernel
def price_of(critic: Critic, index: int) -> float:
    """Of a miss. It is also the cost that the relation's network counts as 1."""
    return max(critic.prices[index].least, critic.weights[index].price)


@kernel
def prediction(critic: Critic, hierarchy: Hierarchy, index: int, moment: Moment, hidden: Any) -> float:
    """The cost still to come. For an aim, the network only corrects the present shortfall's."""
    group = hierarchy.groups[critic.relations[index].group]
    raw, scale = output(critic.weights[index], hidden, moment.excess), price_of(critic, index)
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
def _tie_to(hierarchy: Hierarchy, agent: int, group: int) -> int:
    for index in ties_of(hierarchy, agent):
        if hierarchy.ties[index].group == group:
            return index
    return NONE


@rare_kernel
def weigh(
    critic: Critic, hierarchy: Hierarchy, judge: int, agent: int, measure: int, amount: float, made: bool
) -> None:
    """Fills in the agent's answer, and each tie's part of it. A change that is `made` is in the totals."""
    answer, sign = critic.answers[agent], -1.0 if made else 1.0
    answer.judge, answer.first_tie = judge, hierarchy.agents[agent].first_tie
    answer.measure, answer.amount, answer.worth = measure, amount, 0.0
    answer.asked_at, answer.changes = critic.state.now, critic.state.changes
    for index in ties_of(hierarchy, agent):
        tie, critic.worths[index] = hierarchy.ties[index], 0.0
        if follows(critic, hierarchy, tie, measure):
            own = index if judge == agent else _tie_to(hierarchy, judge, tie.group)
            member = hierarchy.seats[hierarchy.ties[index if own == NONE else own].first_seat]
            critic.worths[index] = sign * worth_to_relation(
                critic, hierarchy, tie, member, measure, sign * amount
            )
            if own != NONE and hierarchy.ties[own].affiliation > 0:
                answer.worth += critic.worths[index]


@kernel
def was_asked(
    critic: Critic, hierarchy: Hierarchy, judge: int, agent: int, measure: int, amount: float
) -> bool:
    """Whether the agent's answer is to this question."""
    answer = critic.answers[agent]
    same_agents = answer.judge == judge and answer.first_tie == hierarchy.agents[agent].first_tie
    return same_agents and answer.measure == measure and answer.amount == amount


@kernel
def worth(critic: Critic, hierarchy: Hierarchy, judge: int, agent: int, measure: int, amount: float) -> float:
    """Of so much more for an agent, to the relations that the judge cares about. They may be one agent."""
    weigh(critic, hierarchy, judge, agent, measure, amount, False)
    return critic.state.heed * critic.answers[agent].worth

"""Logging moments through an episode, and learning from them when it ends."""

import math

from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.groups.hierarchy import Hierarchy
from ogrefield_ai.groups.utilities import shortfall
from ogrefield_ai.learning.critic.costs import AIM_PRICE, cost_of_a_step, final_cost
from ogrefield_ai.learning.critic.inputs import describe
from ogrefield_ai.learning.critic.network import add_gradient, hidden_units, take_step
from ogrefield_ai.learning.critic.state import NONE, Critic, Relation
from ogrefield_ai.learning.critic.worth import gate, prediction


@rare_kernel
def begin_critic(critic: Critic, hierarchy: Hierarchy, episode: int, length: float) -> None:
    """`length` is about how many steps the episode will take."""
    state = critic.state
    state.rate = state.t[1] * max(1 - episode / max(state.episodes, 1), 0.03)
    state.length = state.left = max(length, 1.0)
    state.now = state.sample_at = 0.0
    state.moments = 0
    critic.ready_at[:] = 0.0
    for relation in critic.relations:
        group = hierarchy.groups[relation.group]
        relation.member = group.first_member + episode % (group.end_member - group.first_member)
        relation.latest, relation.trust = NONE, 1.0
        relation.noted_at = relation.charged_at = relation.rate = relation.cost = 0.0


@kernel
def set_time(critic: Critic, now: float, left: float) -> None:
    """In steps."""
    critic.state.now, critic.state.left = now, max(left, 0.0)


@kernel
def sample_if_due(critic: Critic, hierarchy: Hierarchy) -> None:
    """So that it also learns of times when nothing happens; more often as the end nears."""
    state = critic.state
    if state.learning and state.now >= state.sample_at:
        state.sample_at = state.now + 1.5 + state.t[6] * state.left
        for index in range(len(critic.relations)):
            _note(critic, hierarchy, index)


@rare_kernel
def note_change(critic: Critic, hierarchy: Hierarchy, index: int, amount: float, slip: float) -> None:
    """After a relation's totals have changed.

    `slip` is the cost that the change added, if an agent made it against the critic's advice. That much is
    left out of the lesson, which is then about what the best play would cost, however the agents explore.
    """
    state, relation = critic.state, critic.relations[index]
    relation.cost -= slip
    relation.trust *= math.exp(-state.t[7] * abs(slip) / (state.t[0] * relation.unit))
    # In a crowd, one change says little.
    if abs(amount) > 0.3 * relation.unit or state.now - relation.noted_at > 0.5:
        _note(critic, hierarchy, index)


@kernel
def _charge(critic: Critic, relation: Relation) -> None:
    relation.cost += relation.rate * (critic.state.now - relation.charged_at)
    relation.charged_at = critic.state.now


@rare_kernel
def _note(critic: Critic, hierarchy: Hierarchy, index: int) -> None:
    state, relation = critic.state, critic.relations[index]
    if state.moments == len(critic.log) - 1:
        _learn(critic, hierarchy, False)
    moment = critic.log[state.moments]
    describe(critic, hierarchy, index, relation.member, moment)
    _charge(critic, relation)
    moment.earlier, moment.cost, moment.carry = relation.latest, relation.cost, _carry(critic, relation)
    moment.trust = relation.trust
    relation.latest, relation.noted_at, relation.cost, relation.trust = state.moments, state.now, 0.0, 1.0
    relation.rate = cost_of_a_step(critic, hierarchy, relation, moment.shortfall)
    state.moments += 1


@kernel
def _carry(critic: Critic, relation: Relation) -> float:
    return 1 / (1 + (critic.state.now - relation.noted_at) / (critic.state.t[2] * critic.state.length * 0.01))


@kernel
def end_critic(critic: Critic, hierarchy: Hierarchy) -> None:
    if critic.state.learning:
        critic.state.left = 0.0
        for index in range(len(critic.relations)):
            _note(critic, hierarchy, index)
        _learn(critic, hierarchy, True)


@rare_kernel
def _learn(critic: Critic, hierarchy: Hierarchy, over: bool) -> None:
    """Goes back through each relation's moments, moving each prediction towards its λ-return."""
    for index, relation in enumerate(critic.relations):
        weights, group = critic.weights[index], hierarchy.groups[relation.group]
        place, relation.latest = relation.latest, NONE
        target = final_cost(critic, hierarchy, relation, shortfall(hierarchy, group, relation.member))
        trust, batch = 1.0 * over, 0
        scale = relation.unit * (4 * AIM_PRICE if group.aim else critic.state.t[0])
        target += critic.state.t[9] * scale
        while place != NONE:
            moment = critic.log[place]
            hidden = hidden_units(weights, moment.inputs, moment.count)
            value = prediction(critic, hierarchy, index, moment, hidden)
            target, trust = value + trust * (target - value), moment.trust
            error = (target - value) / scale
            if not group.aim:
                error /= value / scale + critic.state.t[3]
                error *= critic.state.t[3]
            shortfall_now = gate(critic, hierarchy, index, moment)
            error = min(max(error, -1.0), 1.0) / (1 + critic.state.t[10] * shortfall_now)
            add_gradient(critic.gradient, weights, hidden, moment.inputs, moment.count, shortfall_now, error)
            target = moment.cost + value + moment.carry * (target - value)
            place, batch = moment.earlier, batch + 1
            if place == NONE or batch >= critic.state.t[4]:
                take_step(weights, critic.gradient, moment.count, critic.state.rate)
                batch = 0
    critic.state.moments = 0

"""Logging moments through an episode, and learning from them when it ends."""

import math

from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.groups.hierarchy import Hierarchy
from ogrefield_ai.groups.utilities import shortfall
from ogrefield_ai.learning.critic.costs import IDLE_SHARE, NOTICEABLE, cost_of_a_step, final_cost, unforgiven
from ogrefield_ai.learning.critic.inputs import describe
from ogrefield_ai.learning.critic.network import add_gradient, hidden_units, take_step
from ogrefield_ai.learning.critic.state import NONE, Critic, Moment
from ogrefield_ai.learning.critic.worth import prediction, scale_of

RATE, LAST_RATE_SHARE = 0.005, 0.03
# Now and then agents make light of its advice. That is how it finds out that a fear is groundless, where the
# way out of a stall takes several steps that each look harmful.
HEEDS = (1.0, 1.0, 1.0, 0.15, 1.0, 1.0, 1.0, 0.03)
BATCH = 16  # moments
TRACE_SHARE = 0.5  # of an episode, over which λ fades to a half or less
NOTES_TO_AN_ENDING = 6
DISTRUST = 3.0
FLOOR = 0.06  # of the network's scale, added to every cost: it can't predict zero, and would diverge trying


@rare_kernel
def begin_critic(critic: Critic, hierarchy: Hierarchy, episode: int, length: float) -> None:
    """`length` is about how many steps the episode will take."""
    state = critic.state
    state.rate = RATE * max(1 - episode / max(state.episodes, 1), LAST_RATE_SHARE)
    state.heed = HEEDS[episode % len(HEEDS)] if state.learning else 1.0
    state.length = state.left = max(length, 1.0)
    state.now = state.sample_at = 0.0
    state.moments = 0
    critic.ready_at[:] = 0.0
    for relation in critic.relations:
        group = hierarchy.groups[relation.group]
        relation.member = group.first_member + episode % (group.end_member - group.first_member)
        relation.latest, relation.trust, relation.notes = NONE, 1.0, episode
        relation.noted_at = relation.rate = relation.cost = relation.gained = 0.0


@kernel
def set_time(critic: Critic, now: float, left: float) -> None:
    """In steps."""
    critic.state.now, critic.state.left = now, max(left, 0.0)


@kernel
def sample_if_due(critic: Critic, hierarchy: Hierarchy) -> None:
    """So that it also learns of times when nothing happens; more often as the end nears."""
    state = critic.state
    if state.learning and state.now >= state.sample_at:
        state.sample_at = state.now + (0.5 if hierarchy.clock.wanted else 1.5 + 0.1 * state.left)
        for index in range(len(critic.relations)):
            _note(critic, hierarchy, index)


@rare_kernel
def note_change(
    critic: Critic, hierarchy: Hierarchy, index: int, amount: float, gain: float, slip: float
) -> None:
    """After a relation's totals have changed.

    `gain` is a learner's own reward for it. `slip` is the cost that it added, if it was made against the
    critic's advice. That is left out, so that the lesson is about the best play, however the agents explore.
    """
    state, relation, prices = critic.state, critic.relations[index], critic.prices[index]
    if not hierarchy.groups[relation.group].aim:
        relation.gained += gain
        most = max(critic.weights[index].most_gained, relation.gained, 1.0)
        relation.cost -= slip + IDLE_SHARE * prices.miss * gain / most
        relation.trust *= math.exp(-DISTRUST * abs(slip) / prices.miss)
    stands_out = abs(amount) > NOTICEABLE * prices.unit  # in a large crowd, one change says little
    if stands_out and slip > 0 and prices.unit > 1:
        # A small crowd slips often. What followed would pull the states on both sides of each slip alike.
        relation.trust = 0.0
    if stands_out or state.now - relation.noted_at > 0.5:
        _note(critic, hierarchy, index)


@rare_kernel
def _note(critic: Critic, hierarchy: Hierarchy, index: int) -> None:
    state, relation = critic.state, critic.relations[index]
    if state.moments + 2 >= len(critic.log):
        _learn(critic, hierarchy, False)
    prices, group = critic.prices[index], hierarchy.groups[relation.group]
    relation.notes += 1
    if relation.notes % NOTES_TO_AN_ENDING == 0:
        # Real endings are few, but what any state would cost as one is known.
        left, state.left = state.left, 0.0
        ending = _log(critic, hierarchy, index, True)
        ending.cost, state.left = _cost_as_an_ending(critic, hierarchy, index), left
    moment, elapsed = _log(critic, hierarchy, index, False), state.now - relation.noted_at
    moment.cost, moment.trust = relation.cost + relation.rate * elapsed, relation.trust
    moment.carry = 1 / (1 + elapsed / (TRACE_SHARE * state.length))
    relation.noted_at, relation.cost, relation.trust = state.now, 0.0, 1.0
    relation.rate = cost_of_a_step(prices, group, _points(critic, hierarchy, index))
    if critic.weights[index].most_gained > 0:
        relation.rate += IDLE_SHARE * prices.miss / state.length  # which gains pay back


@rare_kernel
def _points(critic: Critic, hierarchy: Hierarchy, index: int) -> float:
    relation = critic.relations[index]
    group = hierarchy.groups[relation.group]
    points = shortfall(hierarchy, group, relation.member)
    return unforgiven(critic.prices[index], critic.slack, hierarchy, group, points)


@kernel
def _cost_as_an_ending(critic: Critic, hierarchy: Hierarchy, index: int) -> float:
    prices, group = critic.prices[index], hierarchy.groups[critic.relations[index].group]
    return final_cost(prices, group, _points(critic, hierarchy, index)) + FLOOR * scale_of(prices, group)


@kernel
def _log(critic: Critic, hierarchy: Hierarchy, index: int, ending: bool) -> Moment:
    relation, moment = critic.relations[index], critic.log[critic.state.moments]
    describe(critic, hierarchy, index, relation.member, moment)
    moment.ending, moment.earlier, relation.latest = ending, relation.latest, critic.state.moments
    critic.state.moments += 1
    return moment


@kernel
def end_critic(critic: Critic, hierarchy: Hierarchy) -> None:
    if critic.state.learning:
        critic.state.left = 0.0
        for index in range(len(critic.relations)):
            _note(critic, hierarchy, index)
            weights = critic.weights[index]
            weights.most_gained = max(weights.most_gained, critic.relations[index].gained)
        _learn(critic, hierarchy, True)


@rare_kernel
def _learn(critic: Critic, hierarchy: Hierarchy, over: bool) -> None:
    for index, relation in enumerate(critic.relations):
        _learn_from_log(critic, hierarchy, index, over)
        relation.latest = NONE
    critic.state.moments = 0


@kernel
def _learn_from_log(critic: Critic, hierarchy: Hierarchy, index: int, over: bool) -> None:
    """Goes back through a relation's moments, moving each prediction towards its λ-return."""
    weights, group = critic.weights[index], hierarchy.groups[critic.relations[index].group]
    place, scale = critic.relations[index].latest, scale_of(critic.prices[index], group)
    target, trust, batch = _cost_as_an_ending(critic, hierarchy, index), 1.0 * over, 0
    while place != NONE:
        moment = critic.log[place]
        hidden = hidden_units(weights, moment.inputs, moment.count)
        value = prediction(critic, hierarchy, index, moment, hidden)
        if moment.ending:
            error = moment.cost - value
        else:
            error = trust * (target - value)
            target, trust = moment.cost + value + moment.carry * error, moment.trust
        error = min(max(error / scale * (1.0 if group.aim else _attention(value / scale)), -1.0), 1.0)
        add_gradient(critic.gradient, weights, hidden, moment.inputs, moment.count, moment.excess, error)
        place, batch = moment.earlier, batch + 1
        if place == NONE or batch == BATCH:
            take_step(weights, critic.gradient, moment.count, critic.state.rate)
            batch = 0


@kernel
def _attention(cost: float) -> float:
    """Choices are close only where little is expected to go wrong, so errors there count most."""
    closeness = 1 / (1 + 10 * cost)
    return closeness * (0.1 + 0.9 * closeness)

"""Logging moments through an episode, and learning from them when it ends."""

import math

from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.groups.hierarchy import Hierarchy
from ogrefield_ai.groups.utilities import shortfall, ties_of
from ogrefield_ai.learning.critic.costs import (
    HIGH_PRICE,
    HIGHEST_PRICE,
    cost_of_a_step,
    final_cost,
    unforgiven,
    units_missed,
)
from ogrefield_ai.learning.critic.inputs import describe
from ogrefield_ai.learning.critic.network import add_gradient, hidden_units, take_step
from ogrefield_ai.learning.critic.state import NONE, Critic, Moment
from ogrefield_ai.learning.critic.worth import follows, prediction, price_of, was_asked, weigh

RATE, LAST_RATE_SHARE = 0.0025, 0.05
# Now and then agents make light of its advice. That is how it finds out that a fear is groundless, where the
# way out of a stall takes several steps that each look harmful.
HEEDS = (1.0, 1.0, 1.0, 0.15, 1.0, 1.0, 1.0, 0.03)
BATCH = 16  # moments
TRACE_SHARE = 0.2  # of an episode, over which λ fades to a half or less
NOTES_TO_AN_ENDING = 6
NOTICEABLE = 0.3  # of a unit: the least change that is learned from by itself
DISTRUST = 3.0
MISSES_ALLOWED = 0.03  # of episodes
PRICE_RATE = 5.0  # over the square root of the number of episodes
FLOOR = 0.06  # of the network's scale, added to every cost: it can't predict zero, and would diverge trying


@rare_kernel
def begin_critic(critic: Critic, hierarchy: Hierarchy, episode: int, length: float) -> None:
    """`length` is about how many steps the episode will take."""
    state = critic.state
    state.rate = RATE * max(1 - episode / max(state.episodes, 1), LAST_RATE_SHARE)
    state.heed = HEEDS[episode % len(HEEDS)] if state.learning else 1.0
    state.length = state.left = max(length, 1.0)
    state.now = state.sample_at = 0.0
    state.moments = state.changes = 0
    critic.ready_at[:] = 0.0
    for answer in critic.answers:
        answer.judge = NONE
    for index, relation in enumerate(critic.relations):
        group = hierarchy.groups[relation.group]
        relation.member = group.first_member + episode % (group.end_member - group.first_member)
        relation.latest, relation.trust, relation.notes = NONE, 1.0, episode
        relation.noted_at = relation.rate = relation.cost = relation.gained = 0.0
        most = critic.weights[index].most_gained
        relation.forgone = min(critic.prices[index].forgone, price_of(critic, index) / most) if most else 0.0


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
def settle_change(
    critic: Critic, hierarchy: Hierarchy, actor: int, agent: int, measure: int, amount: float, own: float
) -> float:
    """After an agent's totals have changed. Returns the worth of that to the actor's relations.

    The actor is the learner that made the change and is paid `own` for it, or NONE.
    If it asked beforehand, it is held to the answer that it was given.
    """
    state, answer, value = critic.state, critic.answers[agent], 0.0
    if actor != NONE:
        if answer.changes != state.changes or not was_asked(critic, hierarchy, actor, agent, measure, amount):
            weigh(critic, hierarchy, actor, agent, measure, amount, True)
        value = answer.worth
    state.changes, answer.judge = state.changes + 1, NONE
    slipped = actor != NONE and own + value < 0
    for index in ties_of(hierarchy, agent):
        tie, slip = hierarchy.ties[index], -critic.worths[index] * slipped
        if state.learning and follows(critic, hierarchy, tie, measure):
            note_change(critic, hierarchy, critic.relation_of[tie.group], amount, own * (not slipped), slip)
    return state.heed * value


@rare_kernel
def note_change(
    critic: Critic, hierarchy: Hierarchy, index: int, amount: float, gain: float, slip: float
) -> None:
    """After a relation's totals have changed.

    `gain` is a learner's own reward for it. `slip` is the cost that it added, if it was made against the
    critic's advice. Nothing is learned across a slip, as in Watkins's Q(λ), so that the lesson is about the
    best play, however the agents explore.
    """
    relation = critic.relations[index]
    stands_out = abs(amount) > NOTICEABLE * critic.prices[index].unit  # in a crowd, one change says little
    if not hierarchy.groups[relation.group].aim:
        relation.gained += gain
        relation.cost -= slip + relation.forgone * gain
        if slip > 0:  # small ones come all the time, so to cut at each would leave nothing to learn from
            relation.trust *= 0.0 if stands_out else math.exp(-DISTRUST * slip / price_of(critic, index))
    if stands_out or critic.state.now - relation.noted_at > 0.5:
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
    relation.rate += (
        relation.forgone * critic.weights[index].most_gained / state.length
    )  # which gains pay back


@rare_kernel
def _points(critic: Critic, hierarchy: Hierarchy, index: int) -> float:
    relation = critic.relations[index]
    group = hierarchy.groups[relation.group]
    points = shortfall(hierarchy, group, relation.member)
    return unforgiven(critic.prices[index], critic.slack, hierarchy, group, points)


@kernel
def _cost_as_an_ending(critic: Critic, hierarchy: Hierarchy, index: int) -> float:
    prices, group = critic.prices[index], hierarchy.groups[critic.relations[index].group]
    price = price_of(critic, index)
    return final_cost(prices, group, _points(critic, hierarchy, index), price) + FLOOR * price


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
        for index in range(len(critic.relations)):
            _adjust_price(critic, hierarchy, index)


@kernel
def _adjust_price(critic: Critic, hierarchy: Hierarchy, index: int) -> None:
    """A Lagrange multiplier: it rises until the relation is met, in episodes that test the advice."""
    state, group = critic.state, hierarchy.groups[critic.relations[index].group]
    if state.heed == 1 and not (state.explored or group.aim or group.throughout):
        missed = units_missed(critic.prices[index], group, _points(critic, hierarchy, index)) > 0
        rise = PRICE_RATE / math.sqrt(state.episodes + 100) * (missed - MISSES_ALLOWED)
        weights = critic.weights[index]
        highest = min(max(weights.most_gained, HIGH_PRICE), HIGHEST_PRICE) / critic.prices[index].unit
        weights.price = min(price_of(critic, index) * (1 + rise), highest)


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
    place, scale = critic.relations[index].latest, price_of(critic, index)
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
    closeness = 1 / (1 + 5 * cost)
    return closeness * (0.1 + 0.9 * closeness)

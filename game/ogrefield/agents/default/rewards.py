"""The default learner's rewards: its own score, its teams' share in that, and the critic's worth of it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.agents.controls import Control, Controller
from ogrefield.agents.default.ablations import Ablations
from ogrefield.agents.rewards import begin_rewards, end_rewards, reward_ending, reward_event, reward_move
from ogrefield.world.events import change_in, event_at
from ogrefield.world.measures import SCORE
from ogrefield.world.pickups import PICKUP
from ogrefield.world.state import NONE, STEP, STEP_TICKS, Event, World
from ogrefield.world.turns import ticks_left
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Rows
from ogrefield_ai.groups.hierarchy import Hierarchy, tie_owners
from ogrefield_ai.groups.utilities import modified_reward, ties_of
from ogrefield_ai.learning.critic.state import Critic
from ogrefield_ai.learning.critic.training import (
    begin_critic,
    end_critic,
    sample_if_due,
    set_time,
    settle_change,
)
from ogrefield_ai.learning.critic.worth import was_asked, worth
from ogrefield_ai.learning.sarsa import Learner, Memory

REVERSAL_COST = 0.1
DELAY_COST = 0.1  # of the help that a pickup would be, for each action that heads for none
# For each point of a change, the most that relations take from its reward, and add to it.
MOST_HARM, MOST_HELP = 3.0, 1.0
MOST_HELP_WITH_SCORE = 0.1  # or it would pay to leave a pickup until it is needed
# Of a gain that does more harm than good. A crowd hovers where the two are equal, and would learn no choice.
LEAST_HARM = 1.5


class DefaultRewards(NamedTuple):
    parts: Ablations
    critic: Critic
    controllers: Rows[Controller]
    shares: NDArray[np.float64]  # for each tie to a team, how much of a point's reward comes through it


def make_default_rewards(
    parts: Ablations, critic: Critic, controllers: Rows[Controller], hierarchy: Hierarchy
) -> DefaultRewards:
    """A point adds 1 to a sum and 1/n to an average. With the ogre's own 1, those are scaled to make 1."""
    groups, ties, owners = hierarchy.groups, hierarchy.ties, tie_owners(hierarchy)
    terms = ties.affiliation * groups.team_weight[ties.group]
    shares = terms / (1 + np.bincount(owners, terms)[owners])
    return DefaultRewards(parts, critic, controllers, shares)


@begin_rewards.of(DefaultRewards)
def _begin(rewards: DefaultRewards, world: World) -> None:
    begin_critic(
        rewards.critic, world.hierarchy, world.clock.episode, ticks_left(world) * _steps_in_a_tick(world)
    )


@reward_ending.of(DefaultRewards)
def _note_exploring(rewards: DefaultRewards, world: World, who: int, learner: Learner) -> None:
    rewards.critic.state.explored = learner.settings.epsilon * world.clock.spent > 1


@end_rewards.of(DefaultRewards)
def _end(rewards: DefaultRewards, world: World) -> None:
    end_critic(rewards.critic, world.hierarchy)


@kernel
def _steps_in_a_tick(world: World) -> float:
    """By an ogre of the level's mean speed."""
    return world.clock.pace / len(world.ogres)


@kernel
def on_critics_clock(world: World, tick: float) -> float:
    return tick * _steps_in_a_tick(world)


@kernel
def tell_time(critic: Critic, world: World) -> None:
    pace = _steps_in_a_tick(world)
    set_time(critic, world.clock.tick * pace, ticks_left(world) * pace)


@kernel
def ticks_to_collect(world: World, who: int, distance: float) -> float:
    """Until the ogre can begin the step that collects a pickup so far off."""
    return max((distance - world.rules.reach) * (1 / STEP) - 0.6, 0.0) * STEP_TICKS / world.ogres[who].speed


@kernel
def distance_to_next(world: World, who: int) -> float:
    """To the pickup that the ogre would go for after its nearest."""
    ogre = world.ogres[who]
    return ogre.near_distance[min(1, ogre.seen - 1)]


@kernel
def _ticks_to_gain(world: World, who: int) -> float:
    """After the move under way."""
    ogre = world.ogres[who]
    distance = distance_to_next(world, who) if ogre.collected else ogre.near_distance[0]
    return ticks_to_collect(world, who, distance if ogre.target == NONE else ogre.target_distance)


@kernel
def _just_happened(world: World) -> bool:
    return world.clock.events > 0 and event_at(world, world.clock.events - 1).tick == world.clock.tick


@reward_move.of(DefaultRewards)
def _reward_move(rewards: DefaultRewards, world: World, who: int) -> float:
    ogre, parts, critic = world.ogres[who], rewards.parts, rewards.critic
    reward = -REVERSAL_COST * (parts.poise & ogre.reversed)
    if len(critic.relations):
        delays = (ogre.target == NONE or ogre.holding_back) and not ogre.collected
        if delays and parts.blame and was_asked(critic, world.hierarchy, who, who, SCORE, 1.0):
            reward -= DELAY_COST * min(max(critic.state.heed * critic.answers[who].worth, 0.0), MOST_HELP)
        critic.ready_at[who] = on_critics_clock(world, ogre.ends + _ticks_to_gain(world, who))
        # Not just after an event, which may be a slip that the critic has yet to be told of.
        if critic.state.learning and not _just_happened(world):
            tell_time(critic, world)
            sample_if_due(critic, world.hierarchy)
    return reward if parts.blame else reward + modified_reward(world.hierarchy, who)


@reward_event.of(DefaultRewards)
def _reward_event(rewards: DefaultRewards, world: World, event: Event, memories: Rows[Memory]) -> None:
    tell_time(rewards.critic, world)
    for party in range(2):
        who, measure, amount = change_in(event, party)
        if measure == NONE or amount == 0:
            continue
        if event.forecast:
            memories[event.actor].reward += worth_of_forecast(
                rewards.critic, world, event.actor, who, measure, amount
            )
        else:
            reward = _pay_for_change(rewards, world, event, who, measure, amount)
            if rewards.parts.blame and event.actor != NONE:
                memories[event.actor].reward += reward


@kernel
def worth_of_forecast(
    critic: Critic, world: World, judge: int, who: int, measure: int, amount: float
) -> float:
    """What a change that is expected in one ogre's measure is worth to another's relations."""
    tell_time(critic, world)
    return _bounded(worth(critic, world.hierarchy, judge, who, measure, amount), amount, MOST_HELP, MOST_HELP)


@kernel
def _bounded(value: float, amount: float, most_harm: float, most_help: float) -> float:
    return min(max(value, -most_harm * abs(amount)), most_help * abs(amount))


@rare_kernel
def _pay_for_change(
    rewards: DefaultRewards, world: World, event: Event, who: int, measure: int, amount: float
) -> float:
    """Returns the reward to the event's actor, and tells the critic of the change."""
    actor = event.actor
    if actor != NONE and rewards.controllers[actor].control != Control.LEARN:
        actor = NONE
    own = amount * (who == actor and measure == SCORE)
    value = settle_change(rewards.critic, world.hierarchy, actor, who, measure, amount, own)
    paid = _bounded(value, amount, MOST_HARM, MOST_HELP_WITH_SCORE if own > 0 else MOST_HELP)
    if paid < -own < 0:
        paid = min(paid, -LEAST_HARM * own)
    if who != actor:
        return paid
    scale = paid / rewards.critic.answers[who].worth if value else 0.0
    return _share_out(rewards, world, event, measure, amount, scale)


@kernel
def _share_out(
    rewards: DefaultRewards, world: World, event: Event, measure: int, amount: float, scale: float
) -> float:
    """The reward for a change in the actor's own measure, with each group's part noted for onlookers.

    Its teams gain nothing by a pickup that a team-mate was about to take.
    """
    hierarchy, who = world.hierarchy, event.actor
    beaten = event.subject if event.kind == PICKUP.code else NONE
    from_mate = beaten != NONE and world.ogres[beaten].team == world.ogres[who].team
    reward = amount * (measure == SCORE)
    for index in ties_of(hierarchy, who):
        tie, through = hierarchy.ties[index], rewards.shares[index] * amount
        through *= hierarchy.groups[tie.group].measure == measure
        tie.paid = through * (not from_mate) + scale * rewards.critic.worths[index] * (tie.affiliation > 0)
        reward += tie.paid - through * (measure == SCORE)
    hierarchy.agents[who].paid = reward
    return reward

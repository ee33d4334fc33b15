"""The default learner's rewards."""

import math
from typing import NamedTuple

from ogrefield.agents.default.ablations import Ablations
from ogrefield.agents.rewards import begin_rewards, reward_event, reward_move
from ogrefield.world.measures import SCORE
from ogrefield.world.state import NONE, STEP, STEP_TICKS, Event, Ogre, World
from ogrefield.world.turns import ticks_left
from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.records import Rows
from ogrefield_ai.groups.blame import Ledger, clear_ledger, effects, expect, pay, relations_gain
from ogrefield_ai.groups.utilities import add_to_totals, modified_reward
from ogrefield_ai.learning.sarsa import Memory

REVERSAL_COST = 0.1
SURE_PICKUP = 18.0  # steps in which a rival will surely make one more pickup, even if it is held up
# How soon a rival's next pickup must be due to excuse taking a lead, at affiliation 1 and at the largest.
PATIENCE = 40 * STEP_TICKS
LEAST_PATIENCE = 3 * STEP_TICKS
# A rival's next pickup counts as in time if it is due with this much to spare.
SPARE_TICKS = 0.3 * STEP_TICKS
SPARE_SHARE = 0.1


class DefaultRewards(NamedTuple):
    parts: Ablations
    ledger: Ledger


@begin_rewards.of(DefaultRewards)
def _begin(rewards: DefaultRewards, world: World) -> None:
    clear_ledger(rewards.ledger)


@reward_move.of(DefaultRewards)
def _reward_move(rewards: DefaultRewards, world: World, who: int) -> float:
    ogre, parts = world.ogres[who], rewards.parts
    expect(rewards.ledger, who, _wait_for_pickup(world, ogre) if parts.foresight else 0.0)
    reward = -REVERSAL_COST * (parts.poise & ogre.reversed)
    return reward if parts.blame else reward + modified_reward(world.hierarchy, who)


@reward_event.of(DefaultRewards)
def _reward_event(rewards: DefaultRewards, world: World, event: Event, memories: Rows[Memory]) -> None:
    who = event.actor
    if event.forecast:
        memories[who].reward += event.amount * relations_gain(world.hierarchy, who, event.subject, -1.0)
    elif event.actor_measure == SCORE and rewards.parts.blame:
        add_to_totals(world.hierarchy, who, SCORE, -event.amount)
        harm, _ = effects(rewards.ledger, who, spare_pickups(world, who))
        add_to_totals(world.hierarchy, who, SCORE, event.amount)
        from_mate = event.subject != NONE and world.ogres[event.subject].team == world.ogres[who].team
        memories[who].reward += pay(rewards.ledger, who, harm, from_mate)


@kernel
def spare_pickups(world: World, who: int) -> float:
    return ticks_left(world) * world.ogres[who].speed * (1 / (STEP_TICKS * SURE_PICKUP))


@kernel
def _wait_for_pickup(world: World, ogre: Ogre) -> float:
    """Ticks until it can begin the step that collects; infinite, if the episode will have ended."""
    if ogre.target != NONE:
        distance = ogre.target_distance
    else:
        distance = ogre.near_distance[min(int(ogre.collected), ogre.seen - 1)]
    steps_first = max((distance - world.rules.reach) * (1 / STEP) - 0.6, 0.0)
    wait = ogre.ends - world.clock.tick + steps_first * STEP_TICKS / ogre.speed
    return wait if wait * (1 + SPARE_SHARE) + SPARE_TICKS < ticks_left(world) else math.inf

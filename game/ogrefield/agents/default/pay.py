"""The default outlook's rewards. docs/learner.md gives the reasons."""

import math

from ogrefield.agents.default.state import DefaultOutlook
from ogrefield.agents.outlook import begin_outlook, judge, leave_groups, prefetch_outlook
from ogrefield.world.state import NONE, STEP, STEP_TICKS, Control, Ogre, World
from ogrefield.world.turns import ticks_left
from ogrefield_ai.compiled.hints import prefetch
from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.groups.blame import clear_ledger, expect, pay, relations_gain
from ogrefield_ai.groups.utilities import modified_reward, ties_of

REVERSAL_COST = 0.1
PICKUPS_PER_TICK = 0.11 / STEP_TICKS  # what a forager makes at the usual density, to price a stun
MOST_STUN_COST = 3.0  # pickups. Dearer shots would drown out the foraging
# A rival's next pickup counts as in time if it is due with this much to spare.
SPARE_TICKS = 0.3 * STEP_TICKS
SPARE_SHARE = 0.1


@kernel
def shot_worth(world: World, who: int, victim: int) -> float:
    """The pickups that a stun costs its victim, at their worth to the shooter's relations."""
    tick, other = world.clock.tick, world.ogres[victim]
    ticks = max(tick + world.rules.stun_ticks - max(other.stunned_until, tick), 0)
    lost = min(ticks * PICKUPS_PER_TICK * other.speed, MOST_STUN_COST)
    return lost * relations_gain(world.hierarchy, who, victim, -1.0)


@begin_outlook.of(DefaultOutlook)
def _begin(outlook: DefaultOutlook, world: World) -> None:
    clear_ledger(outlook.ledger)


@judge.of(DefaultOutlook)
def _judge(outlook: DefaultOutlook, world: World, who: int) -> float:
    ogre, method = world.ogres[who], outlook.method
    reward = -REVERSAL_COST * method.poise * (ogre.reversals - method.reversals)
    if ogre.victim != NONE:
        reward += shot_worth(world, who, ogre.victim)
    if not method.blame:
        reward += modified_reward(world.hierarchy, who)
    elif ogre.collected and ogre.control == Control.LEARN:
        reward += pay(outlook.ledger, who, method.harm, method.takes_from_mate)
    expect(outlook.ledger, who, _wait_for_pickup(world, ogre) if method.foresight else 0.0)
    return reward


@prefetch_outlook.of(DefaultOutlook)
def _prefetch(outlook: DefaultOutlook, who: int) -> None:
    for index in ties_of(outlook.ledger.hierarchy, who):
        prefetch(outlook.ledger.stakes[index])


@leave_groups.of(DefaultOutlook)
def _leave_groups(outlook: DefaultOutlook, who: int) -> None:
    expect(outlook.ledger, who, math.inf)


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

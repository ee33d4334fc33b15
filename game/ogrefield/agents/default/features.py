"""What the default learner senses on every level: a kernel for each sense, and the tables that name them.

Not the clock: a crowd all sees the same time at once, and a network unlearns the other times.
"""

import math

from ogrefield.agents.default.ablations import Ablations
from ogrefield.agents.default.sense_table import sense_table
from ogrefield.world.cells import neighbour_distance, spot_of
from ogrefield.world.moves import Verb, turns_back
from ogrefield.world.options import Option
from ogrefield.world.pickups import rival_for
from ogrefield.world.state import NONE, STEP, World
from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.records import Record

HORIZON = 20.0  # steps, at which a pickup's nearness has fallen to a quarter


class Situation(Record):
    """What several senses need, worked out once for the ogre that is deciding."""

    per_metre_of_noise: float  # one over the spread in a step's length
    harm: bool  # a pickup now would cost its relations more than it is worth
    help: float  # or do them this much good, up to 1


@kernel
def is_a_step_away(world: World, distance: float) -> bool:
    return distance <= world.rules.reach + STEP * (1 + world.rules.noise)


@kernel
def _pickup_would_harm(world: World, who: int, situation: Situation) -> float:
    return situation.harm


@kernel
def _pickup_would_help(world: World, who: int, situation: Situation) -> float:
    return situation.help


@kernel
def _closeness(world: World, who: int, place: int) -> float:
    """Falls from 1 towards 0 much as a discounted reward does, without the cost of a power."""
    steps = (world.ogres[who].near_distance[place] - world.rules.reach) * (1 / STEP)
    return 1 / (1 + max(steps, 0.0) * (1 / HORIZON)) ** 2


@kernel
def _nearness(world: World, who: int, place: int, parts: Ablations) -> float:
    return 2 * _closeness(world, who, place) - 1


@kernel
def _next_pickup_nearness(world: World, who: int, place: int, parts: Ablations) -> float:
    if not parts.lookahead:
        return 0.0
    onward = (neighbour_distance(world, world.ogres[who].near[place]) - world.rules.spacing) * (1 / STEP)
    return _closeness(world, who, place) * (0.5 - min(max(onward, 0.0), 10.0) * 0.12)


@kernel
def _who_is_first(world: World, who: int, place: int, parts: Ablations) -> tuple[float, float, float]:
    ogre = world.ogres[who]
    rival, distance = rival_for(world, ogre.near[place], who)
    if rival == NONE or not parts.rivals:
        return 0.0, 0.0, 0.0
    other = world.ogres[rival]
    first = _closeness(world, who, place) * (distance * ogre.speed < ogre.near_distance[place] * other.speed)
    return first * (not other.holding_back), first * other.holding_back, first * (other.team == ogre.team)


@kernel
def _collects(world: World, who: int, option: Option, situation: Situation) -> tuple[float, float]:
    """On the way to its target, a step may stumble on another pickup."""
    ogre = world.ogres[who]
    miss = option.distance - STEP if option.verb == Verb.TOWARDS else math.inf
    for place in range(ogre.seen):
        if not is_a_step_away(world, ogre.near_distance[place]):
            break
        x, y = spot_of(world, ogre.near[place])
        dx, dy = ogre.x + option.dx * STEP - x, ogre.y + option.dy * STEP - y
        miss = min(miss, math.sqrt(dx**2 + dy**2))
    chance = min(max(0.5 + (world.rules.reach - miss) * situation.per_metre_of_noise, 0.0), 1.0)
    return chance, chance * situation.harm


@kernel
def _turns_back(world: World, who: int, option: Option, situation: Situation) -> float:
    return turns_back(world.ogres[who], option.dx, option.dy)


@kernel
def _holds_back(world: World, who: int, option: Option, situation: Situation) -> tuple[float, float]:
    return 1.0 * option.waits, 1.0 * (option.waits & (not situation.harm))


# Of the ogre's state. Each takes (world, who, situation).
STATE_SENSES = sense_table(
    {
        "pickup would harm": _pickup_would_harm,
        "pickup would help": _pickup_would_help,
    }
)
# Of the pickup that an action is about, by its place in view. Each takes (world, who, place, parts).
PICKUP_SENSES = sense_table(
    {
        "nearness": _nearness,
        "next pickup nearness": _next_pickup_nearness,
        ("rival first", "rival holds back", "team mate first"): _who_is_first,
    }
)
# Of any action. Each takes (world, who, option, situation).
ACTION_SENSES = sense_table(
    {
        ("collects", "collects to harm"): _collects,
        "turns back": _turns_back,
        ("holds back", "holds back needlessly"): _holds_back,
    }
)

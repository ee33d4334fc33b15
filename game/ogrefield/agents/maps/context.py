"""What a learner makes of its open actions taken together. Like all senses, these never recommend.

A network values one action at a time. Unless the state says what else is open, waiting is valued as on an
average day, and so beats a long walk whenever all the loot is far off.
"""

import math
from enum import IntEnum

from ogrefield.agents.maps.features import FAR, MOST, NEAR, Feature
from ogrefield.world.maps.actions import is_full
from ogrefield.world.maps.land import ATTACK, FETCH, HOLD, RAID
from ogrefield.world.maps.walls import TINY, length
from ogrefield.world.options import Features, Option, Options
from ogrefield.world.state import NONE, World
from ogrefield_ai.compiled.kernels import kernel, rare_kernel

# Of the open actions of each sort, the state has the nearness and the worth of the nearest.
SORTS = ("light loot", "heavy loot", "spill", "victim", "raid", "hold")
LIGHT, HEAVY, SPILT, VICTIM, HOARD, GROUND = range(len(SORTS))
MATE_AT_HEAVY_LOOT = 2 * len(SORTS)
CONTEXT_NAMES = (
    *(f"{what} of nearest {sort}" for sort in SORTS for what in ("nearness", "worth")),
    "mate at heavy loot",
)
STRAIGHT_ON = 0.9  # the cosine within which an ogre is seen to head for a place


class Outlook(IntEnum):
    """More features of an action."""

    NEXT_LOOT = len(Feature)  # the nearness, from there, of other loot that it could go for
    FULLNESS_AFTER = NEXT_LOOT + 1
    RIVAL_COMING = NEXT_LOOT + 2  # one in sight is nearer, and heading there
    IS_HEAVY = NEXT_LOOT + 3
    MATE_COMING = NEXT_LOOT + 4
    WAIT_FOR_A_MATE = NEXT_LOOT + 5  # at heavy loot: for one that is coming, or else the nearest with room
    OTHER_APPROACHES = NEXT_LOOT + 6
    WORTH_AT_HAND = NEXT_LOOT + 7  # worth times nearness


@rare_kernel
def describe_context(world: World, who: int, options: Options, first_sense: int) -> None:
    state = options.observation.state
    for sense in range(len(CONTEXT_NAMES)):
        state[first_sense + sense] = 0.0
    for row in range(1, options.observation.actions):
        option, features = options.rows[row], options.observation.features[row]
        if option.intent == NONE:
            continue
        sort, nearness = _sort_of(world, option), _nearness(option.distance)
        features[Outlook.WORTH_AT_HAND.value] = min(features[Feature.WORTH.value] * nearness, MOST)
        if sort != NONE and nearness > state[first_sense + 2 * sort]:
            state[first_sense + 2 * sort] = nearness
            state[first_sense + 2 * sort + 1] = features[Feature.WORTH.value] / 2
        if option.verb == FETCH:
            _describe_loot(world, who, options, option, features)
        elif option.other != NONE:
            ogre = world.ogres[who]
            features[Outlook.OTHER_APPROACHES.value] = _heads_for(world, option.other, ogre.x, ogre.y)
        if sort == HEAVY:
            _describe_lifting(world, who, option, features)
            sense = first_sense + MATE_AT_HEAVY_LOOT
            state[sense] = max(state[sense], nearness * features[Outlook.MATE_COMING.value])


@kernel
def _nearness(metres: float) -> float:
    return 2 / (1 + metres * (1 / NEAR))


@kernel
def _sort_of(world: World, option: Option) -> int:
    if option.verb == FETCH:
        kind = world.land.loot[option.subject].kind
        return (
            SPILT
            if kind == len(world.land.kinds) - 1
            else HEAVY
            if world.land.kinds[kind].needs > 1
            else LIGHT
        )
    return (
        VICTIM
        if option.verb == ATTACK
        else HOARD
        if option.verb == RAID
        else GROUND
        if option.verb == HOLD
        else NONE
    )


@kernel
def _heads_for(world: World, who: int, x: float, y: float) -> float:
    """The cosine of the angle between the way that it faces and the way there."""
    ogre = world.ogres[who]
    dx, dy = x - ogre.x, y - ogre.y
    return (dx * ogre.heading_x + dy * ogre.heading_y) / (length(dx, dy) + TINY)


@kernel
def _describe_loot(world: World, who: int, options: Options, option: Option, features: Features) -> None:
    body, rivals, least = world.land.bodies[who], world.land.rivals, math.inf
    for row in range(1, options.observation.actions):
        other = options.rows[row]
        if other.verb == FETCH and other.subject != option.subject:
            least = min(least, (other.x - option.x) ** 2 + (other.y - option.y) ** 2)
    features[Outlook.NEXT_LOOT.value] = _nearness(math.sqrt(least))
    features[Outlook.FULLNESS_AFTER.value] = min((body.load + option.worth) / body.capacity, 1.0)
    for place in range(rivals.many):
        rival = world.ogres[rivals.ogres[place]]
        nearer = (rival.x - option.x) ** 2 + (rival.y - option.y) ** 2 < option.distance**2
        if nearer and _heads_for(world, rivals.ogres[place], option.x, option.y) > STRAIGHT_ON:
            features[Outlook.RIVAL_COMING.value] = 1.0


@kernel
def _describe_lifting(world: World, who: int, option: Option, features: Features) -> None:
    mates, coming, able = world.land.mates, math.inf, math.inf
    for place in range(mates.many):
        mate, body = world.ogres[mates.ogres[place]], world.land.bodies[mates.ogres[place]]
        if not is_full(body):
            distance = length(mate.x - option.x, mate.y - option.y)
            able = min(able, distance)
            if body.kept_verb == FETCH and body.kept_subject == option.subject:
                coming = min(coming, distance)
    wait = (coming if coming < math.inf else able) - option.distance
    features[Outlook.IS_HEAVY.value] = 1.0
    features[Outlook.MATE_COMING.value] = coming < math.inf
    features[Outlook.WAIT_FOR_A_MATE.value] = min(max(wait * (2 / FAR), 0.0), MOST)

"""Programming by reward (thesis, 2.3.4): what an ogre enjoys besides pickups."""

import math
from typing import NamedTuple

from ogrefield.level import Level, Ogre
from ogrefield.world.cells import nearest_ogre, spot_of
from ogrefield.world.events import code_for
from ogrefield.world.ground import height_at
from ogrefield.world.hooks import (
    Mechanic,
    Names,
    Slots,
    begin_verb,
    bonus,
    describe_actions,
    offer_actions,
    reset,
)
from ogrefield.world.moves import TINY, Verb, bearing, step_along
from ogrefield.world.options import Move, Options, offer_wait
from ogrefield.world.snapshot import Doing
from ogrefield.world.state import NONE, STEP, World
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Record, Rows

# Foraging pays about 0.11 an action. At a weight of 1, these sway an ogre without making it give that up.
COMPANY_PAY = 0.2  # an action, beside another ogre
HEIGHT_PAY = 0.08  # on the highest ground, and as much lost on the lowest
REST_PAY = 0.5  # when worn out
ROAM_PAY, LINGER_COST = 0.015, 0.2  # the cost is on top of a pickup, and fades with distance
ROOM = 20.0  # metres that a roaming ogre likes to keep from pickups, and from the edge
COMPANY_RANGE = 70.0  # metres, beyond which another ogre is no company
TIRING = 1 / 20  # of being worn out, for each step
RECOVERY = 1 / 4  # for each rest
PLEASURE_SCALE = 8.0  # brings the pay for one action up to the size of the other features
SWERVE = 1.2  # the most that each of those bends a roaming step
LOOK_AHEAD = 3 * STEP  # along a walk that has no goal

MINGLE, FOLLOW_SLOPE = code_for("mingle"), code_for("follow slope")  # either way, as its traits have it
ROAM = code_for("roam")
REST, COMPANY, SLOPE, WANDER = range(4)
PLEASURE_NOW, PLEASURE_AHEAD, INDULGES = range(3)
NAMES = Names(
    features=("pleasure now", "pleasure ahead", "indulges"),
    actions=("rest", "seek or shun company", "climb or descend"),
)


class Character(Record):
    has_traits: bool
    lazy: float
    sociable: float  # less its shyness
    high_ground: float
    roaming: float
    tiredness: float  # from 0 to 1


class Characters(NamedTuple):
    slots: Slots
    ogres: Rows[Character]


def _build(level: Level, world: World) -> Characters:
    ogres = Character.rows(level.ogre_count)
    for name, entry in level.ogres.items():
        if (traits := entry.traits) and entry.control == "learn":
            own = level.ogre_ranges[name]
            ogres.lazy[own], ogres.high_ground[own] = traits.lazy, traits.high_ground
            ogres.sociable[own], ogres.has_traits[own] = traits.sociable - traits.shy, True
            ogres.roaming[own] = _roaming(level, entry)
    return Characters(Slots.one(), ogres)


def _roaming(level: Level, entry: Ogre) -> float:
    """On a map, an ogre has other things to do."""
    return entry.traits.roaming if entry.traits and not level.uses_map_rules else 0.0


def _names(level: Level) -> Names:
    roams = any(_roaming(level, entry) > 0 for entry in level.ogres.values())
    return NAMES._replace(actions=NAMES.actions + ("roam",) * roams)


@reset.of(Characters)
def _reset(characters: Characters, world: World) -> None:
    for character in characters.ogres:
        character.tiredness = 0.0


@offer_actions.of(Characters)
def _offer(characters: Characters, world: World, who: int, options: Options) -> None:
    ogre, character, first = world.ogres[who], characters.ogres[who], characters.slots.first_action
    if character.lazy > 0:
        offer_wait(options, first + REST, Move(Verb.STAND.value, 0), 0.0, 0.0, LOOK_AHEAD)
    if character.sociable != 0:
        # The nearest in the cells round about, if there is one.
        other = nearest_ogre(world, ogre.x, ogre.y, 1.5 / world.rules.cells_per_metre, who, NONE)[0]
        if other != NONE:
            dx, dy = _direction(character, world, who, Move(MINGLE, other))
            offer_wait(options, first + COMPANY, Move(MINGLE, other), dx, dy, LOOK_AHEAD)
    if character.high_ground != 0:
        dx, dy = _direction(character, world, who, Move(FOLLOW_SLOPE, 0))
        offer_wait(options, first + SLOPE, Move(FOLLOW_SLOPE, 0), dx, dy, LOOK_AHEAD)
    if character.roaming > 0:
        dx, dy = _direction(character, world, who, Move(ROAM, 0))
        offer_wait(options, first + WANDER, Move(ROAM, 0), dx, dy, LOOK_AHEAD)


@describe_actions.of(Characters)
def _describe(characters: Characters, world: World, who: int, options: Options) -> None:
    """The network sees only what each action would pay, so one set of skills serves every character."""
    ogre, character, slots = world.ogres[who], characters.ogres[who], characters.slots
    for row in range(options.observation.actions if character.has_traits else 0):
        option, action = options.rows[row], options.observation.names[row] - slots.first_action
        dx, dy = bearing(world, ogre, 0) if option.verb == Verb.CIRCLE else (option.dx, option.dy)
        now = _comfort_at(character, world, who, ogre.x + dx * STEP, ogre.y + dy * STEP)
        later = _comfort_at(
            character, world, who, ogre.x + dx * option.distance, ogre.y + dy * option.distance
        )
        features, first = options.observation.features[row], slots.first_feature
        now += (action == REST) * _rest_pay(character) + (action == WANDER) * character.roaming * ROAM_PAY
        features[first + PLEASURE_NOW] = PLEASURE_SCALE * now
        features[first + PLEASURE_AHEAD] = PLEASURE_SCALE * later
        features[first + INDULGES] = REST <= action <= WANDER


@begin_verb.of(Characters)
def _begin(characters: Characters, world: World, who: int, move: Move) -> None:
    if move.verb in (MINGLE, FOLLOW_SLOPE, ROAM):
        dx, dy = _direction(characters.ogres[who], world, who, move)
        step_along(world.land, world, who, dx, dy)


@rare_kernel
def _direction(character: Character, world: World, who: int, move: Move) -> tuple[float, float]:
    x, y, heights = world.ogres[who].x, world.ogres[who].y, world.heights
    if move.verb == MINGLE:
        dx, dy, liking = world.ogres[move.subject].x - x, world.ogres[move.subject].y - y, character.sociable
    elif move.verb == ROAM:
        (dx, dy), liking = _way_on(world, who), character.roaming
    else:
        dx = height_at(heights, x + STEP, y) - height_at(heights, abs(x - STEP), y)
        dy = height_at(heights, x, y + STEP) - height_at(heights, x, abs(y - STEP))
        liking = character.high_ground
    scale = math.copysign(1 / math.hypot(dx + TINY, dy), liking)
    return (dx + TINY) * scale, dy * scale


@kernel
def _way_on(world: World, who: int) -> tuple[float, float]:
    """As the ogre was heading, bent away from the nearest pickup and from the edge."""
    ogre, size = world.ogres[who], world.rules.size
    dx, dy = bearing(world, ogre, 0)
    push = _crowding(ogre.near_distance[0])
    return (
        ogre.heading_x + SWERVE * (_crowding(ogre.x) - _crowding(size - ogre.x) - push * dx),
        ogre.heading_y + SWERVE * (_crowding(ogre.y) - _crowding(size - ogre.y) - push * dy),
    )


@kernel
def _crowding(distance: float) -> float:
    """From 0, with room enough, to 1."""
    return max(1 - distance / ROOM, 0.0)


@rare_kernel
def _comfort_at(character: Character, world: World, who: int, x: float, y: float) -> float:
    """What an action that ends at a place pays the ogre."""
    comfort = 0.0
    if character.sociable != 0:
        distance = math.sqrt(nearest_ogre(world, x, y, COMPANY_RANGE, who, NONE)[1])
        comfort += character.sociable * COMPANY_PAY * (1 - distance / COMPANY_RANGE)
    if character.roaming != 0 and not world.ogres[who].collected:
        pickup_x, pickup_y = spot_of(world, world.ogres[who].near[0])
        distance = math.hypot(pickup_x - x, pickup_y - y)
        comfort -= character.roaming * LINGER_COST * _crowding(distance) ** 2
    if world.rules.hills > 0:
        height = height_at(world.heights, abs(x), abs(y)) / world.rules.hills
        comfort += character.high_ground * HEIGHT_PAY * height
    return comfort


@kernel
def _rest_pay(character: Character) -> float:
    """A rest is only worth anything to a tired ogre. Otherwise a lazy one would never get up."""
    return character.lazy * REST_PAY * character.tiredness


@bonus.of(Characters)
def _enjoy(characters: Characters, world: World, who: int) -> float:
    """The action also tires or rests it."""
    ogre, character = world.ogres[who], characters.ogres[who]
    if not character.has_traits:
        return 0.0
    rests = ogre.doing == Doing.STANDING
    pay = _comfort_at(character, world, who, ogre.x, ogre.y) + rests * _rest_pay(character)
    pay += (ogre.verb == ROAM) * character.roaming * ROAM_PAY
    character.tiredness = min(max(character.tiredness + (-RECOVERY if rests else TIRING), 0.0), 1.0)
    return pay


MECHANIC = Mechanic(
    "traits",
    Characters,
    is_used=lambda level: any(entry.traits for entry in level.ogres.values()),
    build=_build,
    names=_names,
)

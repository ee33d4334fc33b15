"""What an ogre senses on a map, of itself and of each open action. They describe, and never recommend."""

import math
from enum import IntEnum

from ogrefield.world.hooks import Names
from ogrefield.world.maps.actions import burden, way_into
from ogrefield.world.maps.company import are_rivals
from ogrefield.world.maps.land import FETCH, HOLD, Company, Intent
from ogrefield.world.maps.paths import path_length
from ogrefield.world.maps.tiles import tile_at
from ogrefield.world.options import Features, Option
from ogrefield.world.snapshot import TICKS_PER_SECOND, Doing
from ogrefield.world.state import NONE, STEP, STEP_TICKS, World
from ogrefield.world.turns import ticks_left
from ogrefield_ai.compiled.hints import either
from ogrefield_ai.compiled.kernels import kernel, rare_kernel

# What counts as 1.
FAR = 100.0  # metres
PILE = 4.0  # of the cheapest pickup
HOARD = 20.0  # likewise
A_WHILE = 10 * TICKS_PER_SECOND
ENDING = 60 * TICKS_PER_SECOND

MOST = 3.0  # that any sense reads
NEAR = 30.0  # metres, at which nearness has fallen to a quarter
THERE = 18.0  # metres from a place


class State(IntEnum):
    LOAD = 0
    FULLNESS = 1
    HAS_A_CAMP = 2
    DISTANCE_HOME = 3
    TIME_LEFT = 4
    TIME_TO_SPARE = 5  # after walking home
    ARMED = 6
    RELOADING = 7
    SAFE = 8
    HIDDEN = 9
    RIVAL_NEARNESS = 10
    THREAT = 11
    MATE_NEARNESS = 12
    HOARD = 13
    HOARD_AHEAD = 14  # of the richest other camp's
    CAMP_RAIDED = 15
    SPEED = 16
    SIZE = 17
    CAPACITY = 18


class Feature(IntEnum):
    # One for each Intent, in its order.
    FETCHES = 0
    GOES_HOME = 1
    ATTACKS = 2
    RAIDS = 3
    GUARDS = 4
    ESCORTS = 5
    FLEES = 6
    HOLDS = 7

    GOES_ON = 8  # with what it was doing
    DISTANCE = 9
    NEARNESS = 10
    WORTH = 11
    DISTANCE_ONWARD = 12  # from there to its camp; for an attack, to the victim's
    MATES_AHEAD = 13  # that are doing the same, and are nearer or already there
    LIFTERS_LACKING = 14  # counting itself and those on their way; below zero, there are too many
    MATE_DISTANCE = 15  # of the nearest mate, from there
    RIVAL_AHEAD = 16  # by how much the nearest rival in sight is nearer
    RIVALS_THERE = 17
    DANGER = 18
    PATCH_LEFT = 19  # afterwards; 1 for what doesn't regrow
    OTHER_IS_RIVAL = 20
    OTHER_IS_READY = 21
    OTHER_IS_SAFE = 22
    OTHER_IS_RAIDING = 23
    OTHER_IS_HOLDING = 24
    OTHER_IS_FASTER = 25
    OTHER_IS_LARGER = 26
    WORTH_TO_GROUPS = 27


def words_for(names: type[IntEnum]) -> tuple[str, ...]:
    return tuple(name.lower().replace("_", " ") for name in names.__members__)


WAIT = 0
MAP_NAMES = Names(senses=words_for(State), features=words_for(Feature), actions=("wait",))


@kernel
def _capped(value: float) -> float:
    return min(max(value, -MOST), MOST)


@kernel
def nearness(metres: float) -> float:
    return 1 / (1 + metres * (1 / NEAR)) ** 2


@kernel
def distance_home(world: World, who: int, x: float, y: float) -> float:
    camp = world.land.bodies[who].camp
    return 0.0 if camp == NONE else way_into(world.land, camp, x, y)[2]


@kernel
def is_ready(world: World, who: int) -> bool:
    """To swing a club, within a second."""
    body, soon = world.land.bodies[who], world.clock.tick + TICKS_PER_SECOND
    return body.has_club and max(body.ready_at, world.ogres[who].stunned_until) <= soon


@kernel
def _danger(world: World, x: float, y: float) -> tuple[float, int]:
    """The nearness to a place of the nearest rival that is ready to swing, and how many rivals are there."""
    rivals, least, there = world.land.rivals, math.inf, 0
    for place in range(rivals.many):
        rival = world.ogres[rivals.ogres[place]]
        square = (rival.x - x) ** 2 + (rival.y - y) ** 2
        there += square < THERE * THERE
        least = min(least, square) if is_ready(world, rivals.ogres[place]) else least
    return nearness(math.sqrt(least)), there


@kernel
def _first_there(world: World, company: Company, x: float, y: float) -> float:
    """How far off a place the nearest of them is, by path."""
    nearest, least = NONE, math.inf
    for place in range(company.many):
        ogre = world.ogres[company.ogres[place]]
        square = (ogre.x - x) ** 2 + (ogre.y - y) ** 2
        nearest, least = either(square < least, company.ogres[place], nearest), min(square, least)
    if nearest == NONE:
        return math.inf
    return path_length(world.land.routes, world.ogres[nearest].x, world.ogres[nearest].y, x, y)


@rare_kernel
def describe_state(world: World, who: int, state: Features) -> None:
    land, ogre, body, tick = world.land, world.ogres[who], world.land.bodies[who], world.clock.tick
    grid, unit, left = land.routes.grid, land.settings.unit, ticks_left(world)
    home = distance_home(world, who, ogre.x, ogre.y)
    state[State.LOAD.value] = _capped(body.load / (PILE * unit))
    state[State.FULLNESS.value] = min(body.load / body.capacity, 1.0)
    state[State.CAPACITY.value] = _capped(body.capacity / (HOARD * unit))
    state[State.HAS_A_CAMP.value] = body.camp != NONE
    state[State.DISTANCE_HOME.value] = _capped(home * (1 / FAR))
    state[State.TIME_LEFT.value] = min(left / ENDING, 1.0)
    spare = left - home * (STEP_TICKS / STEP) * burden(body) / ogre.speed
    state[State.TIME_TO_SPARE.value] = min(max(spare / ENDING, -1.0), 1.0)
    state[State.ARMED.value] = body.has_club
    state[State.RELOADING.value] = _capped(max(body.ready_at - tick, 0) * (1 / A_WHILE))
    state[State.SAFE.value] = _capped(max(ogre.safe_until - tick, 0) * (1 / A_WHILE))
    state[State.HIDDEN.value] = grid.tiles[tile_at(grid, ogre.x, ogre.y)].hides
    state[State.RIVAL_NEARNESS.value] = nearness(land.rivals.distances[0]) if land.rivals.many else 0.0
    state[State.THREAT.value] = _danger(world, ogre.x, ogre.y)[0]
    state[State.MATE_NEARNESS.value] = nearness(land.mates.distances[0]) if land.mates.many else 0.0
    own, others, raided = 0.0, 0.0, False
    for index, camp in enumerate(land.camps):
        if index == body.camp:
            own, raided = camp.hoard, camp.raided_until > tick
        else:
            others = max(others, camp.hoard)
    state[State.HOARD.value] = _capped(own / (HOARD * unit))
    state[State.HOARD_AHEAD.value] = _capped((own - others) / (HOARD * unit))
    state[State.CAMP_RAIDED.value] = raided
    state[State.SPEED.value] = _capped(ogre.speed - 1)
    state[State.SIZE.value] = body.radius - 1


@rare_kernel
def describe_option(world: World, who: int, option: Option, features: Features) -> None:
    land, body, x, y = world.land, world.land.bodies[who], option.x, option.y
    features[option.intent] = 1
    features[Feature.GOES_ON.value] = option.verb == body.kept_verb and option.subject == body.kept_subject
    features[Feature.DISTANCE.value] = _capped(option.distance * (1 / FAR))
    features[Feature.NEARNESS.value] = nearness(option.distance)
    features[Feature.WORTH.value] = _capped(option.worth / (PILE * land.settings.unit))
    carrier = option.other if option.intent == Intent.ATTACK else who
    features[Feature.DISTANCE_ONWARD.value] = _capped(distance_home(world, carrier, x, y) * (1 / FAR))
    features[Feature.MATE_DISTANCE.value] = min(_first_there(world, land.mates, x, y) * (1 / FAR), 1.0)
    ahead = (option.distance - _first_there(world, land.rivals, x, y)) * (1 / NEAR)
    features[Feature.RIVAL_AHEAD.value] = min(max(ahead, -1.0), 1.0)
    danger, there = _danger(world, x, y)
    features[Feature.DANGER.value], features[Feature.RIVALS_THERE.value] = danger, there / 2
    alike, nearer = _mates_doing_the_same(world, option)
    features[Feature.MATES_AHEAD.value] = nearer / 2
    if option.verb == FETCH:
        loot = land.loot[option.subject]
        needs = land.kinds[loot.kind].needs
        helpers = nearer if nearer >= needs else min(alike, needs - 1)
        features[Feature.LIFTERS_LACKING.value] = _capped(needs - 1 - helpers)
        features[Feature.PATCH_LEFT.value] = (
            (land.loot[loot.patch].left - 1) / loot.bushes if loot.bushes else 1
        )
    if option.other != NONE:
        _describe_other(world, who, option.other, features)


@kernel
def _mates_doing_the_same(world: World, option: Option) -> tuple[int, int]:
    """How many, and how many of those are nearer."""
    land, alike, nearer = world.land, 0, 0
    for place in range(land.mates.many):
        mate, body = world.ogres[land.mates.ogres[place]], land.bodies[land.mates.ogres[place]]
        if body.kept_verb == option.verb and body.kept_subject == option.subject:
            alike += 1
            distance = path_length(land.routes, mate.x, mate.y, option.x, option.y)
            nearer += distance <= max(option.distance, THERE * (option.verb != FETCH))
    return alike, nearer


@kernel
def _describe_other(world: World, who: int, subject: int, features: Features) -> None:
    body, other, others = world.land.bodies[who], world.ogres[subject], world.land.bodies[subject]
    features[Feature.OTHER_IS_RIVAL.value] = are_rivals(world, who, subject)
    features[Feature.OTHER_IS_READY.value] = is_ready(world, subject)
    features[Feature.OTHER_IS_SAFE.value] = _capped(
        max(other.safe_until - world.clock.tick, 0) * (1 / A_WHILE)
    )
    features[Feature.OTHER_IS_RAIDING.value] = other.doing == Doing.RAIDING
    features[Feature.OTHER_IS_HOLDING.value] = others.kept_verb == HOLD and other.doing == Doing.STANDING
    pace = other.speed * burden(body) / (world.ogres[who].speed * burden(others))
    features[Feature.OTHER_IS_FASTER.value] = _capped(2 * (pace - 1))
    features[Feature.OTHER_IS_LARGER.value] = others.radius - body.radius

"""The default outlook's senses and actions. Each action is described by features of its own."""

import math

import numpy as np
from numpy.typing import NDArray

from ogrefield.agents.default.features import CHOICES, Action, Feature, State
from ogrefield.agents.default.pay import shot_worth
from ogrefield.agents.default.state import DefaultOutlook, Method
from ogrefield.agents.outlook import move_for, sense
from ogrefield.world.cells import neighbour_distance, spot_of
from ogrefield.world.moves import Move, Verb, bearing, circling, quarry, turns_back, wandering
from ogrefield.world.pickups import rival_for
from ogrefield.world.state import NONE, STEP, STEP_TICKS, Ogre, World
from ogrefield.world.traits import comfort_at, companion, rest_pay
from ogrefield.world.turns import ticks_left
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.simd import load, store
from ogrefield_ai.groups.blame import effects
from ogrefield_ai.learning.observation import Observation

HORIZON = 20.0  # steps, at which a pickup's nearness has fallen to a quarter
SURE_PICKUP = 18.0  # steps in which a rival will surely make one more pickup, even if it is held up
PLEASURE_SCALE = 8.0  # brings a trait's pay for one action up to the size of the other features

Features = NDArray[np.float32]


@sense.of(DefaultOutlook)
def _sense(outlook: DefaultOutlook, world: World, who: int, observation: Observation) -> bool:
    ogre, method = world.ogres[who], outlook.method
    steps_left = ticks_left(world) * ogre.speed * (1 / STEP_TICKS)
    method.harm, helps = effects(outlook.ledger, who, steps_left * (1 / SURE_PICKUP))
    method.reversals = ogre.reversals
    observation.state[State.PICKUP_WOULD_HARM.value] = method.harm > 0
    observation.state[State.PICKUP_WOULD_HELP.value] = min(helps, 1.0)

    observation.actions = 1 + min(ogre.seen, CHOICES)
    for action in range(observation.actions):
        store(observation.features, action, load(method.blank, 0))
    for place in range(observation.actions - 1):
        _describe_pickup(method, world, who, place, observation.features[1 + place])
        dx, dy = bearing(world, ogre, place)
        _describe_step(method, world, ogre, place, dx, dy, observation.features[1 + place])
        method.verbs[1 + place], method.subjects[1 + place] = Verb.TOWARDS.value, place
    method.takes_from_mate = observation.features[1, Feature.TEAM_MATE_FIRST.value] > 0
    _offer_holding_back(method, world, ogre, observation)
    if ogre.armed:
        _offer_shot(method, world, who, observation)
    if ogre.has_traits:
        _offer_pleasures(method, world, who, observation)
    return False


@move_for.of(DefaultOutlook)
def _move_for(outlook: DefaultOutlook, action: int) -> Move:
    return Move(outlook.method.verbs[action], outlook.method.subjects[action])


@kernel
def _nearness(steps: float) -> float:
    """Falls from 1 towards 0 much as a discounted reward does, without the cost of a power."""
    return 1 / (1 + max(steps, 0.0) * (1 / HORIZON)) ** 2


@kernel
def _describe_pickup(method: Method, world: World, who: int, place: int, features: Features) -> None:
    ogre = world.ogres[who]
    pickup, distance = ogre.near[place], ogre.near_distance[place]
    nearness = _nearness((distance - world.rules.reach) * (1 / STEP))
    features[Feature.NEARNESS.value] = 2 * nearness - 1
    if method.lookahead:
        onward = (neighbour_distance(world, pickup) - world.rules.spacing) * (1 / STEP)
        features[Feature.NEXT_PICKUP_NEARNESS.value] = nearness * (0.5 - min(max(onward, 0.0), 10.0) * 0.12)
    rival, rival_distance = rival_for(world, pickup, who)
    if rival != NONE and method.rivals and rival_distance * ogre.speed < distance * world.ogres[rival].speed:
        holds_back = world.ogres[rival].holding_back
        features[Feature.RIVAL_HOLDS_BACK.value] = nearness * holds_back
        features[Feature.RIVAL_FIRST.value] = nearness * (not holds_back)
        features[Feature.TEAM_MATE_FIRST.value] = nearness * (world.ogres[rival].team == ogre.team)


@kernel
def _describe_step(
    method: Method, world: World, ogre: Ogre, place: int, dx: float, dy: float, features: Features
) -> None:
    # On the way to its target, a step may stumble on the nearest pickup.
    x, y = spot_of(world, ogre.near[0])
    miss = math.sqrt((ogre.x + dx * STEP - x) ** 2 + (ogre.y + dy * STEP - y) ** 2)
    if place > 0:
        miss = min(miss, ogre.near_distance[place] - STEP)
    chance = min(max(0.5 + (world.rules.reach - miss) * method.per_metre_of_noise, 0.0), 1.0)
    features[Feature.COLLECTS.value] = chance
    features[Feature.COLLECTS_TO_HARM.value] = chance * (method.harm > 0)
    features[Feature.TURNS_BACK.value] = turns_back(ogre, dx, dy)


@kernel
def _offer_holding_back(method: Method, world: World, ogre: Ogre, observation: Observation) -> None:
    features = observation.features[0]
    for feature in range(Feature.COLLECTS.value):
        features[feature] = observation.features[1, feature]
    dx, dy = circling(world, ogre, 0) if method.circling else (0.0, 0.0)
    _describe_step(method, world, ogre, 0, dx, dy, features)
    features[Feature.HOLDS_BACK.value] = 1
    features[Feature.HOLDS_BACK_NEEDLESSLY.value] = method.harm == 0
    method.verbs[0] = Verb.CIRCLE.value if method.circling else Verb.STAND.value


@rare_kernel
def _offer(method: Method, world: World, who: int, observation: Observation, action: int, move: Move) -> None:
    """A move that gets no nearer to a pickup, so it is described much like holding back."""
    for skipped in range(observation.actions, action + 1):
        store(observation.features, skipped, load(observation.features, 0))
        method.verbs[skipped], method.subjects[skipped] = method.verbs[0], 0
    observation.actions = action + 1
    method.verbs[action], method.subjects[action] = move
    ogre = world.ogres[who]
    dx, dy = wandering(world, ogre, move) if move.verb >= Verb.APPROACH else (0.0, 0.0)
    features = observation.features[action]
    _describe_step(method, world, ogre, 0, dx, dy, features)
    if move.verb != Verb.SHOOT:
        features[Feature.INDULGES.value] = 1
        _describe_pleasure(world, who, dx, dy, 3 * STEP, features)


@rare_kernel
def _offer_shot(method: Method, world: World, who: int, observation: Observation) -> None:
    victim, action = quarry(world, who), Action.SHOOT.value
    if victim != NONE:
        _offer(method, world, who, observation, action, Move(Verb.SHOOT.value, victim))
        observation.features[action, Feature.SHOOTS.value] = 1
        observation.features[action, Feature.SHOT_WORTH.value] = shot_worth(world, who, victim)


@rare_kernel
def _offer_pleasures(method: Method, world: World, who: int, observation: Observation) -> None:
    """The network sees only what each action would pay, so one set of skills serves every character."""
    ogre = world.ogres[who]
    for action in range(observation.actions):
        place = method.subjects[action] if method.verbs[action] == Verb.TOWARDS else 0
        dx, dy = bearing(world, ogre, place)
        _describe_pleasure(world, who, dx, dy, ogre.near_distance[place], observation.features[action])
    if ogre.lazy > 0:
        _offer(method, world, who, observation, Action.REST.value, Move(Verb.STAND.value, 0))
        observation.features[Action.REST.value, Feature.PLEASURE_NOW.value] += PLEASURE_SCALE * rest_pay(ogre)
    other = companion(world, who) if ogre.sociable != 0 else NONE
    if other != NONE:
        verb = Verb.APPROACH.value if ogre.sociable > 0 else Verb.AVOID.value
        _offer(method, world, who, observation, Action.SEEK_OR_SHUN_COMPANY.value, Move(verb, other))
    if ogre.high_ground != 0:
        verb = Verb.CLIMB.value if ogre.high_ground > 0 else Verb.DESCEND.value
        _offer(method, world, who, observation, Action.CLIMB_OR_DESCEND.value, Move(verb, 0))


@kernel
def _describe_pleasure(
    world: World, who: int, dx: float, dy: float, ahead: float, features: Features
) -> None:
    x, y = world.ogres[who].x, world.ogres[who].y
    now, later = (
        comfort_at(world, who, x + dx * STEP, y + dy * STEP),
        comfort_at(world, who, x + dx * ahead, y + dy * ahead),
    )
    features[Feature.PLEASURE_NOW.value] = PLEASURE_SCALE * now
    features[Feature.PLEASURE_AHEAD.value] = PLEASURE_SCALE * later

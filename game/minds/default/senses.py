"""The default outlook's senses and actions. Each action is described by features of its own."""

import math
from enum import IntEnum

from ai.blame import effects
from ai.compiled.kernels import kernel, rare_kernel
from ai.observation import Observation
from game.minds.default.pay import shot_worth
from game.minds.default.state import DefaultOutlook
from game.minds.outlook import Layout, move_for, sense
from game.world.cells import neighbour_distance, spot_of
from game.world.moves import Move, Verb, bearing, circling, quarry, turns_back
from game.world.pickups import rival_for
from game.world.state import NONE, STEP, STEP_TICKS, Ogre, World
from game.world.turns import ticks_left

CHOICES = 3  # the nearest pickups, which it may head for
HORIZON = 10.0  # steps, beyond which a pickup or the episode's end hardly matters
ENDGAME = 12.0  # steps before the end, from when a lead must be one that a single pickup mends


class State(IntEnum):
    PICKUP_WOULD_HARM = 0
    PICKUP_WOULD_HELP = 1
    END_IS_NEAR = 2


class Feature(IntEnum):
    NEARNESS = 0
    NEXT_PICKUP_NEARNESS = 1
    RIVAL_FIRST = 2
    TEAM_MATE_FIRST = 3
    COLLECTS = 4
    COLLECTS_TO_HARM = 5
    TURNS_BACK = 6
    HOLDS_BACK = 7
    HOLDS_BACK_NEEDLESSLY = 8
    SHOOTS = 9
    SHOT_WORTH = 10
    RIVAL_HOLDS_BACK = 11


FEATURES = len(Feature)
LAYOUT = Layout(
    state={name.lower().replace("_", " "): 0 for name in State.__members__},
    features=tuple(name.lower().replace("_", " ") for name in Feature.__members__),
    actions=(
        "circle nearest pickup",
        "towards nearest pickup",
        "towards second nearest",
        "towards third nearest",
        "shoot",
    ),
    sight=CHOICES,
)


@sense.of(DefaultOutlook)
def _sense(outlook: DefaultOutlook, world: World, who: int, observation: Observation) -> bool:
    ogre, method = world.ogres[who], outlook.method
    steps_left = ticks_left(world) * ogre.speed * (1 / STEP_TICKS)
    harm, helps = effects(outlook.ledger, who, steps_left > ENDGAME)
    method.harm, method.reversals = harm, ogre.reversals
    observation.state[State.PICKUP_WOULD_HARM.value] = harm > 0
    observation.state[State.PICKUP_WOULD_HELP.value] = min(helps, 1.0)
    observation.state[State.END_IS_NEAR.value] = _nearness(0.5 * steps_left)

    method.choices = min(ogre.seen, CHOICES)
    for place in range(method.choices):
        _describe_pickup(outlook, world, who, place, observation, 1 + place)
        dx, dy = bearing(world, ogre, place)
        _describe_step(world, ogre, place, dx, dy, harm > 0, observation, 1 + place)
    method.takes_from_mate = observation.features[1, Feature.TEAM_MATE_FIRST.value] > 0
    _copy_features(observation, 1, 0)
    dx, dy = circling(world, ogre, 0) if method.circling else (0.0, 0.0)
    _describe_step(world, ogre, 0, dx, dy, harm > 0, observation, 0)
    observation.features[0, Feature.HOLDS_BACK.value] = 1
    observation.features[0, Feature.HOLDS_BACK_NEEDLESSLY.value] = harm == 0
    observation.actions = 1 + method.choices

    method.quarry = quarry(world, who)
    if method.quarry != NONE:
        _offer_shot(outlook, world, who, observation)
    return False


@kernel
def _nearness(steps: float) -> float:
    """Falls from 1 towards 0 much as a discounted reward does, without the cost of a power."""
    return 1 / (1 + max(steps, 0.0) * (0.5 / HORIZON)) ** 2


@kernel
def _describe_pickup(
    outlook: DefaultOutlook, world: World, who: int, place: int, observation: Observation, action: int
) -> None:
    ogre, features = world.ogres[who], observation.features
    pickup, distance = ogre.near[place], ogre.near_distance[place]
    for feature in range(FEATURES):
        features[action, feature] = 0
    nearness = _nearness((distance - world.rules.reach) * (1 / STEP))
    features[action, Feature.NEARNESS.value] = 2 * nearness - 1
    if outlook.method.lookahead:
        onward = (neighbour_distance(world, pickup) - world.rules.spacing) * (1 / STEP)
        features[action, Feature.NEXT_PICKUP_NEARNESS.value] = 2 * nearness * (_nearness(onward) - 0.75)
    rival, rival_distance = rival_for(world, pickup, who)
    if (
        rival != NONE
        and outlook.method.rivals
        and rival_distance * ogre.speed < distance * world.ogres[rival].speed
    ):
        holds_back = world.ogres[rival].holding_back
        features[action, Feature.RIVAL_HOLDS_BACK.value] = nearness * holds_back
        features[action, Feature.RIVAL_FIRST.value] = nearness * (not holds_back)
        features[action, Feature.TEAM_MATE_FIRST.value] = nearness * (world.ogres[rival].team == ogre.team)


@kernel
def _describe_step(
    world: World,
    ogre: Ogre,
    place: int,
    dx: float,
    dy: float,
    harms: bool,
    observation: Observation,
    action: int,
) -> None:
    # On the way to its target, a step may stumble on the nearest pickup.
    x, y = spot_of(world, ogre.near[0])
    miss = math.sqrt((ogre.x + dx * STEP - x) ** 2 + (ogre.y + dy * STEP - y) ** 2)
    if place > 0:
        miss = min(miss, ogre.near_distance[place] - STEP)
    chance = min(max(0.5 + (world.rules.reach - miss) / (2 * STEP * world.rules.noise + 1e-6), 0.0), 1.0)
    observation.features[action, Feature.COLLECTS.value] = chance
    observation.features[action, Feature.COLLECTS_TO_HARM.value] = chance * harms
    observation.features[action, Feature.TURNS_BACK.value] = turns_back(ogre, dx, dy)


@kernel
def _copy_features(observation: Observation, source: int, action: int) -> None:
    for feature in range(FEATURES):
        observation.features[action, feature] = observation.features[source, feature]


@rare_kernel
def _offer_shot(outlook: DefaultOutlook, world: World, who: int, observation: Observation) -> None:
    """A shot leaves the ogre where it is, so it is described like holding back by the nearest pickup."""
    action = observation.actions
    observation.actions += 1
    _copy_features(observation, 0, action)
    _describe_step(world, world.ogres[who], 0, 0.0, 0.0, False, observation, action)
    observation.features[action, Feature.SHOOTS.value] = 1
    observation.features[action, Feature.SHOT_WORTH.value] = shot_worth(
        outlook, world, who, outlook.method.quarry
    )


@move_for.of(DefaultOutlook)
def _move_for(outlook: DefaultOutlook, action: int) -> Move:
    method = outlook.method
    if action > method.choices:
        return Move(Verb.SHOOT.value, method.quarry)
    hold = Verb.CIRCLE.value if method.circling else Verb.STAND.value
    return Move(hold if action == 0 else Verb.TOWARDS.value, max(action - 1, 0))

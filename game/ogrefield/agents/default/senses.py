"""The default learner's view of a decision: the open actions, each described by features of its own."""

from typing import NamedTuple

from ogrefield.agents.default.ablations import Ablations, make_ablations
from ogrefield.agents.default.features import ACTION_SENSES, PICKUP_SENSES, STATE_SENSES, Situation
from ogrefield.agents.default.layout import CHOICES, HOLD_BACK, TOWARDS_NEAREST, give_slots
from ogrefield.agents.default.rewards import spare_pickups
from ogrefield.agents.senses import sense
from ogrefield.level import Level
from ogrefield.world.hooks import describe_actions, offer_actions
from ogrefield.world.moves import Verb, bearing, circling
from ogrefield.world.options import Move, Options, offer, offer_wait
from ogrefield.world.state import NONE, STEP, World
from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.groups.blame import Ledger, effects, relations_gain

_write_state, _write_pickup, _write_action = STATE_SENSES.write, PICKUP_SENSES.write, ACTION_SENSES.write
_FIRST_OF_ACTION = len(PICKUP_SENSES.names)


class DefaultSenses(NamedTuple):
    parts: Ablations
    situation: Situation
    ledger: Ledger


def make_default_senses(level: Level, world: World, ledger: Ledger) -> DefaultSenses:
    give_slots(level, world)
    situation = Situation.one(per_metre_of_noise=1 / max(2 * STEP * world.rules.noise, 1e-6))
    return DefaultSenses(make_ablations(level.learning), situation, ledger)


@sense.of(DefaultSenses)
def _sense(senses: DefaultSenses, world: World, who: int, options: Options) -> bool:
    situation, observation = senses.situation, options.observation
    harm, helps = effects(senses.ledger, who, spare_pickups(world, who))
    situation.harm, situation.help = harm > 0, min(helps, 1.0)
    _write_state(observation.state, 0, (world, who, situation))
    _offer_pickups(senses, world, who, options)
    first_of_mechanics = observation.actions
    offer_actions(world.mechanics, world, who, options)
    for row in range(first_of_mechanics, observation.actions):
        _describe_mechanics_action(senses, world, who, options, row)
    describe_actions(world.mechanics, world, who, options)
    return False


@kernel
def _offer_pickups(senses: DefaultSenses, world: World, who: int, options: Options) -> None:
    ogre, parts, features = world.ogres[who], senses.parts, options.observation.features
    options.observation.actions = 0
    dx, dy = circling(world, ogre, 0) if parts.circling else (0.0, 0.0)
    verb = Verb.CIRCLE.value if parts.circling else Verb.STAND.value
    offer_wait(options, HOLD_BACK, Move(verb, 0), dx, dy, ogre.near_distance[0])
    for place in range(min(ogre.seen, CHOICES)):
        dx, dy = bearing(world, ogre, place)
        move = Move(Verb.TOWARDS.value, place)
        row = offer(options, TOWARDS_NEAREST + place, move, dx, dy, ogre.near_distance[place])
        _write_pickup(features[row], 0, (world, who, place, parts))
        _write_action(features[row], _FIRST_OF_ACTION, (world, who, options.rows[row], senses.situation))
    _copy_nearest_pickup(options, HOLD_BACK)
    _write_action(
        features[HOLD_BACK], _FIRST_OF_ACTION, (world, who, options.rows[HOLD_BACK], senses.situation)
    )


@kernel
def _copy_nearest_pickup(options: Options, row: int) -> None:
    for feature in range(_FIRST_OF_ACTION):
        options.observation.features[row, feature] = options.observation.features[TOWARDS_NEAREST, feature]


@kernel
def _describe_mechanics_action(
    senses: DefaultSenses, world: World, who: int, options: Options, row: int
) -> None:
    option, features = options.rows[row], options.observation.features[row]
    if option.waits:
        _copy_nearest_pickup(options, row)
    _write_action(features, _FIRST_OF_ACTION, (world, who, option, senses.situation))
    if option.worth_feature != NONE:
        worth = relations_gain(world.hierarchy, who, option.affected, -1.0)
        features[option.worth_feature] = -option.amount * worth

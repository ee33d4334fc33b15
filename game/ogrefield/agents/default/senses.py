"""The default learner's view of a decision: the open actions, each described by features of its own."""

from typing import NamedTuple

from ogrefield.agents.default.ablations import Ablations, make_ablations
from ogrefield.agents.default.features import ACTION_SENSES, PICKUP_SENSES, STATE_SENSES, Situation
from ogrefield.agents.default.layout import CHOICES, HOLD_BACK, TOWARDS_NEAREST, give_slots
from ogrefield.agents.default.rewards import (
    distance_to_next,
    on_critics_clock,
    tell_time,
    ticks_to_collect,
    worth_of_forecast,
)
from ogrefield.agents.senses import begin_sensing, sense
from ogrefield.level import Level
from ogrefield.world.hooks import describe_actions, offer_actions
from ogrefield.world.measures import HITS, HURT, SCORE
from ogrefield.world.moves import Verb, bearing, circling
from ogrefield.world.options import Move, Options, offer, offer_wait
from ogrefield.world.state import NONE, STEP, STEP_TICKS, World
from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.learning.critic.state import Critic
from ogrefield_ai.learning.critic.worth import worth

_write_state, _write_pickup, _write_action = STATE_SENSES.write, PICKUP_SENSES.write, ACTION_SENSES.write
_FIRST_OF_ACTION = len(PICKUP_SENSES.names)


class Answer(Record):
    """The critic's latest to one ogre."""

    worth: float
    events: int  # in the episode by then


class DefaultSenses(NamedTuple):
    parts: Ablations
    situation: Situation
    critic: Critic
    answers: Rows[Answer]


def make_default_senses(level: Level, world: World, critic: Critic) -> DefaultSenses:
    give_slots(level, world)
    situation = Situation.one(per_metre_of_noise=1 / max(2 * STEP * world.rules.noise, 1e-6))
    return DefaultSenses(make_ablations(level.learning), situation, critic, Answer.rows(level.ogre_count))


@begin_sensing.of(DefaultSenses)
def _begin(senses: DefaultSenses, world: World) -> None:
    for answer in senses.answers:
        answer.events = NONE


@sense.of(DefaultSenses)
def _sense(senses: DefaultSenses, world: World, who: int, options: Options) -> bool:
    situation, observation = senses.situation, options.observation
    value = _worth_of_a_pickup(senses, world, who)
    situation.harm, situation.help = value < -1, min(max(value, 0.0), 1.0)
    _write_state(observation.state, 0, (world, who, situation))
    _offer_pickups(senses, world, who, options)
    first_of_mechanics = observation.actions
    offer_actions(world.mechanics, world, who, options)
    for row in range(first_of_mechanics, observation.actions):
        _describe_mechanics_action(senses, world, who, options, row)
    describe_actions(world.mechanics, world, who, options)
    return False


@kernel
def _is_a_step_away(world: World, distance: float) -> bool:
    return distance <= world.rules.reach + STEP * (1 + world.rules.noise)


@kernel
def _worth_of_a_pickup(senses: DefaultSenses, world: World, who: int) -> float:
    """To the ogre's relations. The critic is asked again after any event, or if a step could collect."""
    ogre, critic, answer = world.ogres[who], senses.critic, senses.answers[who]
    if not len(critic.relations):
        return 0.0
    if answer.events != world.clock.events or _is_a_step_away(world, ogre.near_distance[0]):
        tell_time(critic, world)
        # It is asked about the moment after, when the ogre has yet to reach the next pickup.
        wait = STEP_TICKS / ogre.speed + ticks_to_collect(world, who, distance_to_next(world, who))
        ready_at, critic.ready_at[who] = (
            critic.ready_at[who],
            on_critics_clock(world, world.clock.tick + wait),
        )
        answer.worth, answer.events = worth(critic, world.hierarchy, who, who, SCORE, 1.0), world.clock.events
        critic.ready_at[who] = ready_at
    return answer.worth


@kernel
def _offer_pickups(senses: DefaultSenses, world: World, who: int, options: Options) -> None:
    ogre, parts, features = world.ogres[who], senses.parts, options.observation.features
    options.observation.actions = 0
    # Where pickups lie thick, circling one would stumble on another.
    circles = parts.circling and (ogre.seen == 1 or not _is_a_step_away(world, ogre.near_distance[1]))
    dx, dy = circling(world, ogre, 0) if circles else (0.0, 0.0)
    verb = Verb.CIRCLE.value if circles else Verb.STAND.value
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
        changes = (
            (option.affected, option.measure, option.amount),
            (who, HITS, 1.0),
            (option.affected, HURT, 1.0),
        )
        for change in range(len(changes) if option.attacks else 1):
            affected, measure, amount = changes[change]
            features[option.worth_feature] += worth_of_forecast(
                senses.critic, world, who, affected, measure, amount
            )

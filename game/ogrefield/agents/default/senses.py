"""The default learner's view of a decision: the open actions, each described by features of its own."""

from typing import NamedTuple

from ogrefield.agents.default.ablations import Ablations, make_ablations
from ogrefield.agents.default.features import (
    ACTION_SENSES,
    PICKUP_SENSES,
    STATE_SENSES,
    Situation,
    is_a_step_away,
)
from ogrefield.agents.default.layout import CHOICES, HOLD_BACK, TOWARDS_NEAREST, give_slots
from ogrefield.agents.default.rewards import (
    distance_to_next,
    on_critics_clock,
    tell_time,
    ticks_to_collect,
    worth_of_forecast,
)
from ogrefield.agents.senses import sense
from ogrefield.level import Level
from ogrefield.world.hooks import describe_actions, offer_actions
from ogrefield.world.measures import HITS, HURT, SCORE
from ogrefield.world.moves import Verb, bearing, circling
from ogrefield.world.options import Move, Options, offer, offer_wait
from ogrefield.world.state import NONE, STEP, STEP_TICKS, World
from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.learning.critic.state import Critic
from ogrefield_ai.learning.critic.worth import was_asked, weigh

_write_state, _write_pickup, _write_action = STATE_SENSES.write, PICKUP_SENSES.write, ACTION_SENSES.write
_FIRST_OF_ACTION = len(PICKUP_SENSES.names)
# How long an answer lasts: so many steps far from a pickup, and beside one a share of the time left.
FRESH_STEPS, FRESH_SHARE = 3.0, 0.04


class DefaultSenses(NamedTuple):
    parts: Ablations
    situation: Situation
    critic: Critic


def make_default_senses(level: Level, world: World, critic: Critic) -> DefaultSenses:
    give_slots(level, world)
    situation = Situation.one(per_metre_of_noise=1 / max(2 * STEP * world.rules.noise, 1e-6))
    return DefaultSenses(make_ablations(level.learning), situation, critic)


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
def _worth_of_a_pickup(senses: DefaultSenses, world: World, who: int) -> float:
    """To the ogre's relations."""
    ogre, critic = world.ogres[who], senses.critic
    if not len(critic.relations):
        return 0.0
    tell_time(critic, world)
    if _needs_asking(critic, world, who):
        # It is asked about the moment after, when the ogre has yet to reach the next pickup.
        wait = STEP_TICKS / ogre.speed + ticks_to_collect(world, who, distance_to_next(world, who))
        ready_at, critic.ready_at[who] = (
            critic.ready_at[who],
            on_critics_clock(world, world.clock.tick + wait),
        )
        weigh(critic, world.hierarchy, who, who, SCORE, 1.0, False)
        critic.ready_at[who] = ready_at
    return critic.state.heed * critic.answers[who].worth


@kernel
def _needs_asking(critic: Critic, world: World, who: int) -> bool:
    """Asking is slow, and an answer need be fresh only where a step could collect."""
    if not was_asked(critic, world.hierarchy, who, who, SCORE, 1.0):
        return True
    state, answer = critic.state, critic.answers[who]
    changed, age = answer.changes != state.changes, state.now - answer.asked_at
    if is_a_step_away(world, world.ogres[who].near_distance[0]):
        return changed or world.hierarchy.clock.wanted or age >= FRESH_SHARE * state.left
    return changed and age >= FRESH_STEPS


@kernel
def _offer_pickups(senses: DefaultSenses, world: World, who: int, options: Options) -> None:
    ogre, parts, features = world.ogres[who], senses.parts, options.observation.features
    options.observation.actions = 0
    # Where pickups lie thick, circling one would stumble on another.
    circles = parts.circling and (ogre.seen == 1 or not is_a_step_away(world, ogre.near_distance[1]))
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

"""The thesis's senses and rewards: its states (4.2.5, 5.1.1), its steps (4.2.6), and equation 3.9."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.agents.rewards import reward_move
from ogrefield.agents.senses import Layout, begin_sensing, notice, prefetch_senses, sense
from ogrefield.level import Learning
from ogrefield.level.sections.thesis_states import DISTANCES, thesis_actions, thesis_state
from ogrefield.world.cells import nearest_ogre, spot_of
from ogrefield.world.measures import SCORE
from ogrefield.world.moves import Verb
from ogrefield.world.options import Options
from ogrefield.world.state import NONE, STEP, World
from ogrefield.world.tournament import ABSENT, compare, make_tournament
from ogrefield.world.turns import OGRE_BITS
from ogrefield_ai.compiled.hints import prefetch
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.groups.utilities import ROUNDING, lead, modified_reward
from ogrefield_ai.learning.observation import Observation

LOSING, DRAWING, WINNING = 0, 1, 2
PARTS_OF_A_METRE = 64  # to which the tournament compares distances


class Scope(Record):
    pickups: int
    front_runner: bool  # senses the other ogre that is nearest to any pickup
    contenders: bool  # senses the other ogre that is nearest to each pickup in view
    episodic: bool  # a pickup, by anyone, ends everyone's bootstrapping (4.2.3)
    collector: bool  # a pickup ends its collector's bootstrapping
    individual: bool  # beside a team-mate, its standing compares their own scores


class Bearings(Record):
    """What one ogre knew of the score when it last acted. Most actions find it unchanged."""

    placed: int  # pickups, which counts those taken too
    score: float
    standing: np.float32  # of its side


class ThesisSenses(NamedTuple):
    scope: Scope
    closeness: NDArray[np.int64]  # a tournament of each ogre's distance to its nearest pickup
    bearings: Rows[Bearings]


class ThesisRewards(NamedTuple):
    own_only: bool  # teams pay only along with an ogre's own pickups


def thesis_layout(learning: Learning) -> Layout:
    return Layout(thesis_state(learning), (), thesis_actions(learning), learning.nearest)


def make_thesis_senses(learning: Learning, world: World, options: Options) -> ThesisSenses:
    """Its actions are always the same, so they are listed once, here."""
    moves = [(verb, place) for place in range(learning.nearest) for verb in (Verb.TOWARDS, Verb.AWAY)]
    for row, move in enumerate(moves):
        options.rows[row].verb, options.rows[row].subject = move
    scope = Scope.one(
        pickups=learning.nearest,
        front_runner=learning.others in ("any", "both"),
        contenders=learning.others in ("each", "both"),
        episodic=learning.task == "episodic",
        collector=learning.task == "collector",
        individual=learning.standing == "individual",
    )
    return ThesisSenses(scope, make_tournament(len(world.ogres)), Bearings.rows(len(world.ogres)))


@begin_sensing.of(ThesisSenses)
def _begin(senses: ThesisSenses, world: World) -> None:
    senses.closeness[:] = ABSENT
    for bearings in senses.bearings:
        bearings.placed, bearings.score, bearings.standing = world.clock.placed, 0.0, np.float32(DRAWING)


@sense.of(ThesisSenses)
def _sense(senses: ThesisSenses, world: World, who: int, options: Options) -> bool:
    scope, ogre, observation = senses.scope, world.ogres[who], options.observation
    terminal = world.clock.placed != senses.bearings[who].placed and _take_bearings(senses, world, who)
    observation.actions = 2 * ogre.seen
    for place in range(scope.pickups):
        observation.state[place] = _steps(ogre.near_distance[place] if place < ogre.seen else math.inf)
    feature = scope.pickups
    if scope.front_runner:
        key = _enter_closeness(senses, world, who)
        other = NONE if key == ABSENT else key % (1 << OGRE_BITS)
        _describe(senses, world, who, other, (key >> OGRE_BITS) / PARTS_OF_A_METRE, observation, feature)
        feature += 3
    if scope.contenders:
        _describe_contenders(senses, world, who, observation, feature)
    return terminal


@kernel
def _take_bearings(senses: ThesisSenses, world: World, who: int) -> bool:
    """After someone's pickup. Returns whether it ends this ogre's bootstrapping."""
    bearings, score = senses.bearings[who], world.ogres[who].measures[SCORE]
    own = score != bearings.score
    bearings.placed, bearings.score = world.clock.placed, score
    bearings.standing = _standing(lead(world.hierarchy, who))
    return senses.scope.episodic or (senses.scope.collector and own)


@kernel
def _standing(ahead: float) -> np.float32:
    return np.float32(DRAWING + (ahead > ROUNDING) - (ahead < -ROUNDING))


@kernel
def _enter_closeness(senses: ThesisSenses, world: World, who: int) -> int:
    """Reports how near the ogre last saw a pickup, and returns the key of the nearest other."""
    closeness = int(world.ogres[who].near_distance[0] * PARTS_OF_A_METRE)
    return compare(senses.closeness, who, closeness << OGRE_BITS | who)


@rare_kernel
def _describe_contenders(
    senses: ThesisSenses, world: World, who: int, observation: Observation, feature: int
) -> None:
    ogre = world.ogres[who]
    for place in range(senses.scope.pickups):
        x, y = spot_of(world, ogre.near[min(place, ogre.seen - 1)])
        other, square = nearest_ogre(world, x, y, DISTANCES * STEP, who, NONE)
        _describe(senses, world, who, other, math.sqrt(square), observation, feature + 3 * place)


@kernel
def _steps(metres: float) -> float:
    return min(metres * (1 / STEP), DISTANCES - 1.0)


@kernel
def _describe(
    senses: ThesisSenses,
    world: World,
    who: int,
    other: int,
    metres: float,
    observation: Observation,
    feature: int,
) -> None:
    mates = (other != NONE) & (world.ogres[who].team == world.ogres[max(other, 0)].team)
    observation.state[feature] = _steps(metres)
    observation.state[feature + 1] = mates
    observation.state[feature + 2] = senses.bearings[who].standing
    if senses.scope.individual and mates:
        ahead = world.ogres[who].measures[SCORE] - world.ogres[other].measures[SCORE]
        observation.state[feature + 2] = _standing(ahead)


@prefetch_senses.of(ThesisSenses)
def _prefetch(senses: ThesisSenses, who: int) -> None:
    prefetch(senses.bearings[who])


@notice.of(ThesisSenses)
def _notice(senses: ThesisSenses, world: World, who: int) -> None:
    _enter_closeness(senses, world, who)


def make_thesis_rewards(learning: Learning) -> ThesisRewards:
    return ThesisRewards(own_only=learning.team_reward == "own")


@reward_move.of(ThesisRewards)
def _reward_move(rewards: ThesisRewards, world: World, who: int) -> float:
    unpaid = rewards.own_only and not world.ogres[who].collected
    return 0.0 if unpaid else modified_reward(world.hierarchy, who)

"""The thesis's outlook: its states (4.2.5, 5.1.1), steps towards and away (4.2.6), and equation 3.9."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.agents.outlook import Layout, begin_outlook, judge, move_for, prefetch_outlook, sense
from ogrefield.level import Learning
from ogrefield.level.sections.thesis_states import DISTANCES, thesis_actions, thesis_state
from ogrefield.world.cells import nearest_ogre, spot_of
from ogrefield.world.moves import Move, Verb
from ogrefield.world.state import NONE, STEP, Control, World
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
    own_only: bool  # teams pay only along with an ogre's own pickups


class Bearings(Record):
    """What one ogre knew of the score when it last acted. Most actions find it unchanged."""

    taken: int  # by all
    score: int
    standing: np.float32  # of its side


class ThesisOutlook(NamedTuple):
    scope: Scope
    closeness: NDArray[np.int64]  # a tournament of each ogre's distance to its nearest pickup
    bearings: Rows[Bearings]


def thesis_layout(learning: Learning) -> Layout:
    return Layout(thesis_state(learning), (), thesis_actions(learning), learning.nearest)


def make_thesis_outlook(learning: Learning, world: World) -> ThesisOutlook:
    scope = Scope.one(
        pickups=learning.nearest,
        front_runner=learning.others in ("any", "both"),
        contenders=learning.others in ("each", "both"),
        episodic=learning.task == "episodic",
        collector=learning.task == "collector",
        individual=learning.standing == "individual",
        own_only=learning.team_reward == "own",
    )
    return ThesisOutlook(scope, make_tournament(len(world.ogres)), Bearings.rows(len(world.ogres)))


@begin_outlook.of(ThesisOutlook)
def _begin(outlook: ThesisOutlook, world: World) -> None:
    outlook.closeness[:] = ABSENT
    for bearings in outlook.bearings:
        bearings.taken, bearings.score, bearings.standing = 0, 0, np.float32(DRAWING)


@sense.of(ThesisOutlook)
def _sense(outlook: ThesisOutlook, world: World, who: int, observation: Observation) -> bool:
    scope, ogre = outlook.scope, world.ogres[who]
    terminal = world.clock.taken != outlook.bearings[who].taken and _take_bearings(outlook, world, who)
    observation.actions = 2 * ogre.seen
    for place in range(scope.pickups):
        observation.state[place] = _steps(ogre.near_distance[place] if place < ogre.seen else math.inf)
    feature = scope.pickups
    if scope.front_runner:
        key = _enter_closeness(outlook, world, who)
        other = NONE if key == ABSENT else key % (1 << OGRE_BITS)
        _describe(outlook, world, who, other, (key >> OGRE_BITS) / PARTS_OF_A_METRE, observation, feature)
        feature += 3
    if scope.contenders:
        _describe_contenders(outlook, world, who, observation, feature)
    return terminal


@kernel
def _take_bearings(outlook: ThesisOutlook, world: World, who: int) -> bool:
    """After someone's pickup. Returns whether it ends this ogre's bootstrapping."""
    bearings, score = outlook.bearings[who], world.ogres[who].score
    own = score != bearings.score
    bearings.taken, bearings.score = world.clock.taken, score
    bearings.standing = _standing(lead(world.hierarchy, who))
    return outlook.scope.episodic or (outlook.scope.collector and own)


@kernel
def _standing(ahead: float) -> np.float32:
    return np.float32(DRAWING + (ahead > ROUNDING) - (ahead < -ROUNDING))


@kernel
def _enter_closeness(outlook: ThesisOutlook, world: World, who: int) -> int:
    """Reports how near the ogre last saw a pickup, and returns the key of the nearest other."""
    closeness = int(world.ogres[who].near_distance[0] * PARTS_OF_A_METRE)
    return compare(outlook.closeness, who, closeness << OGRE_BITS | who)


@rare_kernel
def _describe_contenders(
    outlook: ThesisOutlook, world: World, who: int, observation: Observation, feature: int
) -> None:
    ogre = world.ogres[who]
    for place in range(outlook.scope.pickups):
        x, y = spot_of(world, ogre.near[min(place, ogre.seen - 1)])
        other, square = nearest_ogre(world, x, y, DISTANCES * STEP, who, NONE)
        _describe(outlook, world, who, other, math.sqrt(square), observation, feature + 3 * place)


@kernel
def _steps(metres: float) -> float:
    return min(metres * (1 / STEP), DISTANCES - 1.0)


@kernel
def _describe(
    outlook: ThesisOutlook,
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
    observation.state[feature + 2] = outlook.bearings[who].standing
    if outlook.scope.individual and mates:
        observation.state[feature + 2] = _standing(float(world.ogres[who].score - world.ogres[other].score))


@prefetch_outlook.of(ThesisOutlook)
def _prefetch(outlook: ThesisOutlook, who: int) -> None:
    prefetch(outlook.bearings[who])


@move_for.of(ThesisOutlook)
def _move_for(outlook: ThesisOutlook, action: int) -> Move:
    return Move(Verb.TOWARDS + action % 2, action // 2)


@judge.of(ThesisOutlook)
def _judge(outlook: ThesisOutlook, world: World, who: int) -> float:
    if world.ogres[who].control != Control.LEARN:
        _enter_closeness(outlook, world, who)
    unpaid = outlook.scope.own_only and not world.ogres[who].collected
    return 0.0 if unpaid else modified_reward(world.hierarchy, who)

"""The conductor (thesis, 7.3): a learner that picks where each new pickup appears, among legal spots.

Each pickup is a short episode of its own, paid when it is collected: more the sooner that is, and the more
good it does the collector's relations.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.agents.budget import planned_episodes
from ogrefield.level import Level
from ogrefield.world.cells import nearest_ogre
from ogrefield.world.lands import lift_newest, pickup_spot, put_pickup, spot_for
from ogrefield.world.measures import SCORE
from ogrefield.world.state import NONE, STEP, STEP_TICKS, World
from ogrefield_ai.compiled.kernels import Generic, kernel, rare_kernel
from ogrefield_ai.compiled.records import Rows
from ogrefield_ai.compiled.streams import Stream
from ogrefield_ai.groups.hierarchy import Hierarchy
from ogrefield_ai.groups.utilities import restore, shortfall, suppose, ties_of
from ogrefield_ai.learning.observation import Observation, make_observation
from ogrefield_ai.learning.sarsa import Learner, Settings, begin_learning, decide, learn, make_memories
from ogrefield_ai.learning.values import Update
from ogrefield_ai.learning.values.network import FIRST_INPUT, Shape, Weights, make_network, make_weights

SPOTS = 8  # to choose from
FEATURES = (
    "nearness",
    "nearness to a busy ogre",
    "nearness to one behind",
    "on its way",
    "on a busy one's way",
)
HIDDEN_UNITS = 16
DISCOUNT = 0.95  # for each half second that a pickup lies uncollected
RANGE = 90.0  # metres, within which it looks for ogres
HOLDING_MEMORY = 0.03  # the weight of an ogre's latest action in how much it has been holding back


class Conductor(NamedTuple):
    learner: Learner  # whose agents are the rows of pickups
    observation: Observation
    spots: NDArray[np.float64]
    placed_at: NDArray[np.int64]  # for each row
    holding: NDArray[np.float64]  # for each ogre, the share of its recent actions


class NoConductor(NamedTuple):
    pass


def untrained_conductor(seed: int) -> Rows[Weights]:
    shape = 1, FIRST_INPUT + len(FEATURES), HIDDEN_UNITS
    return make_weights(np.random.default_rng([seed, 1]).normal(0, 0.3, shape))


def make_conductor(level: Level, weights: Rows[Weights]) -> Conductor:
    rows, shape = level.pickups.count, Shape.one(action_features=len(FEATURES), shared=True)
    network = make_network(shape, rows, weights.units)._replace(weights=weights)
    settings = Settings.one(
        episodes=planned_episodes(level),
        first_alpha=0.005,
        last_alpha=1e-4,
        first_epsilon=0.5,
        last_epsilon=0.05,
    )
    learner = Learner(settings, network, make_memories(rows), Update.one(), Stream.one())
    spots, placed_at = np.zeros((SPOTS, 2)), np.zeros(rows, np.int64)
    return Conductor(learner, make_observation(SPOTS), spots, placed_at, np.zeros(level.ogre_count))


@Generic
def begin_conducting(conductor: Any, world: World, ogres_learner: Learner) -> None:
    """At the start of an episode. Without a conductor, nothing."""


@Generic
def conduct(conductor: Any, world: World, who: int) -> None:
    """After every move. Without a conductor, nothing."""


@begin_conducting.of(Conductor)
def _begin(conductor: Conductor, world: World, ogres_learner: Learner) -> None:
    conductor.learner.settings.learning = ogres_learner.settings.learning
    conductor.learner.stream.key = ~ogres_learner.stream.key
    begin_learning(conductor.learner, world.clock.episode)
    conductor.holding[:] = 0.0


@conduct.of(Conductor)
def _conduct(conductor: Conductor, world: World, who: int) -> None:
    ogre = world.ogres[who]
    holds_back = ogre.holding_back if ogre.target != NONE else not ogre.collected
    conductor.holding[who] += HOLDING_MEMORY * (holds_back - conductor.holding[who])
    if ogre.collected:
        _move_newest_pickup(conductor, world, who)


@rare_kernel
def _move_newest_pickup(conductor: Conductor, world: World, collector: int) -> None:
    row = lift_newest(world.land, world)
    waited = (world.clock.tick - conductor.placed_at[row]) / STEP_TICKS
    worth = 1 - _shortfall_mended(world.hierarchy, collector, -1.0)
    conductor.learner.memories[row].reward = worth * DISCOUNT ** max(waited, 0.0)
    for spot in range(SPOTS):
        x, y = spot_for(world.land, world, row)
        conductor.spots[spot, 0], conductor.spots[spot, 1] = x, y
        _describe(conductor, world, x, y, conductor.observation.features[spot])
    spot = decide(conductor.learner, row, conductor.observation, True)
    learn(conductor.learner, conductor.observation)
    put_pickup(world.land, world, row, conductor.spots[spot, 0], conductor.spots[spot, 1])
    conductor.placed_at[row] = world.clock.tick


@kernel
def _describe(conductor: Conductor, world: World, x: float, y: float, features: NDArray[np.float32]) -> None:
    """Summed over the two nearest ogres."""
    features[:] = 0
    who = NONE
    for _ in range(2):
        who, square = nearest_ogre(world, x, y, RANGE, who, NONE)
        if who == NONE:
            return
        ogre, busy = world.ogres[who], 1 - conductor.holding[who]
        to_x, to_y = pickup_spot(world.land, world, ogre.target) if ogre.target != NONE else (ogre.x, ogre.y)
        nearness, onward = _nearness(math.sqrt(square)), _nearness(math.hypot(to_x - x, to_y - y))
        features[0] += nearness
        features[1] += nearness * busy
        features[2] += nearness * _shortfall_mended(world.hierarchy, who, 1.0)
        features[3] += onward
        features[4] += onward * busy


@rare_kernel
def _shortfall_mended(hierarchy: Hierarchy, who: int, amount: float) -> float:
    """By so much more score for an ogre: up to a point in each relation, and less at a low affiliation."""
    mended = 0.0
    for index in ties_of(hierarchy, who):
        tie = hierarchy.ties[index]
        group, member = hierarchy.groups[tie.group], hierarchy.seats[tie.first_seat]
        if group.is_relation:
            floor = -math.inf if group.aim else 0.0
            before = max(shortfall(hierarchy, group, member), floor)
            saved = suppose(hierarchy, tie, SCORE, amount)
            drop = before - max(shortfall(hierarchy, group, member), floor)
            restore(hierarchy, tie, SCORE, amount, saved)
            mended += min(tie.affiliation, 1.0) * min(max(drop, -1.0), 1.0)
    return mended


@kernel
def _nearness(metres: float) -> float:
    return 3 * math.exp(-metres / (6 * STEP))

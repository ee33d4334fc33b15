"""The conductor (thesis, 7.3): a learner that picks where each new pickup appears, among legal spots.

Each pickup is a short episode of its own, paid when it is collected: more the sooner that is, and the more
good it does the collector's relations.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.world.cells import add_pickup, nearest_ogre, remove_pickup, spot_of
from ogrefield.world.pickups import find_spot
from ogrefield.world.state import NONE, STEP, STEP_TICKS, World
from ogrefield_ai.compiled.kernels import Generic, kernel, rare_kernel
from ogrefield_ai.compiled.streams import Stream
from ogrefield_ai.groups.blame import relations_gain
from ogrefield_ai.learning.observation import MOST_ACTIONS, Observation
from ogrefield_ai.learning.sarsa import Learner, Settings, begin_learning, decide, learn, make_memories
from ogrefield_ai.learning.values import (
    Tensors,
    Update,
    evaluate,
    grown,
    is_full,
    prefetch_values,
    reinforce,
    to_tensors,
    with_tensors,
)
from ogrefield_ai.learning.values.network import FIRST_INPUT, Shape, make_network

SPOTS = MOST_ACTIONS  # to choose from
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
PREFIX = "conductor."


class Conducted(NamedTuple):
    """A value function: the ogres' own, with the conductor's carried along so that they are saved as one."""

    ogres: Any
    learner: Learner  # whose agents are the rows of pickups
    observation: Observation
    spots: NDArray[np.float64]
    placed_at: NDArray[np.int64]  # for each row
    holding: NDArray[np.float64]  # for each ogre, the share of its recent actions


def make_conducted(values: Any, ogres: int, pickups: int, episodes: int, seed: int) -> Conducted:
    units = np.random.default_rng([seed, 1]).normal(0, 0.3, (1, FIRST_INPUT + len(FEATURES), HIDDEN_UNITS))
    network = make_network(Shape.one(action_features=len(FEATURES), shared=True), pickups, units)
    settings = Settings.one(
        episodes=episodes, first_alpha=0.005, last_alpha=1e-4, first_epsilon=0.5, last_epsilon=0.05
    )
    learner = Learner(settings, network, make_memories(pickups), Update.one(), Stream.one())
    spots, placed_at = np.zeros((SPOTS, 2)), np.zeros(pickups, np.int64)
    return Conducted(values, learner, Observation.one(actions=SPOTS), spots, placed_at, np.zeros(ogres))


@Generic
def begin_conducting(values: Any, world: World, ogres_learner: Learner) -> None:
    """At the start of an episode. Without a conductor, nothing."""


@Generic
def conduct(values: Any, world: World, who: int) -> None:
    """After every move. Without a conductor, nothing."""


@begin_conducting.of(Conducted)
def _begin(conducted: Conducted, world: World, ogres_learner: Learner) -> None:
    conducted.learner.settings.learning = ogres_learner.settings.learning
    conducted.learner.stream.key = ~ogres_learner.stream.key
    begin_learning(conducted.learner, world.clock.episode)
    conducted.holding[:] = 0.0


@conduct.of(Conducted)
def _conduct(conducted: Conducted, world: World, who: int) -> None:
    ogre = world.ogres[who]
    holds_back = ogre.holding_back if ogre.target != NONE else not ogre.collected
    conducted.holding[who] += HOLDING_MEMORY * (holds_back - conducted.holding[who])
    if ogre.collected:
        _move_newest_pickup(conducted, world, who)


@rare_kernel
def _move_newest_pickup(conducted: Conducted, world: World, collector: int) -> None:
    row = remove_pickup(world, world.clock.newest)
    waited = (world.clock.tick - conducted.placed_at[row]) / STEP_TICKS
    worth = 1 - relations_gain(world.hierarchy, collector, collector, -1.0)
    conducted.learner.memories[row].reward = worth * DISCOUNT ** max(waited, 0.0)
    for spot in range(SPOTS):
        x, y = find_spot(world)
        conducted.spots[spot, 0], conducted.spots[spot, 1] = x, y
        _describe(conducted, world, x, y, conducted.observation.features[spot])
    spot = decide(conducted.learner, row, conducted.observation, True)
    learn(conducted.learner, conducted.observation)
    add_pickup(world, conducted.spots[spot, 0], conducted.spots[spot, 1], row)
    conducted.placed_at[row] = world.clock.tick


@kernel
def _describe(conducted: Conducted, world: World, x: float, y: float, features: NDArray[np.float32]) -> None:
    """Summed over the two nearest ogres."""
    features[:] = 0
    who = NONE
    for _ in range(2):
        who, square = nearest_ogre(world, x, y, RANGE, who, NONE)
        if who == NONE:
            return
        ogre, busy = world.ogres[who], 1 - conducted.holding[who]
        to_x, to_y = spot_of(world, ogre.target) if ogre.target != NONE else (ogre.x, ogre.y)
        nearness, onward = _nearness(math.sqrt(square)), _nearness(math.hypot(to_x - x, to_y - y))
        features[0] += nearness
        features[1] += nearness * busy
        features[2] += nearness * relations_gain(world.hierarchy, who, who, 1.0)
        features[3] += onward
        features[4] += onward * busy


@kernel
def _nearness(metres: float) -> float:
    return 3 * math.exp(-metres / (6 * STEP))


@evaluate.of(Conducted)
def _evaluate(conducted: Conducted, agent: int, observation: Observation) -> None:
    evaluate(conducted.ogres, agent, observation)


@reinforce.of(Conducted)
def _reinforce(conducted: Conducted, update: Update, observation: Observation) -> None:
    reinforce(conducted.ogres, update, observation)


@prefetch_values.of(Conducted)
def _prefetch(conducted: Conducted, agent: int) -> None:
    prefetch_values(conducted.ogres, agent)


@is_full.of(Conducted)
def _is_full(conducted: Conducted) -> bool:
    return is_full(conducted.ogres)


@grown.of(Conducted)
def _grown(conducted: Conducted) -> Conducted:
    return conducted._replace(ogres=grown(conducted.ogres))


@to_tensors.of(Conducted)
def _to_tensors(conducted: Conducted) -> Tensors:
    own = to_tensors(conducted.learner.values)
    return to_tensors(conducted.ogres) | {PREFIX + name: tensor for name, tensor in own.items()}


@with_tensors.of(Conducted)
def _with_tensors(conducted: Conducted, tensors: Tensors) -> Conducted:
    own = {name.removeprefix(PREFIX): tensor for name, tensor in tensors.items() if name.startswith(PREFIX)}
    with_tensors(conducted.learner.values, own)
    return conducted._replace(ogres=with_tensors(conducted.ogres, tensors))

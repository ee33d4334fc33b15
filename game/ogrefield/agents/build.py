"""From a level's `learning` section to the minds that play it."""

import math
from typing import Any

import numpy as np

from ogrefield.agents.conductor import make_conducted
from ogrefield.agents.default.features import LAYOUT, features_in_use
from ogrefield.agents.default.state import make_default_outlook
from ogrefield.agents.loop import Director, Minds
from ogrefield.agents.outlook import Layout
from ogrefield.agents.scripts import SCRIPT_SIGHT
from ogrefield.agents.thesis import make_thesis_outlook, thesis_layout
from ogrefield.level import Learning, Level
from ogrefield.world.build import Purpose
from ogrefield.world.state import NONE, STEP, Control, World
from ogrefield_ai.compiled.records import Rows
from ogrefield_ai.compiled.streams import make_stream
from ogrefield_ai.learning.observation import Observation
from ogrefield_ai.learning.sarsa import Learner, Memory, Settings, make_memories
from ogrefield_ai.learning.values import Update
from ogrefield_ai.learning.values.coded import START_SPREAD, make_coded
from ogrefield_ai.learning.values.network import FIRST_INPUT, Shape, make_network
from ogrefield_ai.learning.values.table import TableHeader, make_table
from ogrefield_ai.learning.values.tiles import make_tiles

HIDDEN_UNITS = 16
OPTIMISTIC_VALUE = 2.0  # a team's ogre is paid this for a pickup
NETWORK_METRES = 100  # the thesis's network sees distances in units of this (6.2.1)
LOUDEST_ENTRY = 3  # times the smallest learning entry
QUIETEST = 0.1  # of the full learning rate, however outnumbering an entry is
LOUDEST_CROWD = 500  # ogres at the full learning rate
# A budget in steps gives a crowd few episodes, so it stretches to this many, by this much at most.
LEAST_EPISODES, MOST_STRETCH = 120, 5


def layout_of(learning: Learning) -> Layout:
    return thesis_layout(learning) if learning.senses == "thesis" else LAYOUT


def episode_steps(level: Level) -> int:
    """About how many actions an episode takes."""
    if level.episode.actions:
        return level.episode.actions * level.ogre_count
    return max(round(level.actions_per_second * (level.episode.seconds or 0)), level.ogre_count)


def episode_work(level: Level) -> int:
    """Its cost, for budgets in steps. Placing a pickup costs about as much as an action."""
    return max(episode_steps(level), level.pickups.count)


def planned_episodes(level: Level) -> int:
    """The length of training, which α's and ε's schedules span."""
    if level.learning.episodes is not None:
        return level.learning.episodes
    episodes = level.learning.steps / episode_work(level)
    return math.ceil(max(episodes, min(LEAST_EPISODES, MOST_STRETCH * episodes)))


def blank_values(level: Level, seed: int) -> Any:
    """The level's value function before any learning."""
    return with_conductor(level, _ogres_values(level, seed), seed)


def with_conductor(level: Level, values: Any, seed: int) -> Any:
    if not level.conductor:
        return values
    return make_conducted(values, level.ogre_count, level.pickups.count, planned_episodes(level), seed)


def _ogres_values(level: Level, seed: int) -> Any:
    learning, layout, agents = level.learning, layout_of(level.learning), level.ogre_count
    sizes, start = list(layout.state.values()), OPTIMISTIC_VALUE if learning.start == "optimistic" else 0.0
    if learning.senses == "default":
        inputs = len(sizes) + len(layout.features)
        units = np.random.default_rng(seed).normal(0, inputs**-0.5, (1, FIRST_INPUT + inputs, HIDDEN_UNITS))
        shape = Shape.one(state_features=len(sizes), action_features=features_in_use(level), shared=True)
        units[:, FIRST_INPUT + len(sizes) + shape.action_features :] = 0
        shape.printed = learning.update == "printed"
        return make_network(shape, agents, units, start)
    if learning.values == "network":
        printed = learning.update == "printed"
        return make_coded(sizes, len(layout.actions), STEP / NETWORK_METRES, agents, printed, start, seed)
    header = TableHeader.one(
        actions=len(layout.actions),
        accumulating=learning.traces == "accumulating",
        trace_length=learning.trace_length,
        start=start,
        start_spread=START_SPREAD if learning.start == "random" else 0,
        salt=make_stream(seed).key,
    )
    return (make_tiles if learning.values == "tiles" else make_table)(sizes, agents, header)


def _memories(level: Level) -> Rows[Memory]:
    """Ogres that share a network must share the teaching of it.

    A host would drown out its few rivals, and its random actions alone would outscore them. And a crowd
    meets the same situation all at once, so its updates add up like one large step.
    """
    if level.learning.senses == "thesis" or not (
        learners := [o.count for o in level.ogres.values() if o.control == "learn"]
    ):
        return make_memories(level.ogre_count)
    counts = np.array([ogre.count for ogre in level.ogres.values()])
    voices = np.repeat(np.minimum(LOUDEST_ENTRY * min(learners) / counts, 1), counts)
    alphas = np.maximum(voices, QUIETEST)
    return make_memories(len(voices), alphas * min(LOUDEST_CROWD / alphas.sum(), 1), voices)


def build_minds(level: Level, world: World, values: Any, seed: int, purpose: Purpose) -> Minds:
    """They learn if the purpose is training. The world's ogres are given the sight that they need."""
    learning, ogres = level.learning, world.ogres
    sights = SCRIPT_SIGHT | {Control.LEARN: layout_of(learning).sight}
    ogres.sight[:] = np.array([sights.get(control, 2) for control in Control])[ogres.control]
    director = Director.one(stand_in=NONE, watched=NONE)
    for who in np.flatnonzero(ogres.control == Control.STAND_IN):
        director.stand_in, director.stand_in_speed = int(who), ogres[who].speed
    softmax = learning.exploration == "softmax"
    epsilon = 0 if softmax else learning.epsilon
    settings = Settings.one(
        learning=purpose == Purpose.TRAINING,
        off_policy=learning.algorithm == "q-learning",
        gamma=learning.gamma,
        lambda_=learning.lambda_,
        temperature=learning.temperature if softmax else 0,
        episodes=planned_episodes(level),
        first_alpha=learning.alpha,
        last_alpha=learning.alpha * (1 - learning.alpha_falls_by),
        first_epsilon=epsilon,
        last_epsilon=epsilon * (1 - learning.epsilon_falls_by),
    )
    thesis = learning.senses == "thesis"
    return Minds(
        director=director,
        outlook=make_thesis_outlook(learning, world) if thesis else make_default_outlook(learning, world),
        learner=Learner(settings, values, _memories(level), Update.one(), make_stream(seed, purpose, 1)),
        observation=Observation.one(),
        watched=Observation.rows(1),
        stream=make_stream(seed, purpose, 2),
    )

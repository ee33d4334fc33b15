"""Players to sit at the board: a brain's network, and the opponents that need no training."""

from enum import IntEnum

import numpy as np

from ogrefield.classics.brain import Brain, Tensors, changed_level
from ogrefield.classics.tavern.choice import AT_RANDOM, Player, Style
from ogrefield.classics.tavern.features import FEATURES, Feature
from ogrefield.classics.tavern.inputs import BORNE_OFF, INPUTS, RAW_INPUTS
from ogrefield.level.sections.tavern import TavernLevel
from ogrefield_ai.learning.td import FIRST_INPUT, FIRST_OUTPUT, OUTPUTS, first_units, make_weights

# What the novice likes in a position: of its own features, and then of the other side's.
NOVICE_LIKES = (
    {Feature.PIPS: -1.0, Feature.OUTSIDE: -0.1, Feature.TRAPPED: -0.1},
    {Feature.PIPS: 1.5, Feature.SHOTS: -0.1, Feature.DAMAGE: -0.1, Feature.WALL: 0.3, Feature.SHUT_OUT: 0.4},
)
NOVICE_LIKES_BEARING_OFF = 1.0


class Purpose(IntEnum):
    """Each has dice of its own."""

    TRAINING = 0
    PROGRESS = 1
    EVALUATION = 2
    MATCH = 3
    ROLLOUT = 4


def blank_tensors(level: TavernLevel, seed: int) -> Tensors:
    """One copy of the network for each table. They differ only in the middle of a round."""
    learning = level.learning
    return {
        "units": np.stack([first_units(INPUTS, learning.hidden, seed)] * learning.tables),
        "output_biases": np.zeros((learning.tables, OUTPUTS), np.float32),
    }


def check_fit(brain: Brain[TavernLevel], level: TavernLevel) -> None:
    """Refuses a level that the brain doesn't suit."""
    for key in ("inputs", "hidden"):
        if getattr(level.learning, key) != getattr(brain.level.learning, key):
            raise changed_level(f"`learning.{key}`")


def make_player(level: TavernLevel, tensors: Tensors, plies: int = 1) -> Player:
    """The network alone, as it plays while learning."""
    weights = make_weights(INPUTS, level.learning.hidden, 1)
    for name, copies in tensors.items():
        getattr(weights, name)[0] = copies.mean(axis=0, dtype=np.float64)
    return Player(weights[0], Style.one(features=level.learning.inputs == "features", plies=plies))


def player_for(level: TavernLevel, brain: Brain[TavernLevel] | None, plies: int = 1) -> Player:
    """With no brain, it is untrained."""
    if brain:
        check_fit(brain, level)
    player = make_player(level, brain.tensors if brain else blank_tensors(level, 0), plies)
    player.style.wary = True
    return player


def random_player(level: TavernLevel) -> Player:
    return make_player(level, {}, AT_RANDOM)


def novice(level: TavernLevel) -> Player:
    """Rules of thumb, as a network with one unit in use: hit, build points, leave few shots, run home."""
    weights = make_weights(INPUTS, level.learning.hidden, 1)[0]
    unit = weights.units[:, 0]
    unit[FIRST_OUTPUT] = 1
    unit[FIRST_INPUT + BORNE_OFF] = NOVICE_LIKES_BEARING_OFF
    for side, likes in enumerate(NOVICE_LIKES):
        for feature, liking in likes.items():
            unit[FIRST_INPUT + RAW_INPUTS + side * FEATURES + feature] = liking
    return Player(weights, Style.one(features=True, plies=1))

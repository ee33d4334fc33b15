"""What the default outlook keeps track of."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Learning
from ogrefield.level.sections.learning import DEPARTURES
from ogrefield.world.state import STEP, STEP_TICKS, World
from ogrefield_ai.compiled.records import Record, block
from ogrefield_ai.groups.blame import Ledger, make_ledger
from ogrefield_ai.learning.observation import MOST_ACTION_FEATURES, MOST_ACTIONS

# How soon a rival's next pickup must be due to excuse taking a lead, at affiliation 1 and at the largest.
PATIENCE = 40 * STEP_TICKS
LEAST_PATIENCE = 3 * STEP_TICKS


class Method(Record):
    """The departures from the thesis. `learning.without` switches them off."""

    blame: bool
    foresight: bool
    circling: bool
    rivals: bool
    lookahead: bool
    poise: bool
    per_metre_of_noise: float  # one over the spread in a step's length
    blank: NDArray[np.float32] = block(np.float32, 1, MOST_ACTION_FEATURES)

    # Of the ogre that is deciding:
    reversals: int  # so far
    verbs: NDArray[np.int64] = block(np.int64, MOST_ACTIONS)  # the move that each action stands for
    subjects: NDArray[np.int64] = block(np.int64, MOST_ACTIONS)
    harm: float  # that a pickup of its would do
    takes_from_mate: bool  # a closer team-mate is heading for its nearest pickup


class DefaultOutlook(NamedTuple):
    method: Method
    ledger: Ledger


def make_default_outlook(learning: Learning, world: World) -> DefaultOutlook:
    method = Method.one(**{name: name not in learning.without for name in DEPARTURES})
    method.per_metre_of_noise = 1 / max(2 * STEP * world.rules.noise, 1e-6)
    return DefaultOutlook(method, make_ledger(world.hierarchy, PATIENCE, LEAST_PATIENCE))

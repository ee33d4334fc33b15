"""What an agent has to go on at one decision."""

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.records import Record, block

# An observation's size is compiled in, so it is at least this, and otherwise a power of two.
USUAL_ACTIONS, USUAL_STATE_FEATURES, USUAL_ACTION_FEATURES = 8, 32, 16
MOST_CATEGORIES = 3  # a state feature with more whole values than this is a measure, such as a distance


class Observation(Record):
    state: NDArray[np.float32]
    features: NDArray[np.float32]  # of each open action
    blank: NDArray[np.float32]  # one row of zeros, to clear those with
    values: NDArray[np.float64]  # Q(s, a), which a value function fills in
    names: NDArray[np.int64]  # which of the caller's actions each is
    actions: int  # how many are open
    chosen: int


def make_observation(actions: int = 0, state: int = 0, features: int = 0) -> Observation:
    """With room for at least so many."""
    rows, width = _room(actions, USUAL_ACTIONS), _room(features, USUAL_ACTION_FEATURES)
    return Observation.sized(
        state=block(np.float32, _room(state, USUAL_STATE_FEATURES)),
        features=block(np.float32, rows, width),
        blank=block(np.float32, 1, width),
        values=block(np.float64, rows),
        names=block(np.int64, rows),
    ).one(names=range(rows), actions=actions)


def _room(wanted: int, least: int) -> int:
    return max(least, 1 << (wanted - 1).bit_length())

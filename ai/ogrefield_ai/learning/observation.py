"""What an agent has to go on at one decision."""

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.records import Record, block

MOST_ACTIONS = 8
MOST_STATE_FEATURES = 32
MOST_ACTION_FEATURES = 16
MOST_CATEGORIES = 3  # a state feature with more whole values than this is a measure, such as a distance


class Observation(Record):
    actions: int  # how many are open
    chosen: int
    state: NDArray[np.float32] = block(np.float32, MOST_STATE_FEATURES)
    features: NDArray[np.float32] = block(np.float32, MOST_ACTIONS, MOST_ACTION_FEATURES)  # of each action
    values: NDArray[np.float64] = block(np.float64, MOST_ACTIONS)  # Q(s, a), which a value function fills in

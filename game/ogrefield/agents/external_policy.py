"""The entry point for torch networks and bots. It runs the one loop until that waits for values."""

import numpy as np
from numpy.typing import NDArray

from ogrefield.agents.loop import Minds, Stop, play
from ogrefield.world.state import NONE, World
from ogrefield_ai.compiled.tuple_array import TupleArray, get_tuple
from ogrefield_ai.learning.values.lambda_returns import Inputs, Log, write_inputs


def step_worlds(
    tuples: TupleArray,
    example: tuple[World, Minds],
    log: Log,
    last_episodes: NDArray[np.int64],
    values: NDArray[np.float64],
    inputs: Inputs,
    until: int,
) -> int:
    """Takes each world to its next learner's decision. Returns how many rows of `inputs` they have filled.

    The next call must bring those rows' `values`.
    """
    read = written = 0
    for index, last_episode in enumerate(last_episodes):
        world, minds = get_tuple(tuples[index], example)
        observation = minds.options.observation
        if minds.state.waiting != NONE:
            for row in range(observation.actions):
                observation.values[row] = values[read + row]
            read += observation.actions
        if play(world, minds, last_episode, until) == Stop.WAITING:
            for row in range(observation.actions):
                write_inputs(log, observation, row, inputs, written + row)
            written += observation.actions
    return written

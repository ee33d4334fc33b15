"""The entry point for torch networks and bots. It runs the one loop until that waits for values."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ogrefield.agents.loop import Stop, play
from ogrefield.world.state import NONE
from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.references import by_reference
from ogrefield_ai.compiled.tuple_array import TupleArray, get_tuple
from ogrefield_ai.learning.values.lambda_returns import Inputs, Log, write_inputs
from ogrefield_ai.learning.values.perceptron import Perceptron, score_rows


def step_worlds(
    tuples: TupleArray,
    kind: Any,
    log: Log,
    last_episodes: NDArray[np.int64],
    values: NDArray[np.float64],
    inputs: Inputs,
    until: int,
    copy: Perceptron,
    rows: int,
    rounds: int,
) -> int:
    """Takes each world to its next learner's decision. Returns how many rows of `inputs` they have filled.

    The next call must bring those `rows`' `values`, or a copy of the network to find them by. With a copy,
    it goes on for so many rounds.
    """
    while True:
        if len(copy.widths):
            score_rows(copy, inputs, rows, values)
        rows, rounds = _step_each(tuples, kind, log, last_episodes, values, inputs, until), rounds - 1
        if rows == 0 or rounds <= 0 or not len(copy.widths):
            return rows


@kernel
def _step_each(
    tuples: TupleArray,
    kind: Any,
    log: Log,
    last_episodes: NDArray[np.int64],
    values: NDArray[np.float64],
    inputs: Inputs,
    until: int,
) -> int:
    read = written = 0
    for index, last_episode in enumerate(last_episodes):
        world, minds = get_tuple(tuples[index], kind)
        world, minds = by_reference(world), by_reference(minds)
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

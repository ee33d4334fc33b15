"""Entry points for learners whose minds are outside compiled code: torch networks and PettingZoo's agents.

Each runs the one loop until it waits for a learner, and then gives it the values of that learner's actions.
"""

import numpy as np
from numpy.typing import NDArray

from ogrefield.agents.loop import Minds, Stop, play
from ogrefield.agents.senses import sense
from ogrefield.world.sight import look
from ogrefield.world.state import NONE, World
from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.compiled.tuple_array import TupleArray, get_tuple
from ogrefield_ai.learning.observation import Observation
from ogrefield_ai.learning.values.lambda_returns import Inputs, Log, write_inputs


class Seat(Record):
    """One PettingZoo agent."""

    who: int
    action: int
    reward: float  # over the latest step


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


def step_seats(
    world: World,
    minds: Minds,
    seats: Rows[Seat],
    seat_of: NDArray[np.int64],
    states: NDArray[np.float32],
    options: NDArray[np.float32],
    until: int,
) -> bool:
    """Plays to the tick `until`, beginning an episode if none is under way. Returns whether it is then over.

    A learner takes its seat's action whenever it is ready, or action 0 if that one isn't open.
    """
    for seat in seats:
        seat.reward = 0.0
    episode = world.clock.episode + world.clock.over
    while play(world, minds, episode, until) == Stop.WAITING:
        seat = seats[seat_of[minds.state.waiting]]
        _collect_reward(minds, seat)
        _prefer(minds.options.observation, seat.action)
    for row, seat in enumerate(seats):
        _collect_reward(minds, seat)
        _look_ahead(world, minds, seat.who, states[row], options[row])
    return world.clock.over


@kernel
def _prefer(observation: Observation, action: int) -> None:
    """Values that make it the greedy choice, if it is open, and otherwise the first that is."""
    for row in range(observation.actions):
        observation.values[row] = 2 * (observation.names[row] == action) + (row == 0)


@kernel
def _collect_reward(minds: Minds, seat: Seat) -> None:
    memory = minds.learner.memories[seat.who]
    seat.reward += memory.reward
    memory.reward = 0.0


@kernel
def _look_ahead(
    world: World, minds: Minds, who: int, state: NDArray[np.float32], options: NDArray[np.float32]
) -> None:
    """What the ogre senses from where its action ends. An option is a 1 if it is open, then its features."""
    observation = minds.options.observation
    look(world, world.ogres[who])
    sense(minds.senses, world, who, minds.options)
    for feature in range(len(state)):
        state[feature] = observation.state[feature]
    options[:] = 0.0
    for row in range(observation.actions):
        option = options[observation.names[row]]
        option[0] = 1.0
        for feature in range(len(option) - 1):
            option[1 + feature] = observation.features[row, feature]

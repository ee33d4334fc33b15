"""Entry points for learners whose minds are outside compiled code: torch networks and PettingZoo's agents."""

import numpy as np
from numpy.typing import NDArray

from ogrefield.agents.loop import Minds, begin, carry_out, learners_move
from ogrefield.agents.outlook import move_for, sense
from ogrefield.agents.scripts import scripted_move
from ogrefield.world.sight import look
from ogrefield.world.state import NONE, Control, World
from ogrefield.world.turns import advance
from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.compiled.tuple_array import TupleArray, get_tuple
from ogrefield_ai.learning.sarsa import learn
from ogrefield_ai.learning.values.lambda_returns import Inputs, Log, write_inputs


class Turn(Record):
    """Where one world of a batch stands."""

    last_episode: int  # to be played
    who: int  # the learner that waits for its actions' values, or NONE
    terminal: bool


class Seat(Record):
    """One PettingZoo agent."""

    who: int
    action: int
    reward: float  # over the latest step


@kernel
def _next_learner(world: World, minds: Minds, until: int) -> int:
    """Plays everyone else, until a learner is ready. Returns it, or NONE as `advance` does."""
    while True:
        who = advance(world, until)
        if who == NONE or world.ogres[who].control == Control.LEARN:
            return who
        carry_out(world, minds, who, scripted_move(world, who, minds.director.dithering, minds.stream))


def step_worlds(
    tuples: TupleArray,
    example: tuple[World, Minds],
    log: Log,
    turns: Rows[Turn],
    values: NDArray[np.float64],
    inputs: Inputs,
    until: int,
) -> int:
    """Takes each world to its next learner's decision. Returns how many rows of `inputs` they have filled.

    The next call must bring those rows' `values`.
    """
    read = written = 0
    for index, turn in enumerate(turns):
        world, minds = get_tuple(tuples[index], example)
        observation = minds.observation
        if turn.who != NONE:
            for action in range(observation.actions):
                observation.values[action] = values[read + action]
            read += observation.actions
            carry_out(world, minds, turn.who, learners_move(world, minds, turn.who, turn.terminal))
            learn(minds.learner, observation)
        turn.who = _next_decision(world, minds, turn.last_episode, until)
        if turn.who != NONE:
            turn.terminal = sense(minds.outlook, world, turn.who, observation)
            for action in range(observation.actions):
                write_inputs(log, observation, action, inputs, written + action)
            written += observation.actions
    return written


@kernel
def _next_decision(world: World, minds: Minds, last_episode: int, until: int) -> int:
    while not world.clock.over or world.clock.episode < last_episode:
        if world.clock.over:
            begin(world, minds)
        who = _next_learner(world, minds, until)
        if who != NONE or not world.clock.over:
            return who
    return NONE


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
    if world.clock.over:
        begin(world, minds)
    for seat in seats:
        seat.reward = 0.0
    observation = minds.observation
    while True:
        who = _next_learner(world, minds, until)
        if who == NONE:
            break
        seat = seats[seat_of[who]]
        _collect_reward(minds, seat)
        sense(minds.outlook, world, who, observation)
        action = seat.action if seat.action < observation.actions else 0
        carry_out(world, minds, who, move_for(minds.outlook, action))
    for row, seat in enumerate(seats):
        _collect_reward(minds, seat)
        _look_ahead(world, minds, seat.who, states[row], options[row])
    return world.clock.over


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
    observation = minds.observation
    look(world, world.ogres[who])
    sense(minds.outlook, world, who, observation)
    for feature in range(len(state)):
        state[feature] = observation.state[feature]
    for action in range(len(options)):
        is_open = options[action, 0] = action < observation.actions
        for feature in range(options.shape[1] - 1):
            options[action, 1 + feature] = observation.features[action, feature] if is_open else 0.0

"""The entry point for PettingZoo's agents. It runs the one loop, and answers when that waits."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.agents.loop import Minds, Stop, play
from ogrefield.agents.senses import sense
from ogrefield.world.lands import before_sensing, choose_afresh
from ogrefield.world.state import NONE
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.compiled.references import by_reference
from ogrefield_ai.compiled.tuple_array import TupleArray, get_tuple
from ogrefield_ai.learning.observation import Observation


class Seat(Record):
    """One agent."""

    who: int
    action: int
    reward: float  # over the latest step
    ready_at: int  # the tick


class Seating(NamedTuple):
    seats: Rows[Seat]
    seat_of: NDArray[np.int64]  # for each ogre that has one
    states: NDArray[np.float32]  # [seat, sense]
    options: NDArray[np.float32]  # [seat, action, a 1 if it is open and then its features]
    limit: float  # of a sense or a feature, either way


def step_seats(packed: TupleArray, kind: Any, until: int, by_turns: bool) -> tuple[int, bool]:
    """Plays to the tick `until`, or by turns to the next decision.

    Returns the seat whose turn it is, or NONE, and whether the episode is over.
    A learner takes its seat's action whenever it is ready, or its first open action if that one isn't open.
    An episode begins if none is under way.
    """
    world, minds, seating = get_tuple(packed[0], kind)  # passing them would take longer than the step
    world, minds = by_reference(world), by_reference(minds)
    episode, turn = world.clock.episode + world.clock.over, NONE
    for seat in seating.seats:
        seat.reward = 0.0
    while turn == NONE:
        if minds.state.waiting != NONE:
            seat = seating.seats[seating.seat_of[minds.state.waiting]]
            _collect_reward(minds, seat)
            prefer(minds.options.observation, seat.action)
        if play(world, minds, episode, until) != Stop.WAITING:
            break
        if by_turns:
            turn = seating.seat_of[minds.state.waiting]
            _show(minds.options.observation, seating, turn)
    for row, seat in enumerate(seating.seats):
        _collect_reward(minds, seat)
        seat.ready_at = world.ogres[seat.who].ends
        if turn == NONE:  # what it senses from where its action ends
            choose_afresh(world.land, world, seat.who)  # so that every step's action counts
            before_sensing(world.land, world, seat.who)
            sense(minds.senses, world, seat.who, minds.options)
            _show(minds.options.observation, seating, row)
    return turn, world.clock.over


@kernel
def prefer(observation: Observation, action: int) -> None:
    """Values that make it the greedy choice, if it is open, and otherwise the first that is."""
    for row in range(observation.actions):
        observation.values[row] = 2 * (observation.names[row] == action) + (row == 0)


@kernel
def _collect_reward(minds: Minds, seat: Seat) -> None:
    memory = minds.learner.memories[seat.who]
    seat.reward += memory.reward
    memory.reward = 0.0


@rare_kernel
def _show(observation: Observation, seating: Seating, seat: int) -> None:
    state, options, limit = seating.states[seat], seating.options[seat], seating.limit
    for column in range(len(state)):
        state[column] = min(max(observation.state[column], -limit), limit)
    options[:] = 0.0
    for row in range(observation.actions):
        option = options[observation.names[row]]
        option[0] = 1.0
        for feature in range(len(option) - 1):
            option[1 + feature] = min(max(observation.features[row, feature], -limit), limit)

"""Stands in for a network that lives outside compiled code: values are handed in, and updates are logged.

With the weights held still, the updates that sarsa(λ) makes through its traces sum to one term for each
decision: that action's gradient times its `credit`. The credit is the λ-return less the action's value, so
one backward pass over a log does what a trace for each agent would.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.compiled.kernels import kernel
from ai.compiled.records import Record, Rows
from ai.observation import Observation
from ai.values import evaluate, reinforce

Inputs = NDArray[np.float32]  # a row for each action: the state's features, then the action's own


class OutsideNetwork(ABC):
    @abstractmethod
    def score(self, inputs: Inputs) -> NDArray[np.float64]:
        """The value of each row."""


class Entry(Record):
    agent: int
    value: float  # of the action taken
    step: float  # the error in the value of the agent's action before this one
    decay: float  # of its trace, after that error
    followed: bool  # by another decision of the agent's in this log, without which nothing can be learned
    credit: float


class Tally(Record):
    state_features: int
    entries: int


class Log(NamedTuple):
    tally: Tally
    entries: Rows[Entry]
    inputs: Inputs  # of each entry's action
    following: NDArray[np.int64]  # room for `assign_credit` to note an entry for each agent


class Deferred(NamedTuple):
    log: Log  # several worlds may share one
    first_agent: int  # this world's, among all that do


def make_log(room: int, agents: int, state_features: int, action_features: int) -> Log:
    inputs = np.zeros((room, state_features + action_features), np.float32)
    return Log(Tally.one(state_features=state_features), Entry.rows(room), inputs, np.zeros(agents, np.int64))


@kernel
def write_inputs(log: Log, observation: Observation, action: int, inputs: Inputs, row: int) -> None:
    first = log.tally.state_features
    for feature in range(first):
        inputs[row, feature] = observation.state[feature]
    for feature in range(inputs.shape[1] - first):
        inputs[row, first + feature] = observation.features[action, feature]


@evaluate.of(Deferred)
def _evaluate(deferred: Deferred, agent: int, observation: Observation) -> None:
    """The caller has filled the values in."""


@reinforce.of(Deferred)
def _reinforce(
    deferred: Deferred, agent: int, step: float, decay: float, observation: Observation, action: int
) -> float:
    log = deferred.log
    entry = log.entries[log.tally.entries]
    entry.agent, entry.value = deferred.first_agent + agent, observation.values[action]
    entry.step, entry.decay = step, decay
    write_inputs(log, observation, action, log.inputs, log.tally.entries)
    log.tally.entries += 1
    return entry.value


def assign_credit(log: Log) -> None:
    """An entry point for the compiler. For each agent, credit[t] = step[t+1] + decay[t+1] * credit[t+1]."""
    log.following[:] = 0  # no entry is followed by the first
    for row in range(log.tally.entries - 1, -1, -1):
        entry = log.entries[row]
        following = log.entries[log.following[entry.agent]]
        entry.followed = log.following[entry.agent] > 0
        entry.credit = following.step + following.decay * following.credit if entry.followed else 0.0
        log.following[entry.agent] = row

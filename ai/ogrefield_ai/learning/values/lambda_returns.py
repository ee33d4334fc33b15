"""Stands in for a network that lives outside compiled code: values are handed in, and updates are logged.

With the weights held still, the updates that sarsa(λ) makes through its traces sum to one term for each
decision: that action's gradient, times its λ-return less its value. So one backward pass over a log does what
a trace for each agent would.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.learning.observation import Observation
from ogrefield_ai.learning.values import Update, evaluate, is_external, reinforce

Inputs = NDArray[np.float32]  # a row for each action: the state's features, then the action's own


class ExternalNetwork(ABC):
    @abstractmethod
    def score(self, inputs: Inputs) -> NDArray[np.float64]:
        """The value of each row."""


class Decision(Record):
    agent: int
    value: float  # of the action taken
    teaches: bool  # about the agent's action before this one
    target: float  # for that action's value
    decay: float  # of its trace, after that update
    followed: bool  # in this log by a decision that teaches about it
    lambda_return: float


class LogHeader(Record):
    state_features: int
    entries: int


class Log(NamedTuple):
    tally: LogHeader
    entries: Rows[Decision]
    inputs: Inputs  # of each entry's action
    following: NDArray[np.int64]  # room for `find_returns` to note an entry for each agent


class External(NamedTuple):
    log: Log  # several worlds may share one
    first_agent: int  # this world's, among all that do


def make_log(room: int, agents: int, state_features: int, action_features: int) -> Log:
    inputs = np.zeros((room, state_features + action_features), np.float32)
    return Log(
        LogHeader.one(state_features=state_features), Decision.rows(room), inputs, np.zeros(agents, np.int64)
    )


@kernel
def write_inputs(log: Log, observation: Observation, action: int, inputs: Inputs, row: int) -> None:
    first = log.tally.state_features
    for feature in range(first):
        inputs[row, feature] = observation.state[feature]
    for feature in range(inputs.shape[1] - first):
        inputs[row, first + feature] = observation.features[action, feature]


@evaluate.of(External)
def _evaluate(external: External, agent: int, observation: Observation) -> None:
    """The caller has filled the values in."""


@is_external.of(External)
def _is_external(external: External) -> bool:
    return True


@reinforce.of(External)
def _reinforce(external: External, update: Update, observation: Observation) -> None:
    log = external.log
    entry = log.entries[log.tally.entries]
    entry.agent, entry.value = external.first_agent + update.agent, observation.values[observation.chosen]
    entry.teaches, entry.target, entry.decay = update.alpha > 0, update.target, update.decay
    write_inputs(log, observation, observation.chosen, log.inputs, log.tally.entries)
    log.tally.entries += 1


def find_returns(log: Log) -> None:
    """An entry point for the compiler. For each agent, G[t-1] = target[t] + decay[t] * (G[t] - value[t])."""
    log.following[:] = 0  # no entry is followed by the first
    for row in range(log.tally.entries - 1, -1, -1):
        entry = log.entries[row]
        entry.followed, entry.lambda_return = log.following[entry.agent] > 0, entry.value
        if entry.followed:
            later = log.entries[log.following[entry.agent]]
            entry.lambda_return = later.target + later.decay * (later.lambda_return - later.value)
        log.following[entry.agent] = row if entry.teaches else 0

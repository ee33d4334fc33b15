"""A shared network that learns as if each input had a mean of 0 and a like spread (LeCun et al., 1998).

With many inputs that are seldom near zero, plain descent spends its steps on what they have in common, and
kills rectified units. Only the direction of a step differs here: the weights mean what a Network's do.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.records import Record, Rows, block
from ogrefield_ai.learning.observation import Observation
from ogrefield_ai.learning.values import Tensors, Update, evaluate, reinforce, to_tensors, with_tensors
from ogrefield_ai.learning.values.network import (
    FIRST_INPUT,
    Direction,
    Network,
    descend,
    remember_action,
)

MEMORY = 20_000  # decisions, over which the means and variances are taken
LEAST_VARIANCE = 0.05  # so that an input that is nearly always the same isn't blown up
SPREAD = 0.25  # the variance that inputs are scaled towards


class Statistics(Record):
    means: NDArray[np.float32]
    variances: NDArray[np.float32]
    direction: NDArray[np.float32]  # of the latest step
    count: float


class CentredNetwork(NamedTuple):
    network: Network
    statistics: Rows[Statistics]  # one row


def centred(network: Network) -> CentredNetwork:
    row = block(np.float32, network.weights.units.shape[1] - FIRST_INPUT)
    return CentredNetwork(network, Statistics.sized(means=row, variances=row, direction=row).rows(1))


@evaluate.of(CentredNetwork)
def _evaluate(values: CentredNetwork, agent: int, observation: Observation) -> None:
    evaluate(values.network, agent, observation)


@reinforce.of(CentredNetwork)
def _reinforce(values: CentredNetwork, update: Update, observation: Observation) -> None:
    network, statistics = values.network, values.statistics[0]
    last = network.last[update.agent]
    if update.alpha > 0:  # or else its last action is left over from another episode
        _take_in(statistics, last.inputs)
    shift = squares = np.float32(0)
    for index in range(len(last.inputs)):
        offset = last.inputs[index] - statistics.means[index]
        step = offset * np.float32(SPREAD) / (statistics.variances[index] + np.float32(LEAST_VARIANCE))
        statistics.direction[index] = step
        shift += step * statistics.means[index]
        squares += step * offset
    direction = Direction(statistics.direction, 1.0 - float(shift), float(squares))
    descend(network.shape, network.weights[0], network.traces[update.agent], last, update, direction)
    remember_action(network.shape, last, update, observation)


@kernel
def _take_in(statistics: Statistics, inputs: NDArray[np.float32]) -> None:
    statistics.count = min(statistics.count + 1, MEMORY)
    rate = np.float32(1 / statistics.count)
    for index in range(len(inputs)):
        offset = inputs[index] - statistics.means[index]
        statistics.means[index] += rate * offset
        statistics.variances[index] += rate * (offset * offset - statistics.variances[index])


STORED = ("means", "variances", "count")


@to_tensors.of(CentredNetwork)
def _to_tensors(values: CentredNetwork) -> Tensors:
    return to_tensors(values.network) | {name: np.array(getattr(values.statistics, name)) for name in STORED}


@with_tensors.of(CentredNetwork)
def _with_tensors(values: CentredNetwork, tensors: Tensors) -> CentredNetwork:
    """Statistics that aren't given are gathered afresh."""
    with_tensors(values.network, tensors)
    for name in STORED if "count" in tensors else ():
        column = getattr(values.statistics, name)
        column[:] = tensors[name].reshape(column.shape)
    return values

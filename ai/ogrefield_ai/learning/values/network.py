"""A network with one hidden layer, which scores an action from the state's features and its own."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.hints import keep_branch, prefetch
from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.records import Record, Rows, block
from ogrefield_ai.compiled.simd import load, store, total, where_above
from ogrefield_ai.learning.observation import Observation
from ogrefield_ai.learning.values import (
    Tensors,
    Update,
    evaluate,
    prefetch_values,
    reinforce,
    to_tensors,
    with_tensors,
)

BIAS, OUTPUT, FIRST_INPUT = 0, 1, 2  # rows of `Weights.units`
SATURATED = 16.0  # beyond this, a sigmoid is 0 or 1 as far as float32 can tell
# Rectified units have no ceiling. Without these, large inputs or a crowd's stale traces make them diverge.
MOST_ERROR = 4.0  # that one step learns from
MOST_CORRECTION = 0.5  # the share of its error by which one step may move a value


class Shape(Record):
    state_features: int
    action_features: int
    sigmoid: bool  # hidden units; otherwise rectified
    shared: bool  # all agents learn in one set of weights; otherwise each has its own
    printed: bool  # the thesis's update as printed (6.1.1), with δ inside the trace, which makes it momentum


class Weights(Record):
    units: NDArray[np.float32]  # a column for each hidden unit: its bias, its output, then its inputs
    output_bias: float


class LastAction(Record):
    inputs: NDArray[np.float32]
    squares: float  # the sum of the inputs'
    decay: float  # of the trace, before this action's gradient joins it


class Network(NamedTuple):
    shape: Shape
    weights: Rows[Weights]
    traces: Rows[Weights]  # one for each agent
    last: Rows[LastAction]


def make_weights(units: NDArray[np.float64], output_bias: float = 0) -> Rows[Weights]:
    sized = Weights.sized(units=block(np.float32, *units.shape[1:]))
    return sized.rows(len(units), units=units, output_bias=output_bias)


def make_network(shape: Shape, agents: int, units: NDArray[np.float64], output_bias: float = 0) -> Network:
    """`units` are starting weights, [set, row, hidden unit]. Their size is compiled in."""
    traces = Weights.sized(units=block(np.float32, *units.shape[1:])).rows(agents)
    last = LastAction.sized(inputs=block(np.float32, units.shape[1] - FIRST_INPUT))
    return Network(shape, make_weights(units, output_bias), traces, last.rows(agents))


def weights_by_name(
    saved: NDArray[np.float32], saved_inputs: Sequence[str], inputs: Sequence[str], rows: int
) -> NDArray[np.float32]:
    """Saved units, for a network with other inputs. Each gets the weights of its name, or else none."""
    units = np.zeros((rows, saved.shape[1]), np.float32)
    units[:FIRST_INPUT] = saved[:FIRST_INPUT]
    for row, name in enumerate(inputs, FIRST_INPUT):
        if name in saved_inputs:
            units[row] = saved[FIRST_INPUT + saved_inputs.index(name)]
    return units


@kernel
def _sigmoid(sums: Any) -> Any:
    """With exp(x) as a short series in x / 64, squared six times: a call to exp would go lane by lane."""
    sums = where_above(sums, SATURATED, SATURATED, where_above(sums, -SATURATED, sums, -SATURATED))
    x = sums * (-1 / 64)
    power = (1 + x) + x * x * (1 / 2 + x * (1 / 6) + x * x * (1 / 24))
    for _ in range(6):
        power = power * power
    return 1 / (1 + power)


@kernel
def weigh(weights: Weights, sums: Any, first_row: int, inputs: NDArray[np.float32], count: int) -> Any:
    for index in range(count):
        sums = sums + load(weights.units, first_row + index) * inputs[index]
    return sums


@kernel
def _activate(shape: Shape, sums: Any) -> Any:
    return _sigmoid(sums) if shape.sigmoid else where_above(sums, 0.0, sums, 0.0)


@kernel
def _output(weights: Weights, hidden: Any) -> float:
    return total(hidden * load(weights.units, OUTPUT)) + weights.output_bias


@evaluate.of(Network)
def _evaluate(network: Network, agent: int, observation: Observation) -> None:
    shape = network.shape
    weights, first = network.weights[0 if shape.shared else agent], FIRST_INPUT + shape.state_features
    from_state = weigh(
        weights, load(weights.units, BIAS), FIRST_INPUT, observation.state, shape.state_features
    )
    for action in range(observation.actions):
        sums = weigh(weights, from_state, first, observation.features[action], shape.action_features)
        observation.values[action] = _output(weights, _activate(shape, sums))


@reinforce.of(Network)
def _reinforce(network: Network, update: Update, observation: Observation) -> None:
    shape, last = network.shape, network.last[update.agent]
    weights = network.weights[0 if shape.shared else update.agent]
    _descend(shape, weights, network.traces[update.agent], last, update)
    last.decay = update.decay
    last.squares = _remember(last, 0, observation.state, shape.state_features) + _remember(
        last, shape.state_features, observation.features[observation.chosen], shape.action_features
    )


@kernel
def _remember(last: LastAction, first: int, inputs: NDArray[np.float32], count: int) -> float:
    """Returns the sum of their squares."""
    squares = np.float32(0)
    for index in range(count):
        last.inputs[first + index] = inputs[index]
        squares += inputs[index] * inputs[index]
    return float(squares)


@kernel
def _descend(shape: Shape, weights: Weights, trace: Weights, last: LastAction, update: Update) -> None:
    """The last action is valued afresh: where a crowd shares the weights, a remembered value diverges."""
    inputs = shape.state_features + shape.action_features
    hidden = _activate(shape, weigh(weights, load(weights.units, BIAS), FIRST_INPUT, last.inputs, inputs))
    outputs = load(weights.units, OUTPUT)
    slopes = outputs * hidden * (1 - hidden) if shape.sigmoid else where_above(hidden, 0.0, outputs, 0.0)
    alpha, error = update.alpha, update.target - _output(weights, hidden)
    if not shape.sigmoid:
        alpha, error = (
            _safe_alpha(alpha, hidden, slopes, last.squares),
            min(max(error, -MOST_ERROR), MOST_ERROR),
        )
    step = alpha * error
    # With no last action, momentum from the episode before must not move the weights.
    into_trace, into_weights = (step, 1.0 * (update.alpha > 0)) if shape.printed else (1.0, step)
    decay, slopes = last.decay, slopes * into_trace
    trace.output_bias = trace.output_bias * decay + into_trace
    weights.output_bias += trace.output_bias * into_weights
    _descend_row(weights, trace, OUTPUT, hidden * into_trace, decay, into_weights)
    _descend_row(weights, trace, BIAS, slopes, decay, into_weights)
    for index in range(inputs):
        _descend_row(weights, trace, FIRST_INPUT + index, slopes * last.inputs[index], decay, into_weights)


@kernel
def _safe_alpha(alpha: float, hidden: Any, slopes: Any, squares: float) -> float:
    squared_gradient = 1 + total(hidden * hidden + slopes * slopes * (1 + squares))
    if alpha * squared_gradient > MOST_CORRECTION:
        keep_branch()
        return MOST_CORRECTION / squared_gradient
    return alpha


@kernel
def _descend_row(
    weights: Weights, trace: Weights, row: int, gradient: Any, decay: float, step: float
) -> None:
    eligibility = load(trace.units, row) * decay + gradient
    store(trace.units, row, eligibility)
    store(weights.units, row, load(weights.units, row) + eligibility * step)


@prefetch_values.of(Network)
def _prefetch(network: Network, agent: int) -> None:
    prefetch(network.traces[agent])
    prefetch(network.last[agent])
    if not network.shape.shared:
        prefetch(network.weights[agent])


@to_tensors.of(Network)
def _to_tensors(network: Network) -> Tensors:
    return {"units": np.array(network.weights.units), "output_bias": np.array(network.weights.output_bias)}


@with_tensors.of(Network)
def _with_tensors(network: Network, tensors: Tensors) -> Network:
    for name in ("units", "output_bias"):
        column = getattr(network.weights, name)
        column[:] = tensors[name].reshape(column.shape)
    return network

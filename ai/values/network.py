"""A network with one hidden layer, which scores each action from the state's features and the action's own."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.compiled.kernels import kernel, rare_kernel
from ai.compiled.lanes import load, store, total, where_above
from ai.compiled.records import Record, Rows, block
from ai.observation import Observation
from ai.values import Tensors, evaluate, is_full, reinforce, to_tensors, with_tensors

BIAS, OUTPUT, FIRST_INPUT = 0, 1, 2  # rows of `Weights.units`
SATURATED = 16.0  # beyond this, a sigmoid is 0 or 1 as far as float32 can tell


class Shape(Record):
    state_features: int
    action_features: int
    sigmoid: bool  # hidden units; otherwise rectified
    shared: bool  # all agents learn in one set of weights; otherwise each has its own
    printed: bool  # the thesis's update as printed (6.1.1), whose "trace" is really momentum


class Weights(Record):
    units: NDArray[np.float32]  # a column for each hidden unit: its bias, its output, then its inputs
    output_bias: float


class Network(NamedTuple):
    shape: Shape
    weights: Rows[Weights]
    traces: Rows[Weights]  # one for each agent
    momenta: Rows[Weights]  # likewise, for the printed update


def make_network(shape: Shape, agents: int, units: NDArray[np.float64], output_bias: float = 0) -> Network:
    """`units` are the starting weights, [set, row, hidden unit]. Their size is compiled in; rows may be spare."""
    sized: Any = type("SizedWeights", (Weights,), {"units": block(np.float32, *units.shape[1:])})
    weights = sized.rows(len(units), units=units, output_bias=output_bias)
    return Network(shape, weights, sized.rows(agents), sized.rows(agents if shape.printed else 0))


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
def _from_state(shape: Shape, weights: Weights, observation: Observation) -> Any:
    sums = load(weights.units, BIAS)
    for feature in range(shape.state_features):
        sums = sums + load(weights.units, FIRST_INPUT + feature) * observation.state[feature]
    return sums


@kernel
def _hidden(shape: Shape, weights: Weights, from_state: Any, observation: Observation, action: int) -> Any:
    sums, first = from_state, FIRST_INPUT + shape.state_features
    for feature in range(shape.action_features):
        sums = sums + load(weights.units, first + feature) * observation.features[action, feature]
    return _sigmoid(sums) if shape.sigmoid else where_above(sums, 0.0, sums, 0.0)


@kernel
def _output(weights: Weights, hidden: Any) -> float:
    return total(hidden * load(weights.units, OUTPUT)) + weights.output_bias


@evaluate.of(Network)
def _evaluate(network: Network, agent: int, observation: Observation) -> None:
    shape = network.shape
    weights = network.weights[0 if shape.shared else agent]
    from_state = _from_state(shape, weights, observation)
    for action in range(observation.actions):
        observation.values[action] = _output(
            weights, _hidden(shape, weights, from_state, observation, action)
        )


@reinforce.of(Network)
def _reinforce(
    network: Network, agent: int, step: float, decay: float, observation: Observation, action: int
) -> float:
    shape, trace = network.shape, network.traces[agent]
    weights = network.weights[0 if shape.shared else agent]
    if shape.printed:
        _step_with_momentum(shape, weights, network.momenta[agent], trace, step, decay)
        decay = 0.0  # the trace holds the latest gradient alone
    else:
        _blend(shape, weights, 1.0, trace, step)
    hidden = _hidden(shape, weights, _from_state(shape, weights, observation), observation, action)
    _add_gradient(shape, trace, decay, weights, hidden, observation, action)
    return _output(weights, hidden)


@kernel
def _blend(shape: Shape, target: Weights, keep: float, source: Weights, scale: float) -> None:
    """target = keep * target + scale * source"""
    for row in range(FIRST_INPUT + shape.state_features + shape.action_features):
        store(target.units, row, load(target.units, row) * keep + load(source.units, row) * scale)
    target.output_bias = keep * target.output_bias + scale * source.output_bias


@rare_kernel
def _step_with_momentum(
    shape: Shape, weights: Weights, momentum: Weights, gradient: Weights, step: float, decay: float
) -> None:
    _blend(shape, momentum, 1.0, gradient, step)
    _blend(shape, weights, 1.0, momentum, 1.0)
    _blend(shape, momentum, decay, gradient, 0.0)


@kernel
def _add_gradient(
    shape: Shape,
    trace: Weights,
    decay: float,
    weights: Weights,
    hidden: Any,
    observation: Observation,
    action: int,
) -> None:
    outputs = load(weights.units, OUTPUT)
    slopes = outputs * hidden * (1 - hidden) if shape.sigmoid else where_above(hidden, 0.0, outputs, 0.0)
    trace.output_bias = trace.output_bias * decay + 1
    _accumulate(trace, OUTPUT, decay, hidden)
    _accumulate(trace, BIAS, decay, slopes)
    for feature in range(shape.state_features):
        _accumulate(trace, FIRST_INPUT + feature, decay, slopes * observation.state[feature])
    first = FIRST_INPUT + shape.state_features
    for feature in range(shape.action_features):
        _accumulate(trace, first + feature, decay, slopes * observation.features[action, feature])


@kernel
def _accumulate(trace: Weights, row: int, decay: float, gradient: Any) -> None:
    store(trace.units, row, load(trace.units, row) * decay + gradient)


@is_full.of(Network)
def _is_full(network: Network) -> bool:
    return False


@to_tensors.of(Network)
def _to_tensors(network: Network) -> Tensors:
    return {"units": np.array(network.weights.units), "output_bias": np.array(network.weights.output_bias)}


@with_tensors.of(Network)
def _with_tensors(network: Network, tensors: Tensors) -> Network:
    for name in ("units", "output_bias"):
        column = getattr(network.weights, name)
        column[:] = tensors[name].reshape(column.shape)
    return network

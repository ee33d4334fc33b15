"""A network with one hidden layer, which scores each action from the state's features and the action's own."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.compiled.kernels import kernel
from ai.compiled.lanes import load, store, total, where_above
from ai.compiled.records import Record, Rows, block
from ai.observation import Observation
from ai.values import Tensors, evaluate, is_full, reinforce, to_tensors, with_tensors


class Shape(Record):
    state_features: int
    action_features: int


class Weights(Record):
    """One weight for each hidden unit in each row: its bias, its output, then one row for each input."""

    units: NDArray[np.float32]
    output_bias: float


BIAS, OUTPUT, FIRST_INPUT = 0, 1, 2


class Network(NamedTuple):
    shape: Shape
    weights: Rows[Weights]
    traces: Rows[Weights]  # one for each agent


def make_network(state_features: int, action_features: int, hidden: int, agents: int, seed: int) -> Network:
    inputs = state_features + action_features
    sized: Any = type("SizedWeights", (Weights,), {"units": block(np.float32, FIRST_INPUT + inputs, hidden)})
    units = np.random.default_rng(seed).normal(0, inputs**-0.5, (FIRST_INPUT + inputs, hidden))
    shape = Shape.one(state_features=state_features, action_features=action_features)
    return Network(shape, sized.rows(1, units=units), sized.rows(agents))


@kernel
def _from_state(network: Network, weights: Weights, observation: Observation) -> Any:
    sums = load(weights.units, BIAS)
    for feature in range(network.shape.state_features):
        sums = sums + load(weights.units, FIRST_INPUT + feature) * observation.state[feature]
    return sums


@kernel
def _activate(
    network: Network, weights: Weights, from_state: Any, observation: Observation, action: int
) -> Any:
    sums, first = from_state, FIRST_INPUT + network.shape.state_features
    for feature in range(len(weights.units) - first):
        sums = sums + load(weights.units, first + feature) * observation.features[action, feature]
    return where_above(sums, 0.0, sums, 0.0)


@kernel
def _output(weights: Weights, hidden: Any) -> float:
    return total(hidden * load(weights.units, OUTPUT)) + weights.output_bias


@evaluate.of(Network)
def _evaluate(network: Network, agent: int, observation: Observation) -> None:
    weights = network.weights[0]
    from_state = _from_state(network, weights, observation)
    for action in range(observation.actions):
        observation.values[action] = _output(
            weights, _activate(network, weights, from_state, observation, action)
        )


@reinforce.of(Network)
def _reinforce(
    network: Network, agent: int, step: float, decay: float, observation: Observation, action: int
) -> float:
    weights, trace = network.weights[0], network.traces[agent]
    for row in range(len(weights.units)):
        store(weights.units, row, load(weights.units, row) + load(trace.units, row) * step)
    weights.output_bias += trace.output_bias * step

    hidden = _activate(network, weights, _from_state(network, weights, observation), observation, action)
    slopes = where_above(hidden, 0.0, load(weights.units, OUTPUT), 0.0)
    trace.output_bias = trace.output_bias * decay + 1
    _accumulate(trace, OUTPUT, decay, hidden)
    _accumulate(trace, BIAS, decay, slopes)
    for feature in range(network.shape.state_features):
        _accumulate(trace, FIRST_INPUT + feature, decay, slopes * observation.state[feature])
    first = FIRST_INPUT + network.shape.state_features
    for feature in range(network.shape.action_features):
        _accumulate(trace, first + feature, decay, slopes * observation.features[action, feature])
    return _output(weights, hidden)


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

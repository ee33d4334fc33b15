"""An action's value as the state's value plus the action's advantage (Wang et al., 2016).

The advantages are shifted so that their mean under softmax is zero (Pan et al., 2022). An error in the
state's value is then only noise. In one network it would mislead, as an action's features hint at the state.

The weights stand still in play. sarsa(λ)'s steps add up in a gradient, which the caller gives to `improve`.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.records import Record, Rows, block
from ogrefield_ai.compiled.simd import load, store, total, where_above
from ogrefield_ai.learning.observation import Observation
from ogrefield_ai.learning.values import Tensors, Update, evaluate, expect_softmax, reinforce, to_tensors
from ogrefield_ai.learning.values.network import BIAS, FIRST_INPUT, OUTPUT, Weights, make_weights, weigh
from ogrefield_ai.learning.values.soap import Matrix, Moments, blank_moments, soap_step

LEARNING = 0  # the row of `weights` that learns. Any others are only played by
ROWS_AT_A_TIME = 64  # a network's size is compiled in, so it grows by this many
UNLIKELY = 4.0  # temperatures below the best, beyond which an action is left out of the mean
COLDEST = 1e-9


class Shape(Record):
    """A set of weights holds two networks, laid out as a Network's: the advantage, and then the value."""

    state_features: int
    action_features: int
    value_row: int
    end_row: int


class Workings(Record):
    temperature: float
    hidden: NDArray[np.float32]  # of each action, at the latest evaluation
    chances: NDArray[np.float32]


class Chooser(Record):
    weights: int  # the row that it plays by
    last_value: float


class Duelling(NamedTuple):
    shape: Shape
    weights: Rows[Weights]
    choosers: Rows[Chooser]
    traces: Rows[Weights]  # one for each agent
    gradient: Rows[Weights]  # one row
    workings: Workings


def make_duelling(
    state: int, features: int, actions: int, hidden: int, seed: int, plays_by: ArrayLike, sets: int = 1
) -> Duelling:
    """`actions` is an observation's room. `plays_by` has, for each agent, a row of the `sets` of weights."""
    value_row = FIRST_INPUT + state + features
    end_row = value_row + FIRST_INPUT + state
    units, random = np.zeros((sets, end_row + -end_row % ROWS_AT_A_TIME, hidden)), np.random.default_rng(seed)
    for first, inputs in ((FIRST_INPUT, state + features), (value_row + FIRST_INPUT, state)):
        units[:, first : first + inputs] = random.normal(0, max(inputs, 1) ** -0.5, (inputs, hidden))
    blank = Weights.sized(units=block(np.float32, *units.shape[1:]))
    workings = Workings.sized(hidden=block(np.float32, actions, hidden), chances=block(np.float32, actions))
    return Duelling(
        Shape.one(state_features=state, action_features=features, value_row=value_row, end_row=end_row),
        make_weights(units),
        Chooser.rows(np.size(plays_by), weights=plays_by),
        blank.rows(np.size(plays_by)),
        blank.rows(1),
        workings.one(),
    )


def sharing_weights(network: Duelling, plays_by: ArrayLike) -> Duelling:
    """For the agents of another world, which may be on another thread."""
    shape, (actions, hidden) = network.shape, network.workings.hidden.shape
    blank = make_duelling(shape.state_features, shape.action_features, actions, hidden, 0, plays_by)
    return blank._replace(weights=network.weights)


def layers_of(network: Duelling, units: Matrix) -> dict[str, Matrix]:
    """Views of the two networks, in a set of weights or a gradient."""
    shape = network.shape
    return {"advantage": units[: shape.value_row], "value": units[shape.value_row : shape.end_row]}


def blank_optimiser(network: Duelling) -> dict[str, Moments]:
    layers = layers_of(network, network.gradient.units[0])
    return {name: blank_moments(*layer.shape) for name, layer in layers.items()}


def improve(network: Duelling, optimiser: dict[str, Moments], gradient: Matrix, alpha: float) -> None:
    gradients = layers_of(network, gradient)
    for name, layer in layers_of(network, network.weights.units[LEARNING]).items():
        layer += alpha * soap_step(optimiser[name], gradients[name])


@to_tensors.of(Duelling)
def _to_tensors(network: Duelling) -> Tensors:
    return layers_of(network, np.array(network.weights.units[LEARNING]))


@expect_softmax.of(Duelling)
def _expect_softmax(network: Duelling, temperature: float) -> None:
    network.workings.temperature = temperature


@kernel
def _rectified(sums: Any) -> Any:
    return where_above(sums, 0.0, sums, 0.0)


@kernel
def _weigh_state(shape: Shape, weights: Weights, first: int, observation: Observation) -> Any:
    biases = load(weights.units, first + BIAS)
    return weigh(weights, biases, first + FIRST_INPUT, observation.state, shape.state_features)


@evaluate.of(Duelling)
def _evaluate(network: Duelling, agent: int, observation: Observation) -> None:
    shape, workings, values = network.shape, network.workings, observation.values
    weights, first = network.weights[network.choosers[agent].weights], FIRST_INPUT + shape.state_features
    from_state, best = _weigh_state(shape, weights, 0, observation), -math.inf
    for action in range(observation.actions):
        sums = weigh(weights, from_state, first, observation.features[action], shape.action_features)
        store(workings.hidden, action, _rectified(sums))
        values[action] = total(_rectified(sums) * load(weights.units, OUTPUT))
        best = max(best, values[action])
    whole = mean = 0.0
    for action in range(observation.actions):
        below = (best - values[action]) / max(workings.temperature, COLDEST)
        workings.chances[action] = math.exp(-below) if below < UNLIKELY else 0.0
        whole += workings.chances[action]
        mean += workings.chances[action] * values[action]
    hidden = _rectified(_weigh_state(shape, weights, shape.value_row, observation))
    value = total(hidden * load(weights.units, shape.value_row + OUTPUT))
    for action in range(observation.actions):
        workings.chances[action] /= whole
        values[action] += value - mean / whole


@reinforce.of(Duelling)
def _reinforce(network: Duelling, update: Update, observation: Observation) -> None:
    chooser, trace = network.choosers[update.agent], network.traces[update.agent]
    if chooser.weights != LEARNING:
        return
    error = update.target - chooser.last_value if update.alpha > 0 else 0.0
    chooser.last_value = observation.values[observation.chosen]
    for row in range(network.shape.end_row):
        eligibility = load(trace.units, row)
        _add_to_row(network.gradient[0], row, eligibility * error)
        store(trace.units, row, eligibility * update.decay)
    _trace_value(network.shape, network.weights[LEARNING], trace, observation)
    if network.workings.chances[observation.chosen] < 1:
        _trace_advantage(network.shape, network.weights[LEARNING], trace, network.workings, observation)


@kernel
def _trace_value(shape: Shape, weights: Weights, trace: Weights, observation: Observation) -> None:
    first = shape.value_row
    hidden = _rectified(_weigh_state(shape, weights, first, observation))
    slopes = where_above(hidden, 0.0, load(weights.units, first + OUTPUT), 0.0)
    _add_to_row(trace, first + OUTPUT, hidden)
    _add_to_row(trace, first + BIAS, slopes)
    _add_to_rows(trace, first + FIRST_INPUT, slopes, observation.state, shape.state_features)


@kernel
def _trace_advantage(
    shape: Shape, weights: Weights, trace: Weights, workings: Workings, observation: Observation
) -> None:
    """The chosen action's gradient, less the mean of all the actions'."""
    outputs, first = load(weights.units, OUTPUT), FIRST_INPUT + shape.state_features
    all_slopes = outputs * 0.0
    for action in range(observation.actions):
        share = (action == observation.chosen) - workings.chances[action]
        if share != 0:
            hidden = load(workings.hidden, action)
            slopes = where_above(hidden, 0.0, outputs * share, 0.0)
            all_slopes = all_slopes + slopes
            _add_to_row(trace, OUTPUT, hidden * share)
            _add_to_rows(trace, first, slopes, observation.features[action], shape.action_features)
    _add_to_row(trace, BIAS, all_slopes)
    _add_to_rows(trace, FIRST_INPUT, all_slopes, observation.state, shape.state_features)


@kernel
def _add_to_row(weights: Weights, row: int, lanes: Any) -> None:
    store(weights.units, row, load(weights.units, row) + lanes)


@kernel
def _add_to_rows(weights: Weights, first: int, slopes: Any, inputs: NDArray[np.float32], count: int) -> None:
    for index in range(count):
        _add_to_row(weights, first + index, slopes * inputs[index])

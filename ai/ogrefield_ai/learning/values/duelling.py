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
from ogrefield_ai.learning.exploration import best_value
from ogrefield_ai.learning.observation import Observation
from ogrefield_ai.learning.values import Tensors, Update, evaluate, expect_softmax, reinforce, to_tensors
from ogrefield_ai.learning.values.network import BIAS, FIRST_INPUT, OUTPUT, Weights, make_weights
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
    """Of the latest evaluation. Its vectors come first, so that they start on cache lines."""

    hidden: NDArray[np.float32]  # of each action
    value_hidden: NDArray[np.float32]  # one row
    slopes: NDArray[np.float32]  # of each action that has a share in the gradient
    sharing: NDArray[np.int64]  # which actions those are
    chances: NDArray[np.float32]
    temperature: float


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
    workings = Workings.sized(
        hidden=block(np.float32, actions, hidden),
        value_hidden=block(np.float32, 1, hidden),
        chances=block(np.float32, actions),
        sharing=block(np.int64, actions),
        slopes=block(np.float32, actions, hidden),
    )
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
def _weigh_two(weights: Weights, sums: Any, rows: tuple[int, int], inputs: Any, count: int) -> Any:
    """Two sums in one loop take no longer than one, which would spend half its time waiting on itself."""
    one, other = sums
    for index in range(count):
        one = one + load(weights.units, rows[0] + index) * inputs[0][index]
        other = other + load(weights.units, rows[1] + index) * inputs[1][index]
    return one, other


@evaluate.of(Duelling)
def _evaluate(network: Duelling, agent: int, observation: Observation) -> None:
    shape, workings, values = network.shape, network.workings, observation.values
    weights, first = network.weights[network.choosers[agent].weights], FIRST_INPUT + shape.state_features
    biases = load(weights.units, BIAS), load(weights.units, shape.value_row + BIAS)
    rows, state = (FIRST_INPUT, shape.value_row + FIRST_INPUT), observation.state
    from_state, sums = _weigh_two(weights, biases, rows, (state, state), shape.state_features)
    store(workings.value_hidden, 0, _rectified(sums))
    value = total(_rectified(sums) * load(weights.units, shape.value_row + OUTPUT))
    for action in range(0, observation.actions, 2):
        other = min(action + 1, observation.actions - 1)
        features = observation.features[action], observation.features[other]
        pair = _weigh_two(weights, (from_state, from_state), (first, first), features, shape.action_features)
        store(workings.hidden, action, _rectified(pair[0]))
        store(workings.hidden, other, _rectified(pair[1]))
    for action in range(observation.actions):
        values[action] = total(load(workings.hidden, action) * load(weights.units, OUTPUT))
    shift = value - _mean_under_softmax(workings, observation)
    for action in range(observation.actions):
        values[action] += shift


@kernel
def _mean_under_softmax(workings: Workings, observation: Observation) -> float:
    """Of the values. It leaves each action's chance in the workings."""
    best, coldness = best_value(observation), 1 / max(workings.temperature, COLDEST)
    whole = mean = 0.0
    for action in range(observation.actions):
        below = (best - observation.values[action]) * coldness
        workings.chances[action] = math.exp(-below) if below < UNLIKELY else 0.0
        whole += workings.chances[action]
        mean += workings.chances[action] * observation.values[action]
    for action in range(observation.actions):
        workings.chances[action] *= 1 / whole
    return mean / whole


class _Step(NamedTuple):
    trace: Weights
    gradient: Weights
    error: float
    decay: float


@reinforce.of(Duelling)
def _reinforce(network: Duelling, update: Update, observation: Observation) -> None:
    """The trace is too large for the processor's nearest cache, so each of its rows is visited only once."""
    shape, workings, chooser = network.shape, network.workings, network.choosers[update.agent]
    if chooser.weights != LEARNING:
        return
    error = update.target - chooser.last_value if update.alpha > 0 else 0.0
    chooser.last_value = observation.values[observation.chosen]
    step = _Step(network.traces[update.agent], network.gradient[0], error, update.decay)
    weights, hidden = network.weights[LEARNING], load(workings.value_hidden, 0)
    slopes = where_above(hidden, 0.0, load(weights.units, shape.value_row + OUTPUT), 0.0)
    _follow_layer(step, shape.value_row, hidden, slopes, observation.state, shape.state_features)
    _follow_advantage(step, shape, load(weights.units, OUTPUT), workings, observation)


@kernel
def _follow_advantage(
    step: _Step, shape: Shape, outputs: Any, workings: Workings, observation: Observation
) -> None:
    """With the chosen action's gradient, less the mean of all the actions'."""
    nothing = outputs * 0.0
    all_hidden, all_slopes, count = nothing, nothing, 0
    for action in range(observation.actions):
        share = (action == observation.chosen) - workings.chances[action]
        hidden = load(workings.hidden, action)
        slopes = where_above(hidden, 0.0, outputs * share, 0.0)
        all_hidden, all_slopes = all_hidden + hidden * share, all_slopes + slopes
        store(workings.slopes, count, slopes)
        workings.sharing[count] = action
        count += share != 0
    _follow_layer(step, 0, all_hidden, all_slopes, observation.state, shape.state_features)
    for feature in range(shape.action_features):
        fresh = nothing
        for place in range(count):
            amount = observation.features[workings.sharing[place], feature]
            fresh = fresh + load(workings.slopes, place) * amount
        _follow_row(step, FIRST_INPUT + shape.state_features + feature, fresh)


@kernel
def _follow_layer(
    step: _Step, first: int, hidden: Any, slopes: Any, state: NDArray[np.float32], count: int
) -> None:
    _follow_row(step, first + OUTPUT, hidden)
    _follow_row(step, first + BIAS, slopes)
    for index in range(count):
        _follow_row(step, first + FIRST_INPUT + index, slopes * state[index])


@kernel
def _follow_row(step: _Step, row: int, fresh: Any) -> None:
    """Learns from the error by the trace so far. That then fades, and gains the latest action's gradient."""
    eligibility = load(step.trace.units, row)
    store(step.gradient.units, row, load(step.gradient.units, row) + eligibility * step.error)
    store(step.trace.units, row, eligibility * step.decay + fresh)

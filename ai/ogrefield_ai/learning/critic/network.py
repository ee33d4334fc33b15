"""One relation's network, and how it is moved towards a target."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.records import Record, Rows, block
from ogrefield_ai.compiled.simd import load, square_root, store, total, where_above

HIDDEN_UNITS = 32
MOST_INPUTS = 44
# Rows of a block of weights. The output is a level, plus a slope times the shortfall's excess.
LEVEL, SLOPE, BIAS, FIRST_INPUT = range(4)
ROWS = FIRST_INPUT + MOST_INPUTS
SLOPE_SCALE = 0.25
SOFTNESS = 0.2
MOMENTUM, MEMORY = 0.9, 0.999  # Adam's
LEAK = 0.1  # a hidden unit's slope below zero. With none, most fall silent for good
LEAST_SPREAD = 1e-4

Inputs = NDArray[np.float32]


class CriticWeights(Record):
    units: NDArray[np.float32] = block(np.float32, ROWS, HIDDEN_UNITS)
    momentum: NDArray[np.float32] = block(np.float32, ROWS, HIDDEN_UNITS)  # of recent gradients
    square: NDArray[np.float32] = block(np.float32, ROWS, HIDDEN_UNITS)
    most_gained: float  # in any episode, by the learners under the relation
    price: float  # of a miss, as training has raised it


class Gradient(Record):
    units: NDArray[np.float32] = block(np.float32, ROWS, HIDDEN_UNITS)


def untrained_critic(relations: int, seed: int) -> Rows[CriticWeights]:
    """It predicts the same everywhere, so that no change is worth anything to a relation."""
    units = np.random.default_rng([seed, 2]).normal(0, 0.3, (ROWS, HIDDEN_UNITS))
    units[[LEVEL, SLOPE]] = 0
    return CriticWeights.rows(relations, units=units, square=1e-2)


@kernel
def hidden_units(weights: CriticWeights, inputs: Inputs, count: int) -> Any:
    sums = load(weights.units, BIAS)
    for index in range(count):
        sums = sums + load(weights.units, FIRST_INPUT + index) * inputs[index]
    return where_above(sums, 0.0, sums, sums * LEAK)


@kernel
def output(weights: CriticWeights, hidden: Any, excess: float) -> float:
    return total(hidden * _output_weights(weights, excess))


@kernel
def _output_weights(weights: CriticWeights, excess: float) -> Any:
    return load(weights.units, LEVEL) + load(weights.units, SLOPE) * (excess * SLOPE_SCALE)


@kernel
def softplus(x: float) -> float:
    """Never below zero, and so flat near it that noise can't make one safe state look worse than another."""
    return 0.5 * (x + math.sqrt(x * x + SOFTNESS**2))


@kernel
def add_gradient(
    gradient: Gradient,
    weights: CriticWeights,
    hidden: Any,
    inputs: Inputs,
    count: int,
    excess: float,
    error: float,
) -> None:
    error /= 1 + excess * SLOPE_SCALE  # or a few hopeless episodes would swamp the rest
    slopes = _output_weights(weights, excess) * where_above(hidden, 0.0, error, error * LEAK)
    _add_to_row(gradient, LEVEL, hidden * error)
    _add_to_row(gradient, SLOPE, hidden * (error * excess * SLOPE_SCALE))
    _add_to_row(gradient, BIAS, slopes)
    for index in range(count):
        _add_to_row(gradient, FIRST_INPUT + index, slopes * inputs[index])


@kernel
def _add_to_row(gradient: Gradient, row: int, lanes: Any) -> None:
    store(gradient.units, row, load(gradient.units, row) + lanes)


@kernel
def take_step(weights: CriticWeights, gradient: Gradient, count: int, rate: float) -> None:
    """One step of Adam, which leaves the gradient at zero."""
    for row in range(FIRST_INPUT + count):
        slope = load(gradient.units, row)
        # The tiny terms keep a dead unit's averages from fading into numbers that processors are slow with.
        mean = load(weights.momentum, row) * MOMENTUM + (slope * (1 - MOMENTUM) + 1e-20)
        square = load(weights.square, row) * MEMORY + (slope * slope * (1 - MEMORY) + 1e-20)
        store(weights.momentum, row, mean)
        store(weights.square, row, square)
        store(
            weights.units, row, load(weights.units, row) + mean * rate / (square_root(square) + LEAST_SPREAD)
        )
        store(gradient.units, row, slope * 0.0)

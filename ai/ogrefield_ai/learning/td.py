"""TD(λ) for two players who take turns, on a network of logistic units (Tesauro 1995).

The network sees each position from the side of the player who has just moved. Its first two outputs are
that player's chances of two events, and the last two are the other player's chances of the same.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Record, Rows, block
from ogrefield_ai.compiled.simd import load, store, total, where_above

OUTPUTS = 4
BIAS, FIRST_OUTPUT, FIRST_INPUT = 0, 1, 1 + OUTPUTS
MOST_INPUTS = 256
FIRST_SPREAD = 0.1  # of the weights, before any learning
SATURATION = 16.0  # beyond it, a logistic unit is 0 or 1 to a float32

Outputs = tuple[float, float, float, float]


class Weights(Record):
    """One weight for each hidden unit in each row: its bias, its four outputs, then a row for each input."""

    units: NDArray[np.float32]
    output_biases: NDArray[np.float32] = block(np.float32, OUTPUTS)


class Inputs(Record):
    """The inputs that aren't zero, or the amounts by which some of them change."""

    length: int
    numbers: NDArray[np.int32] = block(np.int32, MOST_INPUTS)
    levels: NDArray[np.float32] = block(np.float32, MOST_INPUTS)


class Update(NamedTuple):
    alpha: float
    lambda_: float
    turn: int  # counted from the start of the game


def make_weights(inputs: int, hidden: int, count: int) -> Rows[Weights]:
    """So many sets of zeros: for networks, or for the traces of one, which has a set for each output."""
    sized: Any = type("SizedWeights", (Weights,), {"units": block(np.float32, FIRST_INPUT + inputs, hidden)})
    return sized.rows(count)


def first_units(inputs: int, hidden: int, seed: int) -> NDArray[np.float32]:
    shape = (FIRST_INPUT + inputs, hidden)
    return np.random.default_rng(seed).uniform(-FIRST_SPREAD, FIRST_SPREAD, shape).astype(np.float32)


@kernel
def add_input(inputs: Inputs, number: int, level: float) -> None:
    inputs.numbers[inputs.length] = number
    inputs.levels[inputs.length] = level
    inputs.length += level != 0


@kernel
def shifted_sums(weights: Weights, sums: Any, changes: Inputs) -> Any:
    """The hidden units' sums after some inputs change, which costs far less than summing afresh."""
    for index in range(changes.length):
        sums = sums + load(weights.units, FIRST_INPUT + changes.numbers[index]) * changes.levels[index]
    return sums


@kernel
def hidden_sums(weights: Weights, inputs: Inputs) -> Any:
    return shifted_sums(weights, load(weights.units, BIAS), inputs)


@kernel
def _logistic(sums: Any) -> Any:
    """Lanes have no exp, so this takes a short series for exp(-x / 32) and squares it five times."""
    floored = where_above(sums, -SATURATION, sums, -SATURATION)
    x = where_above(floored, SATURATION, SATURATION, floored) * (-1 / 32)
    power = (((x * (1 / 24) + 1 / 6) * x + 0.5) * x + 1.0) * x + 1.0
    for _ in range(5):
        power = power * power
    return 1.0 / (power + 1.0)


@kernel
def _output(weights: Weights, hidden: Any, output: int) -> float:
    drive = total(hidden * load(weights.units, FIRST_OUTPUT + output)) + weights.output_biases[output]
    return 1 / (1 + math.exp(-drive))


@kernel
def outputs_from(weights: Weights, sums: Any) -> Outputs:
    hidden = _logistic(sums)
    return (
        _output(weights, hidden, 0),
        _output(weights, hidden, 1),
        _output(weights, hidden, 2),
        _output(weights, hidden, 3),
    )


@kernel
def other_side(outputs: Outputs) -> Outputs:
    return outputs[2], outputs[3], outputs[0], outputs[1]


@kernel
def _add_row(weights: Weights, row: int, change: Any) -> None:
    store(weights.units, row, load(weights.units, row) + change)


@kernel
def _add_to_output(into: Weights, output: int, hidden: Any, slope: float) -> None:
    into.output_biases[output] += slope
    _add_row(into, FIRST_OUTPUT + output, hidden * slope)


@kernel
def _add_to_hidden(into: Weights, inputs: Inputs, slopes: Any) -> None:
    _add_row(into, BIAS, slopes)
    for index in range(inputs.length):
        _add_row(into, FIRST_INPUT + inputs.numbers[index], slopes * inputs.levels[index])


@rare_kernel
def learn_one_step(weights: Weights, inputs: Inputs, target: Outputs, alpha: float) -> None:
    """TD(0). With no traces to keep, only the rows of inputs that are on need touching."""
    hidden = _logistic(hidden_sums(weights, inputs))
    blame = hidden * 0.0
    for output in range(OUTPUTS):
        estimate = _output(weights, hidden, output)
        step = alpha * (target[output] - estimate) * estimate * (1 - estimate)
        blame = blame + load(weights.units, FIRST_OUTPUT + output) * step
        _add_to_output(weights, output, hidden, step)
    _add_to_hidden(weights, inputs, blame * hidden * (1.0 - hidden))


@kernel
def _trace_of(output: int, turn: int) -> int:
    """A trace follows one player's chance of one event, which changes outputs at every turn."""
    return (output + 2 * turn) % OUTPUTS


@rare_kernel
def learn_with_traces(
    weights: Weights, traces: Rows[Weights], inputs: Inputs, target: Outputs, update: Update
) -> None:
    """w += α (target - Y_t) Σ_k λ^(t-k) ∇Y_k, summed over the outputs. Traces start a game at zero."""
    sums = hidden_sums(weights, inputs)
    hidden, estimates = _logistic(sums), outputs_from(weights, sums)
    for output in range(OUTPUTS):
        trace, slope = traces[_trace_of(output, update.turn)], estimates[output] * (1 - estimates[output])
        _add_to_output(trace, output, hidden, slope)
        blame = load(weights.units, FIRST_OUTPUT + output) * slope
        _add_to_hidden(trace, inputs, blame * hidden * (1.0 - hidden))
    for output in range(OUTPUTS):
        step = update.alpha * (target[output] - estimates[output])
        _follow_and_fade(weights, traces[_trace_of(output, update.turn)], step, update.lambda_)


@kernel
def _follow_and_fade(weights: Weights, trace: Weights, step: float, lambda_: float) -> None:
    for row in range(len(weights.units)):
        eligibility = load(trace.units, row)
        _add_row(weights, row, eligibility * step)
        store(trace.units, row, eligibility * lambda_)
    for output in range(OUTPUTS):
        weights.output_biases[output] += trace.output_biases[output] * step
        trace.output_biases[output] *= lambda_


@rare_kernel
def clear_traces(traces: Rows[Weights]) -> None:
    for trace in traces:
        for row in range(len(trace.units)):
            store(trace.units, row, load(trace.units, row) * 0.0)
        for output in range(OUTPUTS):
            trace.output_biases[output] = 0.0

"""A copy of a small torch perceptron, which a kernel evaluates in less time than it takes to call torch."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Record, Rows, block
from ogrefield_ai.compiled.simd import load, store, where_above

LANES = 32


class Lane(Record):
    numbers: NDArray[np.float32] = block(np.float32, 1, LANES)


class Perceptron(NamedTuple):
    """With no layers, it stands for a network that only its own library can evaluate."""

    widths: NDArray[np.int64]  # of the input, and then of each layer
    weights: Rows[Lane]  # for each layer, for each LANES of its units: the biases, and a row for each input
    units: Rows[Lane]  # room for one layer, and the next


def make_perceptron(layers: Sequence[tuple[NDArray[Any], NDArray[Any]]] = ()) -> Perceptron:
    """Each layer is its weights, [unit, input], and its biases. All but the last are rectified."""
    rows = [np.zeros((0, LANES))]
    for weights, biases in layers:
        padded = np.pad(np.vstack((biases, weights.T)), ((0, 0), (0, -len(biases) % LANES)))
        rows += np.hsplit(padded, padded.shape[1] // LANES)
    numbers = np.vstack(rows)[:, None]
    widths = [*(weights.shape[1] for weights, _ in layers[:1]), *(len(biases) for _, biases in layers)]
    room = 2 * (max(widths, default=0) // LANES + 1)
    return Perceptron(np.array(widths, np.int64), Lane.rows(len(numbers), numbers=numbers), Lane.rows(room))


NO_COPY = make_perceptron()


@rare_kernel
def score_rows(
    network: Perceptron, inputs: NDArray[np.float32], rows: int, values: NDArray[np.float64]
) -> None:
    for row in range(rows):
        values[row] = _score(network, inputs, row)


@kernel
def _score(network: Perceptron, inputs: NDArray[np.float32], row: int) -> float:
    widths, weights, units = network.widths, network.weights, network.units
    place, below, above = 0, 0, len(units) // 2
    for layer in range(1, len(widths)):
        for part in range((widths[layer] + LANES - 1) // LANES):
            sums = load(weights[place].numbers, 0)
            for index in range(widths[layer - 1]):
                if layer == 1:
                    given = inputs[row, index]
                else:
                    given = units[below + index // LANES].numbers[0, index % LANES]
                sums = sums + load(weights[place + 1 + index].numbers, 0) * given
            place += 1 + widths[layer - 1]
            if layer < len(widths) - 1:
                sums = where_above(sums, 0.0, sums, 0.0)
            store(units[above + part].numbers, 0, sums)
        below, above = above, below
    return units[below].numbers[0, 0]

"""A board as the network's inputs: TD-Gammon's raw code, and then any hand-made features.

A point has four inputs for each side: one checker or more, two or more, three or more, and half the number
beyond three. The bar has half its number, and the tray its share of the 15.
"""

import numpy as np
from numpy.typing import NDArray

from ogrefield.classics.tavern.features import FEATURES, add_features
from ogrefield.classics.tavern.rules import BAR, CHECKERS, OFF, PLACES, Board
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.learning.td import Inputs, add_input

PER_POINT = 4
ON_BAR, BORNE_OFF, PER_SIDE = 24 * PER_POINT, 24 * PER_POINT + 1, 24 * PER_POINT + 2
RAW_INPUTS = 2 * PER_SIDE
INPUTS = RAW_INPUTS + 2 * FEATURES


@rare_kernel
def _add_place(inputs: Inputs, first: int, place: int, before: np.int8, after: np.int8) -> None:
    if place == OFF:
        add_input(inputs, first + BORNE_OFF, float(after - before) / CHECKERS)
    elif place == BAR:
        add_input(inputs, first + ON_BAR, float(after - before) / 2)
    else:
        first += (place - 1) * PER_POINT
        for level in range(3):
            add_input(inputs, first + level, int(after > level) - int(before > level))
        add_input(inputs, first + 3, (max(int(after), 3) - max(int(before), 3)) / 2)


@kernel
def _add_changes(inputs: Inputs, first: int, before: NDArray[np.int8], after: NDArray[np.int8]) -> None:
    for place in range(PLACES):
        if before[place] != after[place]:
            _add_place(inputs, first, place, before[place], after[place])


@rare_kernel
def encode(board: Board, features: bool | np.bool_, inputs: Inputs) -> None:
    inputs.length = 0
    for place in range(PLACES):
        _add_place(inputs, 0, place, np.int8(0), board.mover[place])
        _add_place(inputs, PER_SIDE, place, np.int8(0), board.other[place])
    if features:
        add_features(inputs, RAW_INPUTS, board)


@rare_kernel
def encode_changes(before: Board, after: Board, features: bool | np.bool_, inputs: Inputs) -> None:
    """What to add to the raw inputs of `before` to get all the inputs of `after`."""
    inputs.length = 0
    _add_changes(inputs, 0, before.mover, after.mover)
    _add_changes(inputs, PER_SIDE, before.other, after.other)
    if features:
        add_features(inputs, RAW_INPUTS, after)

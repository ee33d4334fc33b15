"""Moving on a square grid, one agent to a cell, as in Jiang and Lu (2019)."""

from typing import Any

import numpy as np
from numba import njit

STAY = 0
MOVES = np.array([(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)])


@njit(cache=True)
def seed_grid(seed: int) -> None:
    """Compiled code has a random state of its own."""
    np.random.seed(seed)


@njit(cache=True)
def scatter(agents: int, size: int) -> Any:
    cells = np.random.permutation(size * size)[:agents]
    return np.stack((cells // size, cells % size), axis=1)


@njit(cache=True)
def is_taken(places: Any, row: int, column: int) -> bool:
    for agent in range(len(places)):  # noqa: SIM110 (numba has no generators)
        if places[agent, 0] == row and places[agent, 1] == column:
            return True
    return False


@njit(cache=True)
def move(places: Any, actions: Any, size: int) -> None:
    """A move fails if its cell is off the grid, is taken, or was as the step began."""
    before = places.copy()
    for agent, action in enumerate(actions):
        row, column = places[agent, 0] + MOVES[action, 0], places[agent, 1] + MOVES[action, 1]
        free = not is_taken(before, row, column) and not is_taken(places, row, column)
        if free and 0 <= row < size and 0 <= column < size:
            places[agent, 0], places[agent, 1] = row, column


def variation(totals: Any) -> float:
    """The coefficient of variation, with the sample's standard deviation as in the paper."""
    return float(np.std(totals, ddof=1) / max(np.mean(totals), 1e-9))

"""Level-based foraging by the rules of lbforaging 2.0.0, compiled, since that package's steps are slow."""

from typing import Any, NamedTuple

import numpy as np
from numba import njit

from tools.published.grid import MOVES, is_taken, scatter

LOAD, ACTIONS, MOST_STEPS, HIGHEST_LEVEL = 5, 6, 50, 2


class Task(NamedTuple):
    size: int
    players: int
    foods: int
    together: bool  # every food needs all the players


@njit(cache=True)
def _deal(size: int, count: int, foods: int, together: bool) -> Any:
    """The players and the foods: a row, a column and a level for each. Foods are in reading order."""
    players, field = np.zeros((count, 3), np.int64), np.zeros((size + 2, size + 2), np.int64)
    players[:, :2], players[:, 2] = scatter(count, size), np.random.randint(1, HIGHEST_LEVEL + 1, count)
    most, laid = np.sort(players[:, 2])[:3].sum(), np.zeros((foods, 3), np.int64)
    while np.count_nonzero(field) < foods:
        row, column = np.random.randint(1, size - 1), np.random.randint(1, size - 1)
        near = field[row : row + 3, column : column + 3].sum()
        near += field[row - 1 : row + 4, column + 1].sum() + field[row + 1, column - 1 : column + 4].sum()
        if near == 0 and not is_taken(players, row, column):
            field[row + 1, column + 1] = most if together else np.random.randint(1, most + 1)
    rows, columns = np.nonzero(field)
    for food in range(foods):
        laid[food, 0], laid[food, 1] = rows[food] - 1, columns[food] - 1
        laid[food, 2] = field[rows[food], columns[food]]
    return players, laid


@njit(cache=True)
def _step(size: int, players: Any, foods: Any, spawned: int, actions: Any, seen: Any, rewards: Any) -> bool:
    """Returns whether any food is left. A food that is eaten goes from the list, as it does from view."""
    goals = players.copy()
    for player, action in enumerate(actions):
        if action != LOAD:
            row, column = players[player, 0] + MOVES[action, 0], players[player, 1] + MOVES[action, 1]
            if 0 <= row < size and 0 <= column < size and not is_taken(foods, row, column):
                goals[player, 0], goals[player, 1] = row, column
    for player in range(len(players)):
        row, column, rewards[player] = goals[player, 0], goals[player, 1], 0
        if not is_taken(goals[:player], row, column) and not is_taken(goals[player + 1 :], row, column):
            players[player, 0], players[player, 1] = row, column
    for food in range(len(foods) - 1, -1, -1):
        strength = 0
        for player in range(len(players)):
            strength += players[player, 2] * _loads(players, foods, actions, player, food)
        if strength >= foods[food, 2] > 0:
            for player in range(len(players)):
                if _loads(players, foods, actions, player, food):
                    rewards[player] = players[player, 2] * foods[food, 2] / (strength * spawned)
            for later in range(food, len(foods)):
                for part in range(3):
                    foods[later, part] = foods[later + 1, part] if later + 1 < len(foods) else -(part < 2)
    _observe(players, foods, seen)
    return foods[0, 2] > 0


@njit(cache=True)
def _loads(players: Any, foods: Any, actions: Any, player: int, food: int) -> bool:
    distance = abs(players[player, 0] - foods[food, 0]) + abs(players[player, 1] - foods[food, 1])
    return actions[player] == LOAD and distance == 1


@njit(cache=True)
def _observe(players: Any, foods: Any, seen: Any) -> None:
    """The foods, then the player itself, then the others."""
    for player in range(len(players)):
        for part in range(3):
            for food in range(len(foods)):
                seen[player, 3 * food + part] = foods[food, part]
            for other in range(len(players)):
                place = 0 if other == player else other + (other < player)
                seen[player, 3 * (len(foods) + place) + part] = players[other, part]


class Foraging:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.seen, self.rewards = (
            np.zeros((task.players, 3 * (task.foods + task.players))),
            np.zeros(task.players),
        )

    def reset(self) -> Any:
        self.players, self.foods = _deal(*self.task)
        self.spawned = int(self.foods[:, 2].sum())
        _observe(self.players, self.foods, self.seen)
        return self.seen

    def step(self, actions: Any) -> tuple[Any, Any, bool]:
        left = _step(self.task.size, self.players, self.foods, self.spawned, actions, self.seen, self.rewards)
        return self.seen, self.rewards, not left


class RealForaging:
    """The package's own environment, behind the same two calls."""

    def __init__(self, task: Task, seed: int) -> None:
        from lbforaging.foraging import ForagingEnv

        self.task, size = task, task.size
        self.env = ForagingEnv(
            task.players, 1, HIGHEST_LEVEL, 1, None, (size, size), task.foods, size, MOST_STEPS, task.together
        )
        self.env.reset(seed=seed)

    def reset(self) -> Any:
        return np.array(self.env.reset()[0], float)

    def step(self, actions: Any) -> tuple[Any, Any, bool]:
        seen, rewards, over, *_ = self.env.step(actions.tolist())
        return np.array(seen, float), np.array(rewards, float), over

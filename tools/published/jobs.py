"""Job scheduling: four agents share one resource, which pays whoever stands on it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import njit

from tools.published.grid import MOVES, STAY, is_taken, move, scatter, variation

AGENTS, SIZE, STEPS, SENSES = 4, 5, 1000, 13
EPISODES = 3500


@njit(cache=True)
def _step(places: Any, resource: Any, actions: Any, senses: Any, rewards: Any, totals: Any) -> None:
    move(places, actions, SIZE)
    for agent in range(AGENTS):
        row, column = places[agent, 0], places[agent, 1]
        rewards[agent] = row == resource[0] and column == resource[1]
        totals[agent] += rewards[agent]
        senses[agent, 0], senses[agent, 1] = row, column
        senses[agent, 2], senses[agent, 3] = resource[0] - row, resource[1] - column
        for cell in range(9):
            senses[agent, 4 + cell] = is_taken(places, row + cell // 3 - 1, column + cell % 3 - 1)


def episode(choose: Callable[[Any, float], Any], pay: Callable[[Any], None]) -> tuple[float, float]:
    """Returns the resource's use, and the CV."""
    places, resource = scatter(AGENTS, SIZE), scatter(1, SIZE - 2)[0] + 1
    senses, rewards, totals = np.zeros((AGENTS, SENSES)), np.zeros(AGENTS), np.zeros(AGENTS)
    _step(places, resource, np.full(AGENTS, STAY), senses, rewards, totals.copy())
    for step in range(STEPS):
        _step(places, resource, choose(senses, step / STEPS), senses, rewards, totals)
        pay(rewards)
    return totals.sum() / STEPS, variation(totals)


@njit(cache=True)
def _rota(senses: Any, progress: float) -> Any:
    """Each has a quarter of the episode. The others keep out of the way."""
    actions = np.random.randint(0, len(MOVES), AGENTS)
    for agent in range(AGENTS):
        down, across = senses[agent, 2], senses[agent, 3]
        distance = abs(down) + abs(across)
        if agent == int(progress * AGENTS):
            for action in np.random.permutation(len(MOVES)):
                if abs(down - MOVES[action, 0]) + abs(across - MOVES[action, 1]) < max(distance, 1):
                    actions[agent] = action
        elif distance > 1:
            actions[agent] = STAY if distance > 2 else actions[agent] * (np.random.random() < 0.2)
    return actions


def scripts_episode() -> tuple[float, float]:
    return episode(_rota, lambda rewards: None)

"""The manufacturing plant: five agents each make one part from gems, and a product needs one of each part."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import njit

from tools.published.grid import MOVES, STAY, is_taken, move, scatter, variation

RECIPES = np.array(
    [(2, 1, 0), (1, 0, 1), (0, 1, 1), (1, 1, 0), (0, 1, 2)]
)  # the gems of each colour in a part
AGENTS, SIZE, GEMS, SUPPLY, MOST_STEPS = 5, 8, 8, 700, 10_000
SIGHT = 2
SENSES = 5 + (2 * SIGHT + 1) ** 2
EPISODES = 600


@njit(cache=True)
def _lay(gems: Any, gem: int) -> None:
    """Its row, its column and its colour."""
    gems[gem, 0], gems[gem, 1] = np.random.randint(1, SIZE - 1), np.random.randint(1, SIZE - 1)
    gems[gem, 2] = np.random.randint(3)


@njit(cache=True)
def _step(places: Any, gems: Any, held: Any, actions: Any, senses: Any, made: Any, parts: Any) -> int:
    """Returns how many gems were taken."""
    move(places, actions, SIZE)
    taken = 0
    for gem in range(GEMS):
        for agent in range(AGENTS):
            if places[agent, 0] == gems[gem, 0] and places[agent, 1] == gems[gem, 1]:
                held[agent, gems[gem, 2]] += 1
                taken += 1
                _lay(gems, gem)
                break
    senses[:] = 0
    for agent in range(AGENTS):
        count = SUPPLY
        for colour in range(3):
            if RECIPES[agent, colour]:
                count = min(count, held[agent, colour] // RECIPES[agent, colour])
        made[agent] = count
        parts[agent] += count
        for colour in range(3):
            held[agent, colour] -= count * RECIPES[agent, colour]
            senses[agent, 2 + colour] = held[agent, colour]
        senses[agent, 0], senses[agent, 1] = places[agent, 0], places[agent, 1]
        for gem in range(GEMS):
            down, across = gems[gem, 0] - places[agent, 0], gems[gem, 1] - places[agent, 1]
            if abs(down) <= SIGHT and abs(across) <= SIGHT:
                senses[agent, 5 + (down + SIGHT) * (2 * SIGHT + 1) + across + SIGHT] = 1 + gems[gem, 2]
    return taken


def episode(choose: Callable[..., Any], pay: Callable[[Any], None]) -> tuple[float, float]:
    """Returns the products, and the CV of the parts."""
    places, gems, held = scatter(AGENTS, SIZE), np.zeros((GEMS, 3), int), np.zeros((AGENTS, 3), int)
    for gem in range(GEMS):
        _lay(gems, gem)
    senses, made, parts = np.zeros((AGENTS, SENSES)), np.zeros(AGENTS), np.zeros(AGENTS)
    taken, step = _step(places, gems, held, np.full(AGENTS, STAY), senses, made, parts), 0
    while (progress := max(taken / SUPPLY, step / MOST_STEPS)) < 1:
        taken += _step(places, gems, held, choose(senses, progress, places, parts), senses, made, parts)
        pay(made)
        step += 1
    return parts.min(), variation(parts)


@njit(cache=True)
def _careful(senses: Any, progress: float, places: Any, parts: Any) -> Any:
    """Wanders, and takes the gems that it needs to be eight parts ahead of the last. It avoids the rest."""
    actions = np.zeros(AGENTS, np.int64)
    for agent in range(AGENTS):
        best = -np.inf
        for action in range(1, len(MOVES)):
            down, across = MOVES[action, 0], MOVES[action, 1]
            colour = int(senses[agent, 5 + (down + SIGHT) * (2 * SIGHT + 1) + across + SIGHT]) - 1
            wish = np.random.random()
            if colour >= 0:
                needed = senses[agent, 2 + colour] < RECIPES[agent, colour] * (parts.min() + 8 - parts[agent])
                wish += 1 if needed else -2 * (np.random.random() > 0.01)
            free = not is_taken(places, places[agent, 0] + down, places[agent, 1] + across)
            if free and wish > max(best, 0):
                best, actions[agent] = wish, action
    return actions


def scripts_episode() -> tuple[float, float]:
    return episode(_careful, lambda made: None)

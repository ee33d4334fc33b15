"""Playing level-based foraging: on its raw senses, by deictic actions, and by a script."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import njit

from ogrefield_ai import Group, Learner
from tools.published.foraging_rules import ACTIONS, LOAD, MOST_STEPS, Foraging, Task
from tools.published.grid import MOVES, STAY

TASKS = {
    "8x8-2p-2f-c": Task(8, 2, 2, True),
    "10x10-3p-3f": Task(10, 3, 3, False),
    "15x15-3p-5f": Task(15, 3, 5, False),
}
FEATURES = 8
BLOCKED = 100.0


@njit(cache=True)
def _distance(seen: Any, one: int, other: int) -> float:
    """Between two things in an observation."""
    return abs(seen[3 * one] - seen[3 * other]) + abs(seen[3 * one + 1] - seen[3 * other + 1])


@njit(cache=True)
def _describe(seen: Any, foods: int, features: Any, mask: Any) -> None:
    """An action for each food, to fetch it. Its features are how far off and how strong the players are."""
    things = seen.shape[1] // 3
    for player, own in enumerate(seen):
        for food in range(foods):
            level = own[3 * food + 2]
            mask[player, food] = level > 0
            mine, short = _distance(own, food, foods), level - own[3 * foods + 2]
            nearest, farthest, nearer, beside, helper, spacing = BLOCKED, 0.0, 0.0, 0.0, 0.0, 0.0
            for other in range(foods + 1, things):
                distance, strength = _distance(own, food, other), own[3 * other + 2]
                helper = strength if distance < nearest else helper
                nearest, farthest = min(nearest, distance), max(farthest, distance)
                nearer += strength * (distance < mine)
                beside += strength * (distance == 1)
            for other in range(foods):
                spacing += _distance(own, food, other) * (own[3 * other + 2] > 0)
            row = (mine, nearest, farthest, short, short - helper, level - nearer, beside, spacing)
            for index, value in enumerate(row):
                features[player, food, index] = value


@njit(cache=True)
def _fetch(seen: Any, foods: int, size: int, chosen: Any) -> Any:
    """Loads the chosen food, or steps towards a free cell beside it. Ties are broken at random."""
    actions = np.full(len(seen), LOAD)
    for player, own in enumerate(seen):
        food, best = chosen[player], np.inf
        for action in range(1, len(MOVES) * (_distance(own, food, foods) > 1)):
            row, column = own[3 * foods] + MOVES[action, 0], own[3 * foods + 1] + MOVES[action, 1]
            cost = 2 * BLOCKED
            for side in range(1, len(MOVES)):
                down, across = own[3 * food] + MOVES[side, 0], own[3 * food + 1] + MOVES[side, 1]
                cost = min(cost, abs(down - row) + abs(across - column) + _blocked(own, down, across, size))
            cost += _blocked(own, row, column, size) + np.random.random()
            if cost < best:
                best, actions[player] = cost, action
        # Two that step into one cell both fail, so now and then one gives way.
        for other in range(foods + 1, seen.shape[1] // 3):
            if actions[player] != LOAD and _distance(own, foods, other) == 2 and np.random.random() < 0.1:
                actions[player] = STAY
    return actions


@njit(cache=True)
def _blocked(seen: Any, row: float, column: float, size: int) -> float:
    taken = not (0 <= row < size and 0 <= column < size)
    for thing in range(len(seen) // 3):
        taken |= seen[3 * thing] == row and seen[3 * thing + 1] == column
    return BLOCKED * taken


def episode(env: Any, choose: Callable[[Any, float], Any], learner: Learner | None = None) -> tuple[Any, int]:
    """Returns the share of the food that was eaten, and the steps."""
    seen, total, over, step = env.reset(), np.zeros(env.task.players), False, 0
    while not over and step < MOST_STEPS:
        seen, rewards, over = env.step(choose(seen, step / MOST_STEPS))
        total += rewards
        step += 1
        if learner:
            learner.reward_batch(None, rewards)
    if learner:
        learner.end_episode()
    return total.sum(), step


def policy(task: Task, learner: Learner, deictic: bool) -> Callable[[Any, float], Any]:
    features, mask = (
        np.zeros((task.players, task.foods, FEATURES)),
        np.zeros((task.players, task.foods), bool),
    )
    nothing = np.zeros((task.players, 0))

    def by_features(seen: Any, progress: float) -> Any:
        _describe(seen, task.foods, features, mask)
        chosen = learner.act_batch(None, nothing, progress, features=features, mask=mask)
        return _fetch(seen, task.foods, task.size, chosen)

    return by_features if deictic else lambda seen, progress: learner.act_batch(None, seen, progress)


def trained(task: Task, deictic: bool, steps: int, seed: int) -> Learner:
    """Its schedule is for episodes of full length. Shorter ones leave it steps to spare, at the last rate."""
    players, senses = range(task.players), 3 * (task.foods + task.players)
    sizes = (0, task.foods) if deictic else (senses, ACTIONS)
    groups, episodes = {"team": Group("sum", players)}, steps * 3 // (2 * MOST_STEPS)
    learner = Learner(players, groups, *sizes, features=FEATURES * deictic, episodes=episodes, seed=seed)
    env, choose = Foraging(task), policy(task, learner, deictic)
    while steps >= MOST_STEPS:
        steps -= episode(env, choose, learner)[1]
    learner.learning, learner.varied = False, True
    return learner


def script(task: Task) -> Callable[[Any, float], Any]:
    """All fetch the same food: the one that the farthest of them is nearest to."""
    features, mask = (
        np.zeros((task.players, task.foods, FEATURES)),
        np.zeros((task.players, task.foods), bool),
    )

    def choose(seen: Any, progress: float) -> Any:
        _describe(seen, task.foods, features, mask)
        costs = features[:, :, 0].max(axis=0) + 0.01 * features[:, :, 0].sum(axis=0) + BLOCKED * ~mask[0]
        return _fetch(seen, task.foods, task.size, np.full(task.players, costs.argmin()))

    return choose

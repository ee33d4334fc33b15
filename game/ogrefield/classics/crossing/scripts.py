"""Ogres that don't learn. Each script gives one ogre's policy: [state, move], the chance of each."""

from collections.abc import Callable

import numpy as np

from ogrefield.classics.crossing.rules import Crossing, Stones
from ogrefield.level.sections.stones import MOVES, Move
from ogrefield_ai.learning.markov_game import Numbers, uniform_policies

# The left ogre takes the sure way. If the right one slips twice, the left goes round by stones 3 and 6,
# which brings the two back into step.
DETOUR: dict[Stones, tuple[Move, Move]] = {
    (0, 2): ("right", "up"),
    (1, 2): ("up", "up"),
    (4, 2): ("left", "left"),
    (3, 1): ("up", "up"),
    (1, 5): ("up", "up"),
}
PATIENCE = 0.99  # `direct` has a discount of its own, since the level's may be 0
SWEEPS = 100  # of value iteration; more than the longest path


def at_random(crossing: Crossing, ogre: int) -> Numbers:
    return uniform_policies(crossing.game)[ogre]


def direct(crossing: Crossing, ogre: int) -> Numbers:
    """The quickest way to the goal, as if it were alone. Of equally quick moves, it takes any."""
    stones, goal = crossing.level.grid.stones, crossing.level.pair[ogre].goal
    landings = np.zeros((stones, len(MOVES), stones))
    for stone in range(stones):
        for move in crossing.moves_from(stone):
            for landing, chance in crossing.landings(stone, move):
                landings[stone, MOVES.index(move), landing] = chance
    worth = np.zeros(stones)
    for _ in range(SWEEPS):
        worth[goal] = 1
        worth = (moves := PATIENCE * landings @ worth).max(axis=1)
    best = np.isclose(moves, worth[:, None])[[state[ogre] for state in crossing.states]]
    best &= crossing.game.legal[ogre]
    return best / best.sum(axis=1, keepdims=True)


def detour(crossing: Crossing, ogre: int) -> Numbers:
    """Zöllner's cooperative strategy for the second grid game. Off its path, it is `direct`."""
    policy = direct(crossing, ogre)
    for stones, moves in DETOUR.items():
        policy[crossing.numbers[stones]] = [move == moves[ogre] for move in MOVES]
    return policy


SCRIPTS: dict[str, Callable[[Crossing, int], Numbers]] = {
    "random": at_random,
    "direct": direct,
    "detour": detour,
}

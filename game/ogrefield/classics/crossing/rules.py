"""A level's rules, written out as a Markov game. Training, evaluation and matches all read this one table."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from ogrefield.level.sections.crossing import CrossingLevel
from ogrefield.level.sections.stones import MOVES, Move
from ogrefield_ai.groups.hierarchy import build_hierarchy
from ogrefield_ai.groups.utilities import clear_totals, modified_reward, report
from ogrefield_ai.learning.markov_game import MarkovGame, Numbers

MOST_STEPS = 500  # in a game that is played out: ogres can pace for ever
MOST_OUTCOMES = 4  # each ogre passes its barrier, or doesn't

Stones = tuple[int, int]


class Outcome(NamedTuple):
    chance: float
    landings: Stones  # before any bounce
    stones: Stones
    arrived: tuple[bool, bool]
    rewards: tuple[float, float]

    @property
    def collided(self) -> bool:
        return self.landings[0] == self.landings[1] and not any(self.arrived)


class Crossing:
    def __init__(self, level: CrossingLevel) -> None:
        self.level = level
        self._passes = {(barrier.stone, barrier.move): barrier.passes for barrier in level.barriers}
        first, second = level.pair
        pairs = itertools.permutations(range(level.grid.stones), 2)
        self.states: list[Stones] = [(a, b) for a, b in pairs if a != first.goal and b != second.goal]
        self.numbers = {stones: state for state, stones in enumerate(self.states)}
        self.start = self.numbers[first.start, second.start]
        self.outcomes = {
            (state, MOVES.index(one), MOVES.index(other)): list(self._outcomes(stones, (one, other)))
            for state, stones in enumerate(self.states)
            for one, other in itertools.product(*map(self.moves_from, stones))
        }
        """By state and the two ogres' moves, as their places in MOVES."""
        self.arrivals = np.zeros((2, len(self.states), len(MOVES), len(MOVES), MOST_OUTCOMES), bool)
        self.private = self._written_out()
        self.game = self.private._replace(rewards=_with_groups(level, self.private.rewards))
        """What the ogres learn from: their private rewards, and their groups' utilities."""

    def moves_from(self, stone: int) -> list[Move]:
        return [move for move in MOVES if self.level.grid.neighbour(stone, move) is not None]

    def landings(self, stone: int, move: Move) -> list[tuple[int, float]]:
        """Where the move may leave an ogre that is alone, with the chance of each."""
        target, passes = self.level.grid.neighbour(stone, move), self._passes.get((stone, move), 1.0)
        assert target is not None
        return [(landing, chance) for landing, chance in ((target, passes), (stone, 1 - passes)) if chance]

    def _outcomes(self, stones: Stones, moves: tuple[Move, Move]) -> Iterator[Outcome]:
        (first, second), pay = self.level.pair, self.level.rewards
        for (a, chance_a), (b, chance_b) in itertools.product(*map(self.landings, stones, moves)):
            chance, arrived = chance_a * chance_b, (a == first.goal, b == second.goal)
            if a == b and not any(arrived):
                yield Outcome(chance, (a, b), stones, arrived, (pay.collision, pay.collision))
            else:
                yield Outcome(chance, (a, b), (a, b), arrived, (pay.goal * arrived[0], pay.goal * arrived[1]))

    def _written_out(self) -> MarkovGame:
        shape, end = self.arrivals.shape, len(self.states)
        legal, rewards = np.zeros(shape[:3], bool), np.zeros(shape)
        chances, successors = np.zeros(shape[1:]), np.full(shape[1:], end)
        for (state, one, other), outcomes in self.outcomes.items():
            legal[0, state, one] = legal[1, state, other] = True
            for index, outcome in enumerate(outcomes):
                entry = state, one, other, index
                chances[entry], successors[entry] = outcome.chance, self.numbers.get(outcome.stones, end)
                rewards[:, *entry], self.arrivals[:, *entry] = outcome.rewards, outcome.arrived
        return MarkovGame(legal, chances, successors, rewards, self.level.learning.gamma)


def _with_groups(level: CrossingLevel, private: Numbers) -> Numbers:
    """Each step's modified rewards. A relation compares that step's rewards, since a state has no past."""
    hierarchy = build_hierarchy(dict.fromkeys(level.ogres, 1), level.groups)

    @functools.cache
    def modified(*rewards: float) -> tuple[float, float]:
        clear_totals(hierarchy)
        for ogre, reward in enumerate(rewards):
            report(hierarchy, ogre, reward)
        return modified_reward(hierarchy, 0), modified_reward(hierarchy, 1)

    with np.errstate(over="ignore"):  # a formula holds its own results within bounds
        return np.array(np.vectorize(modified, otypes=[float, float])(*private))


def luck_for(seed: int, purpose: str, episode: int) -> Random:
    """An episode's draws depend on these alone, so that any episode can come first."""
    return Random(f"{seed} {purpose} {episode}")


def draw(chances: Sequence[float] | Numbers, luck: Random) -> int:
    return luck.choices(range(len(chances)), list(chances))[0]

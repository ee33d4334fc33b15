"""Learners for a Markov game: Watkins's Q-learning, and Hu and Wellman's Nash Q-learning (2003)."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from ogrefield_ai.learning.markov_game import MarkovGame, Numbers
from ogrefield_ai.learning.nash import TIE, Equilibrium, Selection, select


class Step(NamedTuple):
    state: int
    actions: tuple[int, int]
    rewards: Numbers  # for each player
    successor: int


class Learner(ABC):
    """It knows the legal actions and the discount, and nothing of the game's chances or rewards."""

    def __init__(self, game: MarkovGame, player: int, alpha_power: float, shape: tuple[int, ...]) -> None:
        self.player = player
        self.q = np.zeros(shape)
        self.visits = np.zeros(shape[-3:], np.int64)
        self._legal, self._gamma, self._end, self._alpha_power = game.legal, game.gamma, game.end, alpha_power

    @abstractmethod
    def learn(self, step: Step) -> None: ...

    @abstractmethod
    def strategy(self, state: int) -> Numbers:
        """The chance of each action, when it isn't exploring."""

    def _alpha(self, entry: tuple[int, ...]) -> float:
        """Counts a visit. With a power of 1, a value is the plain mean of all its targets."""
        self.visits[entry] += 1
        return float(self.visits[entry]) ** -self._alpha_power


class PlainQ(Learner):
    """Q[state, own action]. To it, the other player is part of the weather."""

    def __init__(self, game: MarkovGame, player: int, alpha_power: float) -> None:
        super().__init__(game, player, alpha_power, game.legal.shape[1:])

    def learn(self, step: Step) -> None:
        later = 0.0 if step.successor == self._end else self._best(step.successor)
        entry = step.state, step.actions[self.player]
        target = step.rewards[self.player] + self._gamma * later
        self.q[entry] += self._alpha(entry) * (target - self.q[entry])

    def strategy(self, state: int) -> Numbers:
        best = self._legal[self.player, state] & (self.q[state] >= self._best(state) - TIE)
        return best / best.sum()

    def _best(self, state: int) -> float:
        return float(self.q[state][self._legal[self.player, state]].max())


class NashQ(Learner):
    """Q[player, state, action, action], for both players. A state is worth an equilibrium of its Q."""

    def __init__(
        self, game: MarkovGame, player: int, alpha_power: float, selection: Selection, allied: bool = False
    ) -> None:
        super().__init__(game, player, alpha_power, game.rewards.shape[:-1])
        self._selection, self._allied = selection, allied
        joint = game.legal[0, :, :, None] & game.legal[1, :, None, :]
        self._stages = [(legal, (2, legal.sum(0).max(), -1)) for legal in joint]

    def learn(self, step: Step) -> None:
        later = 0.0 if step.successor == self._end else self.equilibrium(step.successor).values
        entry = step.state, *step.actions
        both = self.q[:, *entry]
        both += self._alpha(entry) * (step.rewards + self._gamma * later - both)

    def strategy(self, state: int) -> Numbers:
        chances = np.zeros(self._legal.shape[2])
        chances[self._legal[self.player, state]] = self.equilibrium(state).strategies[self.player]
        return chances

    def equilibrium(self, state: int) -> Equilibrium:
        """Of the state's stage game, over the legal actions."""
        legal, shape = self._stages[state]
        return select(self.q[:, state, legal].reshape(shape), self._selection, self.player, self._allied)

"""What the ogres of a classic level have learned, and the training loop that both kinds share."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from ogrefield.errors import InputError
from ogrefield.tensors import Tensors

TESTS = 40  # along the planned training; closer together early on, where most is learned

AnyLevel = TypeVar("AnyLevel")


@dataclass(frozen=True)
class Brain(Generic[AnyLevel]):
    level: AnyLevel  # that it trained on
    seed: int  # with `episodes`, the whole random state: each episode's stream starts from the two
    episodes: int
    steps: int
    tensors: Tensors
    curve: Tensors
    """Tests along the way: a column for each measure, and `episodes`, the training before each test."""


def changed_level(keys: str) -> InputError:
    return InputError(
        f"Changing {keys} changes what the brains sense. "
        "Leave that change out, or train the changed level afresh."
    )


class Trainer(ABC, Generic[AnyLevel]):
    may_stop_early = False

    def __init__(self, level: AnyLevel, seed: int, planned: int, start: Brain[AnyLevel] | None) -> None:
        self.level, self.seed, self.planned = level, seed, planned
        self.tests = TESTS
        self.seconds = 0.0  # that this trainer has spent learning, tests aside
        self.brain = start or Brain(level, seed, 0, 0, self._tensors(), self._tested({}, 0))
        """As it stood after the last stretch."""

    @property
    @abstractmethod
    def _stretch(self) -> int:
        """Every stretch ends at a multiple of this many episodes, or sooner."""

    @abstractmethod
    def _learn(self, episodes: range) -> int:
        """Plays those episodes, and returns the number of steps in them."""

    @abstractmethod
    def _tensors(self) -> Tensors:
        """A copy of all that has been learned."""

    @abstractmethod
    def _test(self) -> dict[str, Any]:
        """A row of the curve."""

    def train(self, episodes: int | None = None) -> Brain[AnyLevel]:
        for _ in self.stretches(episodes):
            pass
        return self.brain

    def stretches(self, episodes: int | None = None) -> Iterator[Brain[AnyLevel]]:
        """Trains until the brain has had so many episodes in all, yielding it many times a second."""
        goal = self.planned if episodes is None else episodes
        while (done := self.brain.episodes) < goal:
            test_due = self._next_test()
            end = min(goal, test_due, done - done % self._stretch + self._stretch)
            began = time.perf_counter()
            steps = self.brain.steps + self._learn(range(done, end))
            self.seconds += time.perf_counter() - began
            curve = self._tested(self.brain.curve, end) if end == test_due else self.brain.curve
            self.brain = Brain(self.level, self.seed, end, steps, self._tensors(), curve)
            yield self.brain

    def _next_test(self) -> int:
        """The nth is due once n² of the plan's tests² equal parts are done, wherever a run was stopped."""
        part = max(self.planned, 1)
        due = math.isqrt(self.brain.episodes * self.tests**2 // part) + 1
        return -(-part * due**2 // self.tests**2)

    def _tested(self, curve: Tensors, episodes: int) -> Tensors:
        row = {"episodes": episodes} | self._test()
        return {name: np.array([*curve.get(name, ()), value]) for name, value in row.items()}

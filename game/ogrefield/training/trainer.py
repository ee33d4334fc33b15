"""Training one level in memory, with greedy tests along the way."""

import math
import time
from collections.abc import Iterator
from typing import Any

import numpy as np

from ogrefield.agents.budget import episode_work, planned_episodes
from ogrefield.agents.learned import learned_tensors, untrained_values
from ogrefield.agents.simulation import make_simulation
from ogrefield.errors import InputError
from ogrefield.level import Level
from ogrefield.tensors import are_bounded
from ogrefield.training.brain import Brain, Curve
from ogrefield.training.evaluation import measure
from ogrefield.world.build import Purpose

STRETCH_STEPS = 100_000  # between two brains
TESTS = 40  # along the planned training; closer together early on, where most is learned
TEST_STEPS = 4_000
EPISODES_FOR_A_TEST = 4  # at least so many are trained for each test, on average


class DivergedError(InputError):
    """The values, or the table of them, grew without bound. The trainer's `brain` is the last good one."""


class Trainer:
    def __init__(
        self,
        level: Level,
        seed: int = 0,
        start: Brain | None = None,
        tests: int = TESTS,
        test_steps: int = TEST_STEPS,
        network: Any = None,
        device: str = "cpu",
        cores: int = 1,
    ) -> None:
        """Given a brain of this level and seed, it goes on exactly as if it had never stopped.

        `network`, a torch module of the user's own, and `device` are for `preset: deep`. On a map it uses
        so many `cores`, which changes nothing that it learns.
        """
        self._network = start.network if start else network
        self.level, self.seed = level, seed
        self.planned = planned_episodes(level) if level.learns else 0
        self.seconds = 0.0  # that this trainer has spent learning, tests aside
        values = start.values_for(level, device) if start else untrained_values(level, seed, network, device)
        self._lesson = make_simulation(level, values, seed, Purpose.TRAINING, cores)
        self.worlds = self._lesson.worlds  # training stops only at multiples of this many episodes
        self._test = make_simulation(level, values, seed, Purpose.PROGRESS)
        self._tests = min(tests, max(self.planned // EPISODES_FOR_A_TEST, 1))
        self._test_episodes = math.ceil(test_steps / episode_work(level))
        if start:
            self._lesson.skip_to(start.episodes)
            self._lesson.minds.state.steps = start.steps
        untested = Curve(np.zeros(0, np.int64), np.zeros(0), np.zeros((0, len(level.groups))))
        self.brain = start or self._capture(self._tested(untested))
        """As it stood after the last stretch."""

    def train(self, episodes: int | None = None) -> Brain:
        for _ in self.stretches(episodes):
            pass
        return self.brain

    def stretches(self, episodes: int | None = None) -> Iterator[Brain]:
        """Trains until the brain has had so many episodes in all, yielding it many times a second."""
        goal = self.planned if episodes is None else episodes
        while self.brain.episodes < goal:
            done, test_due = self.brain.episodes, self._next_test()
            # Copying out a large table takes time too, so its stretches are longer.
            steps = max(STRETCH_STEPS, 4 * sum(tensor.size for tensor in self.brain.tensors.values()))
            count = min(goal - done, test_due - done, math.ceil(steps / episode_work(self.level)))
            began = time.perf_counter()
            self._learn(max(count - count % self.worlds, 1))
            self.seconds += time.perf_counter() - began
            curve = self.brain.curve
            self.brain = self._capture(
                self._tested(curve) if self._lesson.episodes_done >= test_due else curve
            )
            yield self.brain

    def _learn(self, episodes: int) -> None:
        try:
            self._lesson.play(episodes)
        except MemoryError as error:
            raise DivergedError(
                f"Out of memory after episode {self.brain.episodes}; the brain from then is kept. {error} "
                "Use fewer ogres or episodes, or `learning.preset: default`."
            ) from None

    def _next_test(self) -> int:
        """The nth comes after n² equal shares of the plan, so where a run was stopped makes no difference."""
        span, squares = max(self.planned, 1), self._tests**2
        number = math.isqrt(self.brain.episodes * squares // span) + 1
        return math.ceil(span * number**2 / squares)

    def _tested(self, curve: Curve) -> Curve:
        self._test.use(self._lesson.values)
        self._test.skip_to(0)  # the same episodes each time, so that the curve shows learning and not luck
        result = measure(self._test, self._test_episodes)
        return Curve(
            np.append(curve.episodes, self._lesson.episodes_done),
            np.append(curve.pickups, result.pickups.mean()),
            np.vstack((curve.gaps, result.gaps.mean(axis=0))),
        )

    def _capture(self, curve: Curve) -> Brain:
        lesson = self._lesson
        tensors = learned_tensors(lesson.values)
        if not are_bounded(tensors):
            raise DivergedError(self._divergence())
        steps = int(lesson.minds.state.steps)
        return Brain(
            self.level,
            self.seed,
            lesson.episodes_done,
            steps,
            tensors,
            lesson.values.inputs,
            curve,
            self._network,
        )

    def _divergence(self) -> str:
        learning = self.level.learning
        remedy = f"Lower `learning.alpha` from {learning.alpha:g}"
        if learning.gamma * learning.lambda_ > 0.85:
            remedy += (
                f", or `learning.lambda` ({learning.lambda_:g}) and `learning.gamma` ({learning.gamma:g})"
            )
        if learning.traces == "accumulating" and learning.values in ("table", "tiles"):
            remedy += ", or use `learning.traces: replacing`"
        return (
            f"The values diverged after episode {self.brain.episodes}; the brain from then is kept. {remedy}."
        )

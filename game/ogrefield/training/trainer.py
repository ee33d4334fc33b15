"""Training one level in memory, with greedy tests along the way."""

import dataclasses
import math
import time
from collections.abc import Iterator
from typing import Any

import numpy as np

from ogrefield.agents.budget import episode_work, planned_episodes
from ogrefield.agents.learned import Learned, learned_tensors, untrained_values
from ogrefield.agents.simulation import make_simulation
from ogrefield.errors import InputError
from ogrefield.level import Level
from ogrefield.tensors import are_bounded
from ogrefield.training import settling
from ogrefield.training.brain import Brain, Curve
from ogrefield.training.evaluation import Evaluation, measure
from ogrefield.world.build import Purpose

STRETCH_STEPS = {"default": 100_000, "thesis": 500_000}  # between two brains, by how quick the senses are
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
        stops_early: bool = True,
    ) -> None:
        """Given a brain of this level and seed, it goes on exactly as if it had never stopped.

        `network`, a torch module of the user's own, and `device` are for `preset: deep`. On a map it uses
        so many `cores`, which changes nothing that it learns.
        """
        self.level, self.seed, self._cores = level, seed, cores
        self._full_length = planned_episodes(level) if level.learns else 0
        self._checks = settling.checks_in(level)
        self._may_settle = stops_early and settling.may_settle(level)
        self.seconds = 0.0  # that this trainer has spent learning, tests aside
        values = start.values_for(level, device) if start else untrained_values(level, seed, network, device)
        self._go_on_from(start.episodes if start else 0, start.steps if start else 0, values)
        self.worlds = self._lesson.worlds  # training stops only at multiples of this many episodes
        self._test = make_simulation(level, values, seed, Purpose.PROGRESS)
        self._tests = min(tests, max(self._full_length // EPISODES_FOR_A_TEST, 1))
        self._test_episodes = math.ceil(test_steps / episode_work(level))
        untested = Curve(np.zeros(0, np.int64), np.zeros(0), np.zeros((0, len(level.groups))))
        blank = Brain(level, seed, 0, 0, {}, values.inputs, untested, network)
        self.brain = start or self._capture(blank, tested=True)
        """As it stood after the last stretch."""

    @property
    def planned(self) -> int:
        """The episodes that it will have in all. This falls if the brain settles early."""
        return self.brain.planned

    @property
    def may_stop_early(self) -> bool:
        return self._may_settle and self._next_check(self.brain.episodes) is not None

    def train(self, episodes: int | None = None) -> Brain:
        for _ in self.stretches(episodes):
            pass
        return self.brain

    def stretches(self, episodes: int | None = None) -> Iterator[Brain]:
        """Trains until the brain has had so many episodes in all, yielding it many times a second."""
        while self.brain.episodes < (goal := self.planned if episodes is None else episodes):
            done, test_due = self.brain.episodes, self._next_test()
            check_due = self._next_check(done)
            # Copying out a large table takes time too, so its stretches are longer.
            numbers = sum(tensor.size for tensor in self.brain.tensors.values())
            steps = max(STRETCH_STEPS[self.level.learning.senses], 4 * numbers)
            count = min(goal, test_due, check_due or goal) - done
            count = min(count, math.ceil(steps / episode_work(self.level)))
            began = time.perf_counter()
            self._learn(max(count - count % self.worlds, 1))
            self.seconds += time.perf_counter() - began
            is_checked = self._lesson.episodes_done == check_due
            brain = self._capture(self.brain, tested=self._lesson.episodes_done >= test_due)
            self.brain = self._checked(brain) if is_checked else brain
            yield self.brain

    def _go_on_from(self, episodes: int, steps: int, values: Learned) -> None:
        """With α and ε falling until the next check, if it may stop there."""
        level, until = self.level, self._next_check(episodes)
        if until and self._may_settle:
            level = level.model_copy(
                update={"learning": level.learning.model_copy(update={"episodes": until})}
            )
        self._lesson = make_simulation(level, values, self.seed, Purpose.TRAINING, self._cores)
        self._lesson.skip_to(episodes)
        self._lesson.minds.state.steps = steps

    def _next_check(self, episodes: int) -> int | None:
        return next((each for each in self._checks if each > episodes), None)

    def _checked(self, brain: Brain) -> Brain:
        check = self._measure(settling.episodes_of_a_check(self.level))
        if settling.is_stuck(check):
            self._go_on_from(
                brain.episodes, brain.steps, untrained_values(self.level, self.seed + brain.episodes)
            )
            return self._capture(brain, tested=False)
        self._go_on_from(brain.episodes, brain.steps, self._lesson.values)
        if self._may_settle and not brain.ends_at and settling.has_settled(check, brain.checked):
            curve = brain.curve if brain.curve.episodes[-1] == brain.episodes else self._tested(brain.curve)
            brain = dataclasses.replace(brain, ends_at=brain.episodes, curve=curve)
        return dataclasses.replace(brain, checked=max(float(check.pickups.mean()), brain.checked or 0))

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
        span, squares = max(self._full_length, 1), self._tests**2
        number = math.isqrt(self.brain.episodes * squares // span) + 1
        return math.ceil(span * number**2 / squares)

    def _measure(self, episodes: int) -> Evaluation:
        self._test.use(self._lesson.values)
        self._test.skip_to(0)  # the same episodes each time, so that the curve shows learning and not luck
        return measure(self._test, episodes)

    def _tested(self, curve: Curve) -> Curve:
        result = self._measure(self._test_episodes)
        return Curve(
            np.append(curve.episodes, self._lesson.episodes_done),
            np.append(curve.pickups, result.pickups.mean()),
            np.vstack((curve.gaps, result.gaps.mean(axis=0))),
        )

    def _capture(self, before: Brain, tested: bool) -> Brain:
        lesson, curve = self._lesson, self._tested(before.curve) if tested else before.curve
        tensors = learned_tensors(lesson.values)
        if not are_bounded(tensors):
            raise DivergedError(self._divergence())
        return dataclasses.replace(
            before,
            level=self.level,
            episodes=lesson.episodes_done,
            steps=int(lesson.minds.state.steps),
            tensors=tensors,
            inputs=lesson.values.inputs,
            curve=curve,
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

"""A world and its minds, driven from Python. Training, evaluation and the window all go through this."""

import math
from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from ogrefield.agents.batch import WorldBatch, worlds_for
from ogrefield.agents.build import build_minds, episode_work, planned_episodes
from ogrefield.agents.compiler import COMPILER
from ogrefield.agents.loop import Stop, play
from ogrefield.agents.values import copy_conductor, ogres_part, sharing_conductor
from ogrefield.level import Level
from ogrefield.world.build import FOREVER, Purpose, build_world
from ogrefield.world.state import World
from ogrefield_ai.compiled.streams import make_stream
from ogrefield_ai.learning.values import grown
from ogrefield_ai.learning.values.lambda_returns import ExternalNetwork, find_returns

STEPS_IN_A_CALL = 1_000_000  # between returns to Python, where Ctrl-C is heard
ROLLOUT = 1 << 17  # decisions between two fits of a torch network, unless the episodes end first
LEAST_ROUNDS = 8  # in the planned training, for α and ε to fall over
LEAST_ROLLOUT_EACH = 16  # for each ogre, since its last decision in a rollout teaches nothing


class Simulation:
    """Given a torch network as its values, this makes a DeepSimulation or, for training, a DeepLesson."""

    worlds = 1  # episodes are played so many at a time

    def __new__(cls, level: Level, values: Any, seed: int, purpose: Purpose) -> Self:
        deep = DeepLesson if purpose == Purpose.TRAINING else DeepSimulation
        kind: Any = deep if isinstance(ogres_part(values), ExternalNetwork) else cls
        return super().__new__(kind)

    def __init__(self, level: Level, values: Any, seed: int, purpose: Purpose) -> None:
        self.level = level
        self.world = build_world(level, seed, purpose)
        self.minds = build_minds(level, self.world, values, seed, purpose)
        self._play = COMPILER.entry(play, self.world, self.minds, 0, 0)
        self._episodes_in_a_call = math.ceil(STEPS_IN_A_CALL / episode_work(level))

    @property
    def values(self) -> Any:
        return self.minds.learner.values

    @values.setter
    def values(self, values: Any) -> None:
        self.minds = self.minds._replace(learner=self.minds.learner._replace(values=values))

    @property
    def episodes_done(self) -> int:
        return int(self.world.clock.episode) + int(self.world.clock.over)

    def skip_to(self, episode: int) -> None:
        """Makes that the next episode. Each has its own random numbers, so it plays out as it would have."""
        self.world.clock.episode, self.world.clock.over = episode - 1, True

    def play(self, episodes: int = 1, until: int = FOREVER) -> None:
        """Finishes so many episodes, the one under way included, or stops at a tick of the first."""
        done = self.episodes_done
        for first in range(done, done + episodes, self._episodes_in_a_call):
            last = min(first + self._episodes_in_a_call, done + episodes) - 1
            while (stop := self._play(self.world, self.minds, last, until)) == Stop.VALUES_FULL:
                self.values = grown(self.values)
            if stop == Stop.TICK_REACHED:
                return

    def endings(self, episodes: int) -> Iterator[World]:
        """Plays so many episodes, and yields the world as each one leaves it."""
        for _ in range(episodes):
            self.play()
            yield self.world


class DeepSimulation(Simulation):
    """Greedy play, by the network as it stood when it was given."""

    def __init__(self, level: Level, values: Any, seed: int, purpose: Purpose) -> None:
        self.level, self._seed, self._purpose = level, seed, purpose
        self._single = self._many = WorldBatch(level, seed, purpose, 1)
        self.world, self.minds = self._single.pairs[0]
        self.values = values

    @property
    def values(self) -> Any:
        return self._values

    @values.setter
    def values(self, values: Any) -> None:
        self._values, self._network = values, ogres_part(values).frozen()

    def play(self, episodes: int = 1, until: int = FOREVER) -> None:
        self._single.turns.last_episode[0] = self.episodes_done + episodes - 1
        self._play_batch(self._single, until)

    def endings(self, episodes: int) -> Iterator[World]:
        count, wanted = (
            worlds_for(self.level, episodes),
            range(self.episodes_done, self.episodes_done + episodes),
        )
        if len(self._many.pairs) < count:
            self._many = WorldBatch(self.level, self._seed, self._purpose, count)
        for first in range(0, episodes, count):
            worlds = self._many.deal(wanted[first : first + count])
            self._play_batch(self._many, FOREVER)
            yield from worlds
        self.skip_to(wanted.stop)

    def _play_batch(self, batch: WorldBatch, until: int) -> None:
        copy_conductor(self._values, batch.pairs[0][1].learner.values)
        with ogres_part(self._values).threads():
            while batch.step(self._network, until):
                pass


class DeepLesson(Simulation):
    """Learns in rounds of one episode in every world. Between rounds, only the network needs saving."""

    values: Any = None

    def __init__(self, level: Level, values: Any, seed: int, purpose: Purpose) -> None:
        self.level, self._network, self._seed = level, ogres_part(values), seed
        self.worlds = worlds_for(level, planned_episodes(level) // LEAST_ROUNDS)
        room = max(ROLLOUT, LEAST_ROLLOUT_EACH * self.worlds * level.ogre_count)
        self._batch = WorldBatch(level, seed, purpose, self.worlds, room)
        self._find_returns = COMPILER.entry(find_returns, self._batch.log)
        self.world, self.minds = self._batch.pairs[0]
        copy_conductor(values, self.minds.learner.values)
        self.values = sharing_conductor(values, self.minds.learner.values) if level.conductor else values

    def play(self, episodes: int = 1, until: int = FOREVER) -> None:
        """Plays whole rounds, until at least so many episodes are done."""
        for first in range(self.episodes_done, self.episodes_done + episodes, self.worlds):
            self._batch.deal(range(first, first + self.worlds))
            with self._network.threads(), self._network.seeded(int(make_stream(self._seed, first).key)):
                self._play_round()
            self.skip_to(first + self.worlds)
            for _, minds in self._batch.pairs[1:]:
                self.minds.director.steps += minds.director.steps
                minds.director.steps = 0

    def _play_round(self) -> None:
        log = self._batch.log
        while self._batch.step(self._network):
            if log.tally.entries + self.worlds > len(log.entries):
                self._fit()
        self._fit()

    def _fit(self) -> None:
        log = self._batch.log
        self._find_returns(log)
        entries = np.asarray(log.entries)[: log.tally.entries]
        rows = np.flatnonzero(entries["followed"])
        returns = entries["lambda_return"].astype(np.float32)
        self._network.fit(
            log.inputs, returns, rows, self.minds.learner.settings.alpha, self.level.learning.batch
        )
        log.tally.entries = 0

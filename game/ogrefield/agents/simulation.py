"""A world and its minds, driven from Python. Training, evaluation and the window all go through this."""

import functools
import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ogrefield.agents.batch import WorldBatch, worlds_for
from ogrefield.agents.budget import LEAST_ROUNDS, episode_work, planned_episodes, round_of
from ogrefield.agents.build import build_minds
from ogrefield.agents.crew import Crew
from ogrefield.agents.learned import Learned
from ogrefield.agents.loop import Minds, Stop, play
from ogrefield.agents.maps.network import follow, map_network, set_ahead, skills_in
from ogrefield.agents.maps.orders import ClanOrders
from ogrefield.compiler import COMPILER
from ogrefield.level import Level
from ogrefield.world.build import FOREVER, Purpose, build_world
from ogrefield.world.state import World
from ogrefield_ai.compiled.pinned import Pinned
from ogrefield_ai.compiled.streams import make_stream
from ogrefield_ai.learning.values import grown
from ogrefield_ai.learning.values.duelling import Duelling, improve, sharing_weights
from ogrefield_ai.learning.values.lambda_returns import ExternalNetwork, find_returns
from ogrefield_ai.learning.values.perceptron import NO_COPY, Perceptron

STEPS_IN_A_CALL = 1_000_000  # between returns to Python, where Ctrl-C is heard
ROLLOUT = 1 << 17  # decisions between two fits of a torch network, unless the episodes end first
MOST_OGRES_AT_ONCE = 20_000  # in all the lanes, since each has 50 kB of traces
FEW_WORLDS = 64  # with more, one call to torch scores them all sooner than a kernel does
LEAST_ROLLOUT_EACH = 16  # for each ogre, since its last decision in a rollout teaches nothing


def make_simulation(
    level: Level, values: Learned, seed: int, purpose: Purpose, cores: int = 1
) -> "Simulation":
    """If the purpose is training, it learns in the very values that it is given."""
    if isinstance(values.ogres, Duelling) and purpose == Purpose.TRAINING:
        return MapLesson(level, values, seed, cores)
    if not isinstance(values.ogres, ExternalNetwork):
        return Simulation(level, values, seed, purpose)
    return (DeepLesson if purpose == Purpose.TRAINING else DeepSimulation)(level, values, seed, purpose)


class Simulation:
    worlds = 1  # episodes are played so many at a time

    def __init__(self, level: Level, values: Learned, seed: int, purpose: Purpose) -> None:
        self.level, self.values = level, values
        self.world = build_world(level, seed, purpose)
        self.minds = build_minds(level, self.world, values.ogres, values.others, seed, purpose)
        self._addresses = Pinned(COMPILER, self.world), Pinned(COMPILER, self.minds)
        self._play = COMPILER.entry(play, *self._addresses, 0, 0)
        self._episodes_in_a_call = math.ceil(STEPS_IN_A_CALL / episode_work(level))

    def use(self, values: Learned) -> None:
        """In place of its own, from the next decision on."""
        for name, weights in self.values.others.items():
            weights[:] = values.others[name]  # in place, since its minds hold them
        self.values = values._replace(others=self.values.others)
        self._use_for_ogres(values.ogres)

    def _use_for_ogres(self, values: Any) -> None:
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
            while (stop := self._play_until(last, until)) == Stop.VALUES_FULL:
                self.use(self.values._replace(ogres=grown(self.values.ogres)))
            if stop == Stop.TICK_REACHED:
                return

    def _play_until(self, last_episode: int, tick: int) -> int:
        world, minds = self._addresses
        if minds.value is not self.minds:
            minds.replace(self.minds)
        return self._play(world, minds, last_episode, tick)

    def endings(self, episodes: int) -> Iterator[World]:
        """Plays so many episodes, and yields the world as each one leaves it."""
        for _ in range(episodes):
            self.play()
            yield self.world

    def _count_steps_of(self, others: Iterable[Minds]) -> None:
        for minds in others:
            self.minds.state.steps += minds.state.steps
            minds.state.steps = 0


class Lane(Simulation):
    """One thread's part in training on a map. It plays by the shared weights, and changes none of them."""

    def __init__(self, level: Level, values: Learned, seed: int) -> None:
        self._network = sharing_weights(values.ogres, skills_in(level))
        super().__init__(level, values._replace(ogres=self._network), seed, Purpose.TRAINING)
        self._orders = ClanOrders(level, self.world, self.minds, self.values, Purpose.TRAINING)
        self._turns = list(dict.fromkeys([level.first_order, *level.orders]))

    def gradient_of(self, episodes: range) -> NDArray[np.float32]:
        """Under each of the level's orders in turn, so that the ogres learn to follow them all."""
        turn = episodes.start // len(episodes) % len(self._turns)
        self.minds = self._orders.under(self._turns[turn], self.minds)
        gradient = self._network.gradient[0].units
        gradient[:] = 0
        self.skip_to(episodes.start)
        Simulation.play(self, len(episodes))
        return gradient.copy()


class MapLesson(Lane):
    """Learns in rounds. The cores share out a round's episodes, whose gradients are then added in order."""

    def __init__(self, level: Level, values: Learned, seed: int, cores: int) -> None:
        training = values._replace(ogres=map_network(level, seed))
        super().__init__(level, training, seed)
        self.values = values
        self._shares, self._episodes_each = round_of(level)
        self.worlds = self._shares * self._episodes_each
        # A conductor learns as it goes, so its episodes must come in order.
        threads = 1 if level.conductor else min(cores, self._shares, MOST_OGRES_AT_ONCE // level.ogre_count)
        self._lanes = [self, *(Lane(level, training, seed) for _ in range(threads - 1))]

    def play(self, episodes: int = 1, until: int = FOREVER) -> None:
        """Plays whole rounds, until at least so many episodes are done."""
        each, done, learning = self._episodes_each, self.episodes_done, self.level.learning
        brain, optimiser = self.values.ogres, self.values.optimiser
        with Crew(self._lanes) as crew:
            for first in range(done, done + episodes, self.worlds):
                shares = [range(start, start + each) for start in range(first, first + self.worlds, each)]
                set_ahead(self._network, brain, optimiser)
                gradient = functools.reduce(np.add, crew.share_out(Lane.gradient_of, shares))
                alpha = learning.alpha_at(first / max(planned_episodes(self.level), 1))
                improve(self._network, optimiser, gradient, alpha)
                follow(brain, self._network, optimiser)
                self.skip_to(first + self.worlds)
        self._count_steps_of(lane.minds for lane in self._lanes[1:])


class DeepSimulation(Simulation):
    """Greedy play, by the network as it stood when it was given."""

    def __init__(self, level: Level, values: Learned, seed: int, purpose: Purpose) -> None:
        self.level, self._seed, self._purpose = level, seed, purpose
        self.values = values
        self._single = self._many = WorldBatch(level, values.others, seed, purpose, 1)
        self.world, self.minds = self._single.pairs[0]
        self._use_for_ogres(values.ogres)

    def _use_for_ogres(self, values: Any) -> None:
        self._network, self._copy = values.frozen(), values.copy_for_kernels()

    def play(self, episodes: int = 1, until: int = FOREVER) -> None:
        self._single.last_episodes[0] = self.episodes_done + episodes - 1
        self._play_batch(self._single, until)

    def endings(self, episodes: int) -> Iterator[World]:
        count, wanted = (
            worlds_for(self.level, episodes),
            range(self.episodes_done, self.episodes_done + episodes),
        )
        if len(self._many.pairs) < count:
            self._many = WorldBatch(self.level, self.values.others, self._seed, self._purpose, count)
        for first in range(0, episodes, count):
            worlds = self._many.deal(wanted[first : first + count])
            self._play_batch(self._many, FOREVER)
            yield from worlds
        self.skip_to(wanted.stop)

    def _play_batch(self, batch: WorldBatch, until: int) -> None:
        with self.values.ogres.threads():
            while batch.step(self._network, until, self._copy):
                pass


class DeepLesson(Simulation):
    """Learns in rounds of one episode in every world. Between rounds, only the network needs saving."""

    def __init__(self, level: Level, values: Learned, seed: int, purpose: Purpose) -> None:
        self.level, self.values, self._network, self._seed = level, values, values.ogres, seed
        self.worlds = worlds_for(level, planned_episodes(level) // LEAST_ROUNDS)
        room = max(ROLLOUT, LEAST_ROLLOUT_EACH * self.worlds * level.ogre_count)
        self._batch = WorldBatch(level, values.others, seed, purpose, self.worlds, room)
        self._find_returns = COMPILER.entry(find_returns, self._batch.log)
        self.world, self.minds = self._batch.pairs[0]

    def play(self, episodes: int = 1, until: int = FOREVER) -> None:
        """Plays whole rounds, until at least so many episodes are done."""
        for first in range(self.episodes_done, self.episodes_done + episodes, self.worlds):
            self._batch.deal(range(first, first + self.worlds))
            with self._network.threads(), self._network.seeded(int(make_stream(self._seed, first).key)):
                self._play_round()
            self.skip_to(first + self.worlds)
            self._count_steps_of(minds for _, minds in self._batch.pairs[1:])

    def _play_round(self) -> None:
        log, copy = self._batch.log, self._copy()
        while self._batch.step(self._network, FOREVER, copy):
            if log.tally.entries + self.worlds > len(log.entries):
                self._fit()
                copy = self._copy()
        self._fit()

    def _copy(self) -> Perceptron:
        return self._network.copy_for_kernels() if self.worlds <= FEW_WORLDS else NO_COPY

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

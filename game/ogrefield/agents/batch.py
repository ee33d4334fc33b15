"""Many worlds stepped together, so that a network outside compiled code scores their decisions at once."""

from collections.abc import Mapping
from typing import Any

import numba
import numpy as np

from ogrefield.agents.build import build_minds
from ogrefield.agents.external_policy import step_worlds
from ogrefield.agents.layouts import layout_of
from ogrefield.agents.loop import Minds
from ogrefield.compiler import COMPILER
from ogrefield.level import Level
from ogrefield.level.checking.workload import count_seats
from ogrefield.world.build import FOREVER, Purpose, build_world
from ogrefield.world.state import World
from ogrefield_ai.compiled.records import Rows
from ogrefield_ai.compiled.tuple_array import make_tuple_array, put_tuple
from ogrefield_ai.learning.values.lambda_returns import External, ExternalNetwork, Log, make_log
from ogrefield_ai.learning.values.perceptron import NO_COPY, Perceptron

MOST_OGRES = 65_536  # in all the worlds together, which bounds the memory that a crowd takes
MOST_PICKUPS = 1_000_000
MOST_SEATS = 2_000_000
DECISIONS_IN_A_CALL = 100_000  # between returns to Python, where Ctrl-C is heard


def worlds_for(level: Level, episodes: int) -> int:
    """How many to step together, when there are so many episodes to play."""
    room = min(
        MOST_OGRES // level.ogre_count,
        MOST_PICKUPS // level.pickups.count,
        MOST_SEATS // max(count_seats(level), 1),
    )
    return max(min(level.learning.worlds, episodes, room), 1)


def external_worlds(
    level: Level,
    others: Mapping[str, Rows[Any]],
    seed: int,
    purpose: Purpose,
    count: int,
    log_room: int = 0,
) -> tuple[list[tuple[World, Minds]], Log]:
    """Worlds whose learning ogres share one log, and whose other learners share those weights."""
    layout, ogres = layout_of(level), level.ogre_count
    log = make_log(log_room, count * ogres, len(layout.state), len(layout.features))
    worlds = [build_world(level, seed, purpose) for _ in range(count)]
    return [
        (world, build_minds(level, world, External(log, index * ogres), others, seed, purpose))
        for index, world in enumerate(worlds)
    ], log


class WorldBatch:
    """Each episode has its own random streams, so it plays out the same in whichever world it is given to."""

    def __init__(
        self,
        level: Level,
        others: Mapping[str, Rows[Any]],
        seed: int,
        purpose: Purpose,
        count: int,
        log_room: int = 0,
    ) -> None:
        self.pairs, self.log = external_worlds(level, others, seed, purpose, count, log_room)
        example = self.pairs[0]
        self.last_episodes = np.full(count, -1)  # that each world is to play
        self._tuples = make_tuple_array(count, example)
        self._inputs = np.zeros((count * len(layout_of(level).actions), self.log.inputs.shape[1]), np.float32)
        self._values, self._waiting = np.zeros(len(self._inputs)), 0
        self._point_at_pairs()
        self._kind = numba.typeof(example)
        self._step = COMPILER.entry(step_worlds, *self._arguments(0, NO_COPY, 0))

    def _arguments(self, until: int, copy: Perceptron, rounds: int) -> tuple[Any, ...]:
        arrays = self.last_episodes, self._values, self._inputs
        return self._tuples, self._kind, self.log, *arrays, until, copy, self._waiting, rounds

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._point_at_pairs()  # or a copy would play in the original's worlds

    def _point_at_pairs(self) -> None:
        put = COMPILER.entry(put_tuple, self._tuples, 0, self.pairs[0])
        for row, pair in enumerate(self.pairs):
            put(self._tuples, row, pair)

    def deal(self, episodes: range) -> list[World]:
        """Gives each episode to a world of its own, to be played next. Returns those worlds."""
        self.last_episodes[: len(episodes)] = episodes
        worlds = [world for world, _ in self.pairs[: len(episodes)]]
        for world, episode in zip(worlds, episodes, strict=True):
            world.clock.episode, world.clock.over = episode - 1, True
        return worlds

    def step(self, network: ExternalNetwork, until: int = FOREVER, copy: Perceptron = NO_COPY) -> bool:
        """Makes a decision in each world, or many by a copy of the network. Returns whether any are left."""
        if self._waiting and not len(copy.widths):
            self._values[: self._waiting] = network.score(self._inputs[: self._waiting])
        room = (
            len(self.log.entries) - self.log.tally.entries if len(self.log.entries) else DECISIONS_IN_A_CALL
        )
        self._waiting = self._step(*self._arguments(until, copy, room // len(self.pairs)))
        return self._waiting > 0

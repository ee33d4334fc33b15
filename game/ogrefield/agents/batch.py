"""Many worlds stepped together, so that a network outside compiled code scores their decisions at once."""

import numpy as np

from ogrefield.agents.build import build_minds, layout_of, with_conductor
from ogrefield.agents.compiler import COMPILER
from ogrefield.agents.external_policy import Turn, step_worlds
from ogrefield.agents.loop import Minds
from ogrefield.agents.values import sharing_conductor
from ogrefield.level import Level
from ogrefield.level.checking.workload import count_seats
from ogrefield.world.build import FOREVER, Purpose, build_world
from ogrefield.world.state import NONE, World
from ogrefield_ai.compiled.tuple_array import make_tuple_array, put_tuple
from ogrefield_ai.learning.observation import MOST_ACTIONS
from ogrefield_ai.learning.values.lambda_returns import External, ExternalNetwork, Log, make_log

MOST_OGRES = 65_536  # in all the worlds together, which bounds the memory that a crowd takes
MOST_PICKUPS = 1_000_000
MOST_SEATS = 2_000_000


def worlds_for(level: Level, episodes: int) -> int:
    """How many to step together, when there are so many episodes to play."""
    room = min(
        MOST_OGRES // level.ogre_count,
        MOST_PICKUPS // level.pickups.count,
        MOST_SEATS // max(count_seats(level), 1),
    )
    return max(min(level.learning.worlds, episodes, room), 1)


def outside_worlds(
    level: Level, seed: int, purpose: Purpose, count: int, log_room: int = 0
) -> tuple[list[tuple[World, Minds]], Log]:
    """Worlds whose learners share one log, and whose conductors, if any, share one set of weights."""
    layout, ogres = layout_of(level.learning), level.ogre_count
    log = make_log(log_room, count * ogres, len(layout.state), len(layout.features))
    values = [with_conductor(level, External(log, index * ogres), seed) for index in range(count)]
    if level.conductor:
        values = [sharing_conductor(each, values[0]) for each in values]
    worlds = [build_world(level, seed, purpose) for _ in range(count)]
    minds = [
        build_minds(level, world, each, seed, purpose) for world, each in zip(worlds, values, strict=True)
    ]
    return list(zip(worlds, minds, strict=True)), log


class WorldBatch:
    """Each episode has its own random streams, so it plays out the same in whichever world it is given to."""

    def __init__(self, level: Level, seed: int, purpose: Purpose, count: int, log_room: int = 0) -> None:
        self.pairs, self.log = outside_worlds(level, seed, purpose, count, log_room)
        example = self.pairs[0]
        self.turns = Turn.rows(count, who=NONE, last_episode=-1)
        self._tuples = make_tuple_array(count, example)
        self._inputs = np.zeros((count * MOST_ACTIONS, self.log.inputs.shape[1]), np.float32)
        self._values, self._waiting = np.zeros(len(self._inputs)), 0
        put = COMPILER.entry(put_tuple, self._tuples, 0, example)
        for row, pair in enumerate(self.pairs):
            put(self._tuples, row, pair)
        self._step = COMPILER.entry(
            step_worlds, self._tuples, example, self.log, self.turns, self._values, self._inputs, 0
        )

    def deal(self, episodes: range) -> list[World]:
        """Gives each episode to a world of its own, to be played next. Returns those worlds."""
        self.turns.last_episode[: len(episodes)] = episodes
        worlds = [world for world, _ in self.pairs[: len(episodes)]]
        for world, episode in zip(worlds, episodes, strict=True):
            world.clock.episode, world.clock.over = episode - 1, True
        return worlds

    def step(self, network: ExternalNetwork, until: int = FOREVER) -> bool:
        """Makes at most one decision in each world. Returns whether any are left to make."""
        if self._waiting:
            self._values[: self._waiting] = network.score(self._inputs[: self._waiting])
        self._waiting = self._step(
            self._tuples, self.pairs[0], self.log, self.turns, self._values, self._inputs, until
        )
        return self._waiting > 0

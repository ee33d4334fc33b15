"""What the parallel and the turn-based environment share: agents, spaces, seeds and the one simulation."""

from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ogrefield.agents.batch import external_worlds
from ogrefield.agents.layouts import layout_of
from ogrefield.agents.learned import ogres_learn, untrained_others
from ogrefield.agents.loop import Minds
from ogrefield.agents.seats import Seat, Seating, step_seats
from ogrefield.agents.senses import Layout
from ogrefield.arguments import checked_seed, refusal
from ogrefield.compiler import COMPILER
from ogrefield.env.global_state import GlobalState
from ogrefield.env.picture import MapPainter
from ogrefield.errors import InputError
from ogrefield.level import Level
from ogrefield.training.brain import Brain
from ogrefield.training.cache import recall, remember
from ogrefield.training.trainer import Trainer
from ogrefield.world.build import Purpose
from ogrefield.world.snapshot import Snapshot
from ogrefield.world.spectate import Onlooker
from ogrefield.world.state import NONE, World
from ogrefield_ai.compiled.copying import Copyable
from ogrefield_ai.compiled.tuple_array import PackedTuple

SENSE_LIMIT = 5  # either way, for a sense or a feature that may be any number
NOT_BEGUN = "No episode is under way. Call `reset` first."


class BaseEnv(Copyable):
    """The agents are the ogres with `control: learn`. They sense, act and are paid as its learners are."""

    def __init__(self, level: Level, render_mode: str | None, brain: Brain | None) -> None:
        if not ogres_learn(level):
            raise InputError(f"{level.title} has no agents. Give at least one ogre `control: learn`.")
        if render_mode not in (None, "rgb_array"):
            raise InputError(f"There is no render mode `{render_mode}`. Use `rgb_array`.")
        if not isinstance(brain, Brain | None):
            raise refusal("brain", brain, "Give a brain from `train` or `load_run`.")
        self.level, self.render_mode = level, render_mode
        learners = {
            f"{name}_{number}": who
            for name, ogre in level.ogres.items()
            if ogre.control == "learn"
            for number, who in enumerate(level.ogre_ranges[name])
        }
        self.possible_agents = list(learners)
        self.agents: list[str] = []

        layout = layout_of(level)
        self.action_names = list(layout.actions)
        self.observation_names = list(layout.state) + [
            f"{action}: {feature}" for action in layout.actions for feature in ("open", *layout.features)
        ]
        # One box serves them all, since its bounds take a kilobyte. Each agent's actions are seeded apart.
        box = _observation_space(layout)
        self.observation_spaces = dict.fromkeys(learners, box)
        self.action_spaces: dict[str, Any] = {name: spaces.Discrete(len(layout.actions)) for name in learners}

        # Plain structured arrays: a recarray's columns take ten times as long to reach.
        seats: Any = np.asarray(Seat.rows(len(learners), who=list(learners.values())))
        self._actions, self._rewards, self._ready_at = seats["action"], seats["reward"], seats["ready_at"]
        seat_of = np.zeros(level.ogre_count, np.int64)
        seat_of[seats["who"]] = range(len(seats))
        states = np.zeros((len(seats), len(layout.state)), np.float32)
        options = np.zeros((len(seats), len(layout.actions), 1 + len(layout.features)), np.float32)
        self._seating = Seating(seats, seat_of, states, options, float(box.high.max()))
        self._others = _other_learners(level, brain)
        self._onlooker: Onlooker | None = None
        self._packed = PackedTuple(COMPILER, self._build(0))
        self._step = COMPILER.entry(step_seats, self._packed.array, self._packed.kind, 0, False)

    def observation_space(self, agent: str) -> spaces.Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    @cached_property
    def np_random(self) -> np.random.Generator:
        """For wrappers. It is made on first use, so that copies made before that go their own ways."""
        return np.random.default_rng()

    @property
    def state_space(self) -> spaces.Box:
        return self._global_state.space

    @property
    def state_names(self) -> list[str]:
        return self._global_state.names()

    def state(self) -> NDArray[np.float32]:
        """The whole field, for a central critic."""
        return self._global_state.of(self.snapshot())

    def snapshot(self) -> Snapshot:
        """Everything that a spectator could see, such as the scores."""
        if self._world.clock.episode < 0:
            raise InputError("There is nothing to see yet. Call `reset` first.")
        self._onlooker = self._onlooker or Onlooker(self._world)
        return self._onlooker.snapshot()

    def render(self) -> NDArray[np.uint8] | None:
        """A map of the field, [row from the top, column, RGB]."""
        return None if self.render_mode is None else self._painter.paint(self.snapshot())

    def close(self) -> None:
        """It holds nothing but memory."""

    @cached_property
    def _global_state(self) -> GlobalState:
        return GlobalState(self.level)

    @cached_property
    def _painter(self) -> MapPainter:
        return MapPainter(self.level, self._world.heights)

    def _prepare_episode(self, seed: int | None) -> None:
        """With a seed, the first episode that `eval` plays with it. Without, the next."""
        if seed is not None:
            self._packed.replace(self._build(checked_seed(seed)))
            self.np_random = np.random.default_rng(seed)
        elif self._world.clock.episode < 0:
            self._packed.replace(self._build(int(self.np_random.integers(2**32))))
        self._world.clock.over, self._minds.state.waiting = True, NONE
        self.agents = list(self.possible_agents)

    def _build(self, seed: int) -> tuple[World, Minds, Seating]:
        pairs, _ = external_worlds(self.level, self._others, seed, Purpose.EVALUATION, 1)
        self._world, self._minds = pairs[0]
        self._onlooker = None
        return self._world, self._minds, self._seating

    def _advance(self, until: int, by_turns: bool) -> tuple[int, bool]:
        return self._step(self._packed.array, self._packed.kind, until, by_turns)

    def _seen(self, seats: slice = slice(None)) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
        """Copies of those seats' observations and action masks."""
        states, options = self._seating.states[seats], self._seating.options[seats]
        seen = np.concatenate((states, options.reshape(len(states), -1)), axis=1)
        return seen, options[:, :, 0].astype(np.int8)


def _observation_space(layout: Layout) -> spaces.Box:
    any_number = -SENSE_LIMIT, SENSE_LIMIT
    bounds = [(0, values - 1) if values else any_number for values in layout.state.values()]
    bounds += [(0, 1), *[any_number] * len(layout.features)] * len(layout.actions)
    low, high = np.array(bounds, np.float32).T
    return spaces.Box(low, high)


def _other_learners(level: Level, brain: Brain | None) -> dict[str, Any]:
    """A critic or a conductor is part of the agents' world. With no brain, the level first trains one."""
    if not untrained_others(level, 0):
        return {}
    brain = brain or recall(level, 0)
    if brain is None:
        remember(brain := Trainer(level).train())
    return brain.values_for(level).others

"""The environment: each step is half a second of the one compiled simulation."""

import operator
import secrets
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from ogrefield.agents.batch import external_worlds
from ogrefield.agents.external_policy import Seat, step_seats
from ogrefield.agents.layouts import layout_of
from ogrefield.agents.learned import ogres_learn
from ogrefield.arguments import checked_seed, refusal, whole_number
from ogrefield.compiler import COMPILER
from ogrefield.env.picture import MapPainter
from ogrefield.errors import InputError
from ogrefield.level import Level
from ogrefield.training.cache import recall, remember
from ogrefield.training.trainer import Trainer
from ogrefield.world.build import Purpose
from ogrefield.world.snapshot import TICKS_PER_SECOND, Snapshot
from ogrefield.world.spectate import read_utilities, take_snapshot
from ogrefield.world.state import STEP_TICKS

Observations = dict[str, NDArray[np.float32]]
Infos = dict[str, dict[str, Any]]


class OgrefieldEnv(ParallelEnv):
    """The agents are the ogres with `control: learn`. They sense, act and are paid as its learners are."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "ogrefield_v0",
        "render_modes": ["rgb_array"],
        "render_fps": TICKS_PER_SECOND // STEP_TICKS,
    }

    def __init__(self, level: Level, render_mode: str | None = None) -> None:
        if not ogres_learn(level):
            raise InputError(f"{level.title} has no agents. Give at least one ogre `control: learn`.")
        if render_mode not in (None, "rgb_array"):
            raise InputError(f"There is no render mode `{render_mode}`. Use `rgb_array`.")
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
        box = spaces.Box(-np.inf, np.inf, (len(self.observation_names),), np.float32)
        self.observation_spaces = dict.fromkeys(learners, box)
        self.action_spaces: dict[str, Any] = {name: spaces.Discrete(len(layout.actions)) for name in learners}

        # Plain structured arrays: a recarray's columns take ten times as long to reach.
        seats = np.asarray(Seat.rows(len(learners), who=list(learners.values())))
        self._actions, self._rewards = seats["action"], seats["reward"]
        seat_of = np.zeros(level.ogre_count, np.int64)
        seat_of[seats["who"]] = range(len(seats))
        self._states = np.zeros((len(seats), len(layout.state)), np.float32)
        self._options = np.zeros((len(seats), len(layout.actions), 1 + len(layout.features)), np.float32)
        self._arrays = (seats, seat_of, self._states, self._options)
        self._others = _trained_values(level).others if level.conductor else {}
        self._build(secrets.randbits(32))
        self._step = COMPILER.entry(step_seats, self._world, self._minds, *self._arrays, 0)
        self._painter: MapPainter | None = None

    def observation_space(self, agent: str) -> spaces.Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[Observations, Infos]:
        """With a seed, starts the first episode that `eval` plays with it. Without, starts the next."""
        if seed is not None:
            self._build(checked_seed(seed))
        self._world.clock.over, self._until = True, -1
        self.agents = list(self.possible_agents)
        self._play()
        return self._observe()

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An ogre takes its action each time that it is ready in this half second: never, if it is busy."""
        agents = self.possible_agents
        if not self.agents:
            raise InputError("No episode is under way. Call `reset` first.")
        self._actions[:] = self._checked(actions)
        self._until += STEP_TICKS
        over = self._play()
        observations, infos = self._observe()
        rewards = dict(zip(agents, self._rewards.tolist(), strict=True))
        if over:
            self.agents = []
        return observations, rewards, dict.fromkeys(agents, over), dict.fromkeys(agents, False), infos

    def snapshot(self) -> Snapshot:
        """Everything that a spectator could see, such as the scores."""
        if self._world.clock.episode < 0:
            raise InputError("There is nothing to see yet. Call `reset` first.")
        utilities = np.zeros(len(self.level.groups))
        COMPILER.entry(read_utilities, self._world, utilities)(self._world, utilities)
        return take_snapshot(self._world, utilities)

    def render(self) -> NDArray[np.uint8] | None:
        """A map of the field, [row from the top, column, RGB]."""
        if self.render_mode is None:
            return None
        self._painter = self._painter or MapPainter(self.level, self._world.heights)
        return self._painter.paint(self.snapshot())

    def _build(self, seed: int) -> None:
        [(self._world, self._minds)], _ = external_worlds(
            self.level, self._others, seed, Purpose.EVALUATION, 1
        )

    def _play(self) -> bool:
        return self._step(self._world, self._minds, *self._arrays, self._until)

    def _checked(self, actions: Mapping[str, Any]) -> list[int]:
        agents, last = self.possible_agents, len(self.action_names) - 1
        try:  # all at once, which is several times as quick
            chosen = [operator.index(actions[agent]) for agent in agents]
            if min(chosen) >= 0 and max(chosen) <= last:
                return chosen
        except (LookupError, TypeError):
            pass
        if not isinstance(actions, Mapping):
            raise refusal("actions", actions, "Give a dict with an action for each of `agents`.")
        if missing := [agent for agent in agents if agent not in actions]:
            raise InputError(f"`{missing[0]}` has no action. Give one to each of `agents`.")
        return [whole_number(f"actions[{agent!r}]", actions[agent], 0, last) for agent in agents]

    def _observe(self) -> tuple[Observations, Infos]:
        seen = np.concatenate((self._states, self._options.reshape(len(self._states), -1)), axis=1)
        masks = self._options[:, :, 0].astype(np.int8)
        return (
            dict(zip(self.possible_agents, seen, strict=True)),
            {agent: {"action_mask": mask} for agent, mask in zip(self.possible_agents, masks, strict=True)},
        )


def _trained_values(level: Level) -> Any:
    """A conductor is part of the agents' world, so it is first trained, beside the level's own learners."""
    brain = recall(level, 0)
    if brain is None:
        remember(brain := Trainer(level).train())
    return brain.values_for(level)

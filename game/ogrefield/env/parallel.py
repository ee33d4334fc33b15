"""The parallel environment: all agents choose at once, and the simulation plays on for a fixed time."""

import operator
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from ogrefield.arguments import finite_number, refusal, whole_number
from ogrefield.env.base import NOT_BEGUN, BaseEnv
from ogrefield.errors import InputError
from ogrefield.level import Level
from ogrefield.training.brain import Brain
from ogrefield.world.snapshot import TICKS_PER_SECOND

LONGEST_STEP = 60  # seconds

Observations = dict[str, NDArray[np.float32]]
Infos = dict[str, dict[str, Any]]


class OgrefieldEnv(BaseEnv, ParallelEnv):
    def __init__(
        self, level: Level, render_mode: str | None, step_seconds: float, brain: Brain | None
    ) -> None:
        if not 0 < finite_number("step_seconds", step_seconds) <= LONGEST_STEP:
            raise refusal("step_seconds", step_seconds, f"Give more than 0, and at most {LONGEST_STEP}.")
        super().__init__(level, render_mode, brain)
        self._step_ticks = max(round(step_seconds * TICKS_PER_SECOND), 1)
        frames = TICKS_PER_SECOND / self._step_ticks
        self.metadata = {"name": "ogrefield_v1", "render_modes": ["rgb_array"], "render_fps": frames}

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[Observations, Infos]:
        self._prepare_episode(seed)
        self._play(-1)
        return self._observe()

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An ogre takes its action each time that it is ready in this step: never, if it is busy."""
        agents = self.possible_agents
        if not self.agents:
            raise InputError(NOT_BEGUN)
        self._actions[:] = self._checked(actions)
        over = self._play(self._until + self._step_ticks)
        observations, infos = self._observe()
        rewards = dict(zip(agents, self._rewards.tolist(), strict=True))
        if over:
            self.agents = []
        return observations, rewards, dict.fromkeys(agents, False), dict.fromkeys(agents, over), infos

    def _play(self, until: int) -> bool:
        """Returns whether the episode is over."""
        self._until = until
        return self._advance(until, by_turns=False)[1]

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
        agents, (seen, masks) = self.possible_agents, self._seen()
        step_ends = self._until + self._step_ticks
        infos = {
            agent: {"action_mask": mask, "acts": ready <= step_ends}
            for agent, mask, ready in zip(agents, masks, self._ready_at.tolist(), strict=True)
        }
        return dict(zip(agents, seen, strict=True)), infos

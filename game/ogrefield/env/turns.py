"""The turn-based environment: an agent acts just when its ogre is ready, on what it senses then."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ogrefield.arguments import whole_number
from ogrefield.env.base import NOT_BEGUN, BaseEnv
from ogrefield.errors import InputError
from ogrefield.level import Level
from ogrefield.training.brain import Brain
from ogrefield.world.build import FOREVER


class OgrefieldTurns(BaseEnv, AECEnv):
    metadata: ClassVar[dict[str, Any]] = {
        "name": "ogrefield_turns_v0",
        "render_modes": ["rgb_array"],
        "is_parallelizable": False,  # a fast ogre has more turns than a slow one
    }

    def __init__(self, level: Level, render_mode: str | None, brain: Brain | None) -> None:
        super().__init__(level, render_mode, brain)
        self._seat_of = {agent: seat for seat, agent in enumerate(self.possible_agents)}

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        self._prepare_episode(seed)
        self._seating.states[:] = self._seating.options[:] = 0
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self._paid: list[str] = []
        self._note_all_masks()
        self._play()

    def observe(self, agent: str) -> NDArray[np.float32]:
        """What it sensed at its latest turn, or as the episode ended. Zeros before its first turn."""
        seat = self._seat_of[agent]
        return self._seen(slice(seat, seat + 1))[0][0]

    def step(self, action: Any) -> None:
        if not self.agents:
            raise InputError(NOT_BEGUN)
        agent = self.agent_selection
        if self.truncations[agent]:
            self._retire(agent, action)
            return
        self._actions[self._seat_of[agent]] = whole_number("action", action, 0, len(self.action_names) - 1)
        self._cumulative_rewards[agent] = 0.0
        self._play()

    def _play(self) -> None:
        """Touches only the agents for whom something changes, so that a turn costs little in a crowd."""
        seat, over = self._advance(FOREVER, by_turns=True)
        self._clear_paid()
        for paid in self._rewards.nonzero()[0].tolist():
            agent, reward = self.possible_agents[paid], float(self._rewards[paid])
            self.rewards[agent] = reward
            self._cumulative_rewards[agent] += reward
            self._paid.append(agent)
        if over:
            self.truncations, self.agent_selection = dict.fromkeys(self.agents, True), self.agents[-1]
            self._note_all_masks()
        else:
            self.agent_selection = self.possible_agents[seat]
            mask = self._seating.options[seat, :, 0].astype(np.int8)
            self.infos[self.agent_selection] = {"action_mask": mask}

    def _retire(self, agent: str, action: Any) -> None:
        """As PettingZoo's `_was_dead_step`, which takes time in proportion to the crowd for each agent."""
        if action is not None:
            raise InputError(f"The episode is over for `{agent}`. Step with None.")
        self._clear_paid()
        for each in (self.rewards, self._cumulative_rewards, self.terminations, self.truncations, self.infos):
            del each[agent]
        self.agents.pop()
        self.agent_selection = self.agents[-1] if self.agents else agent

    def _clear_paid(self) -> None:
        while self._paid:
            self.rewards[self._paid.pop()] = 0.0

    def _note_all_masks(self) -> None:
        masks = zip(self.agents, self._seen()[1], strict=True)
        self.infos = {agent: {"action_mask": mask} for agent, mask in masks}

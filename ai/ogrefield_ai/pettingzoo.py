"""Group utilities for any PettingZoo parallel environment. Importing this imports pettingzoo."""

from collections.abc import Mapping
from typing import Any

from pettingzoo import ParallelEnv
from pettingzoo.utils import BaseParallelWrapper

from ogrefield_ai.groups.rewards import Group, GroupRewards


class GroupRewardsWrapper(BaseParallelWrapper):
    """Rewards become modified rewards. Each agent's info keeps the original, as `private_reward`."""

    def __init__(self, env: ParallelEnv, groups: Mapping[str, Group]) -> None:
        super().__init__(env)
        self.groups = GroupRewards(env.possible_agents, groups)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, Any]:
        self.groups.reset()
        return self.env.reset(seed=seed, options=options)

    def step(self, actions: dict[Any, Any]) -> tuple[Any, Any, Any, Any, Any]:
        observations, rewards, terminations, truncations, infos = self.env.step(actions)
        private = {agent: {**infos.get(agent, {}), "private_reward": each} for agent, each in rewards.items()}
        return observations, self.groups.step(rewards), terminations, truncations, {**infos, **private}

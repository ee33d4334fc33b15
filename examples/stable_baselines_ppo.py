"""Train Stable-Baselines3's PPO on a level, with one policy for all its ogres. Takes a number of steps."""

import sys
from typing import Any

import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv

from ogrefield.env import parallel_env


class EachAgentAnEnv(VecEnv):
    """Stable-Baselines3 knows only single agents, so it is shown each ogre as an environment."""

    def __init__(self, env: Any) -> None:
        self.env, self.names = env, env.possible_agents
        super().__init__(
            len(self.names), env.observation_space(self.names[0]), env.action_space(self.names[0])
        )

    def reset(self) -> Any:
        observations, _ = self.env.reset(seed=self._seeds[0])
        self._reset_seeds()
        return np.stack(list(observations.values()))

    def step_async(self, actions: Any) -> None:
        self.actions = dict(zip(self.names, actions, strict=True))

    def step_wait(self) -> Any:
        seen, rewards, _, ended = (np.array(list(part.values())) for part in self.env.step(self.actions)[:4])
        if self.env.agents:
            return seen, rewards, ended, [{} for _ in self.names]
        last = [{"terminal_observation": each, "TimeLimit.truncated": True} for each in seen]
        return self.reset(), rewards, ended, last

    def get_attr(self, name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.env, name)] * self.num_envs

    def close(self, *_: Any, **__: Any) -> Any:
        """It has nothing to close, and PPO needs none of the methods below."""

    set_attr = env_method = env_is_wrapped = close


def final_scores(model: PPO, env: Any, episodes: int) -> Any:
    """Each ogre's pickups under the greedy policy, [episode, ogre]."""
    scores = []
    for episode in range(episodes):
        seen, _ = env.reset(seed=None if episode else 0)
        while env.agents:
            actions, _ = model.predict(np.stack(list(seen.values())), deterministic=True)
            seen = env.step(dict(zip(env.agents, actions, strict=True)))[0]
        scores.append(env.snapshot().scores)
    return np.array(scores)


if __name__ == "__main__":
    torch.set_num_threads(1)  # more only slow so small a network down
    model = PPO("MlpPolicy", EachAgentAnEnv(parallel_env("3v1")), seed=1, device="cpu")
    model.learn(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
    print("Pickups by each ogre:", final_scores(model, parallel_env("3v1"), 10).mean(axis=0))

"""Groups, and a Learner, for any PettingZoo parallel environment. Importing this imports pettingzoo."""

from collections.abc import Callable, Mapping
from typing import Any

from gymnasium import spaces
from pettingzoo import ParallelEnv
from pettingzoo.utils import BaseParallelWrapper

from ogrefield_ai.groups.group import Group, did_you_mean
from ogrefield_ai.groups.rewards import GroupRewards
from ogrefield_ai.groups.shortfalls import clock_names
from ogrefield_ai.learner.arguments import whole
from ogrefield_ai.learner.interface import Learner

Scripts = Mapping[Any, Callable[[Any], Any]]  # for an agent, a function from its observation to its action


class GroupRewardsWrapper(BaseParallelWrapper):
    """Rewards become modified rewards. Each agent's info has its `standing`, and its `private_reward`.

    In a formula, `seconds` counts steps, and `progress` is that over `steps`, an episode's length.
    """

    def __init__(self, env: ParallelEnv, groups: Mapping[str, Group], steps: int | None = None) -> None:
        super().__init__(env)
        self.groups = GroupRewards(env.possible_agents, groups)
        if steps is None and any("progress" in clock_names(g.program, g.members) for g in groups.values()):
            raise ValueError("`steps` is missing. A formula uses `progress`, so give an episode's length.")
        self._length, self._steps = 1 if steps is None else whole("steps", steps, 1), 0

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, Any]:
        self.groups.reset()
        self._steps = 0
        observations, infos = self.env.reset(seed=seed, options=options)
        return observations, {**infos, **{agent: self._info(infos, agent) for agent in self.env.agents}}

    def step(self, actions: dict[Any, Any]) -> tuple[Any, Any, Any, Any, Any]:
        observations, rewards, terminations, truncations, infos = self.env.step(actions)
        self._steps += 1
        changes, progress = _changes(infos, self.groups.measures), min(self._steps / self._length, 1.0)
        modified = self.groups.step(rewards, measures=changes, progress=progress, seconds=self._steps)
        own = {agent: self._info(infos, agent) | {"private_reward": each} for agent, each in rewards.items()}
        return observations, modified, terminations, truncations, {**infos, **own}

    def _info(self, infos: Any, agent: Any) -> dict[str, Any]:
        return {**infos.get(agent, {}), "standing": self.groups.standing(agent)}


def fit(
    env: ParallelEnv,
    groups: Mapping[str, Group],
    *,
    episodes: int = 2000,
    seed: int = 0,
    scripts: Scripts | None = None,
) -> Learner:
    """Trains a Learner for every agent that has no script, and returns it with `learning` off."""
    if not isinstance(env, ParallelEnv):
        raise ValueError("`env` must be a PettingZoo parallel environment. Use its `parallel_env()`.")
    senses, actions = dict.fromkeys(env.possible_agents, 0), dict.fromkeys(env.possible_agents, 1)
    for agent in (agent for agent in env.possible_agents if agent not in (scripts or {})):
        if not isinstance(space := env.action_space(agent), spaces.Discrete):
            raise ValueError(f"`env` gives {agent!r} the actions {space}. Only Discrete ones can be learned.")
        senses[agent], actions[agent] = spaces.flatdim(_sensed(env.observation_space(agent))), int(space.n)
    learner = Learner(env.possible_agents, groups, senses, actions, episodes=episodes, seed=seed)
    play(env, learner, episodes=episodes, seed=seed, scripts=scripts)
    learner.learning = False
    return learner


def play(
    env: ParallelEnv, learner: Learner, *, episodes: int = 1, seed: int = 0, scripts: Scripts | None = None
) -> list[dict[Any, float]]:
    """Returns each agent's total reward in each episode. The learner learns, if its `learning` is on."""
    scripts = scripts or {}
    for agent in (agent for agent in scripts if agent not in env.possible_agents):
        raise ValueError(f"`scripts`: {agent!r} is not an agent.{did_you_mean(agent, env.possible_agents)}")
    seeds = [whole("seed", seed, 0)] + [None] * (whole("episodes", episodes, 1) - 1)
    return [_play_episode(env, learner, each, scripts) for each in seeds]


def _play_episode(env: ParallelEnv, learner: Learner, seed: int | None, scripts: Scripts) -> dict[Any, float]:
    totals, step = dict.fromkeys(env.possible_agents, 0.0), 0
    seen, infos = env.reset(seed=seed)
    while env.agents:
        actions = {
            agent: scripts[agent](seen[agent])
            if agent in scripts
            else _action(env, learner, agent, seen[agent], infos.get(agent, {}), step)
            for agent in env.agents
        }
        seen, rewards, terminations, _, infos = env.step(actions)
        step += 1
        for agent, reward in rewards.items():
            learner.reward(agent, reward)
            totals[agent] += float(reward)
        for measure, amounts in _changes(infos, learner.measures).items():
            learner.reward_batch(list(amounts), list(amounts.values()), measure)
        for agent in (agent for agent, over in terminations.items() if over):
            learner.finish(agent)
    learner.end_episode()
    return totals


def _action(
    env: ParallelEnv, learner: Learner, agent: Any, seen: Any, info: Mapping[str, Any], step: int
) -> int:
    mask = seen["action_mask"] if _has_mask(seen) else info.get("action_mask")
    senses: Any = spaces.flatten(_sensed(env.observation_space(agent)), _sensed(seen))
    return int(env.action_space(agent).start) + learner.act(agent, senses, mask=mask, seconds=step)


def _has_mask(observation: Any) -> bool:
    return isinstance(observation, Mapping) and set(observation) == {"observation", "action_mask"}


def _sensed(observation: Any) -> Any:
    """An observation, or its space, without the mask that PettingZoo's convention puts beside it."""
    return observation["observation"] if _has_mask(observation) else observation


def _changes(infos: Mapping[Any, Any], measures: tuple[str, ...]) -> dict[str, dict[Any, float]]:
    """An agent's info gives this step's change in any measure but the score, under that measure's name."""
    return {
        measure: {agent: info[measure] for agent, info in infos.items() if measure in info}
        for measure in measures[1:]
    }

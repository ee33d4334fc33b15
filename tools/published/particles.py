"""mpe2's simple_push, whose two agents score unevenly: one is paid for keeping the other from its goal."""

from typing import Any

import numpy as np
from mpe2 import simple_push_v3

from ogrefield_ai import Group, Learner
from ogrefield_ai.pettingzoo import fit, play

STRONGER, WEAKER = "adversary_0", "agent_0"
GROUPS = {"even": Group("balance", [STRONGER, WEAKER])}
EPISODES = 2000
TEST_SEEDS = 1000  # added to a training's seed


def trained(groups: dict[str, Group], seed: int) -> Learner:
    learner = fit(simple_push_v3.parallel_env(), groups, episodes=EPISODES, seed=seed)
    learner.varied = True
    return learner


def _summary(totals: list[dict[str, float]]) -> tuple[float, float]:
    """The mean gap, and the weaker side's mean score."""
    stronger, weaker = np.array([[each[STRONGER], each[WEAKER]] for each in totals]).T
    return np.abs(stronger - weaker).mean(), weaker.mean()


def measure(learner: Learner, seed: int, episodes: int) -> tuple[float, float]:
    return _summary(play(simple_push_v3.parallel_env(), learner, episodes=episodes, seed=TEST_SEEDS + seed))


def rubber_band(free: Learner, seed: int, episodes: int, lead: float = 1.0) -> tuple[float, float]:
    """Free play, except that whoever is so far ahead does the opposite of what it would."""
    env, opposite, results = simple_push_v3.parallel_env(), (0, 2, 1, 4, 3), []
    for episode in range(episodes):
        seen, _ = env.reset(seed=None if episode else TEST_SEEDS + seed)
        totals: dict[Any, float] = dict.fromkeys(env.agents, 0.0)
        while env.agents:
            actions = {agent: free.act(agent, seen[agent]) for agent in env.agents}
            for agent in (agent for agent in actions if totals[agent] > min(totals.values()) + lead):
                actions[agent] = opposite[actions[agent]]
            seen, rewards, *_ = env.step(actions)
            totals = {agent: totals[agent] + rewards[agent] for agent in totals}
        free.end_episode()
        results.append(totals)
    return _summary(results)

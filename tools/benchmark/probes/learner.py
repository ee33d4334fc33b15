"""What a Learner's calls cost, with 8 senses, 4 actions, two sides under `balance`, and dense rewards."""

import time

import numpy as np

from ogrefield_ai import Group, Learner

SENSES, ACTIONS, STEPS, DECISIONS = 8, 4, 100, 600_000


def seconds(agents: int, batched: bool, learning: bool) -> float:
    """For one decision and one reward, with its share of the network's steps and of `end_episode`."""
    sides = {"reds": Group("sum", range(agents // 2)), "blues": Group("sum", range(agents // 2, agents))}
    learner = Learner(
        range(agents), sides | {"war": Group("balance", list(sides))}, SENSES, ACTIONS, episodes=2000
    )
    luck = np.random.default_rng(0)
    senses, rewards = luck.random((STEPS, agents, SENSES)), luck.random((STEPS, agents))
    listed, episodes = (senses.tolist(), rewards.tolist()), DECISIONS // (STEPS * agents)

    def play() -> None:
        for step in range(STEPS):
            if batched:
                learner.act_batch(None, senses[step], step / STEPS)
                learner.reward_batch(None, rewards[step])
                continue
            for agent in range(agents):
                learner.act(agent, listed[0][step][agent], step / STEPS)
                learner.reward(agent, listed[1][step][agent])
        learner.end_episode()

    for _ in range(3):  # in which it finds its scales
        play()
    learner.learning, began = learning, time.process_time()
    for _ in range(episodes):
        play()
    return (time.process_time() - began) / (episodes * STEPS * agents)

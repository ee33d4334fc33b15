"""Small games, whose best play is known."""

import numpy as np

from ogrefield_ai import Learner

STEPS = 40


def harvest(learner, luck, chances, scale=1.0, person=None):
    """Each agent that picks action 1 gains with its own chance. A person always tries."""
    totals = dict.fromkeys(chances, 0)
    for step in range(STEPS):
        for agent, chance in chances.items():
            tries = agent == person or learner.act(agent, [luck.random()], progress=step / STEPS)
            if tries and luck.random() < chance:
                learner.reward(agent, scale)
                totals[agent] += 1
    learner.end_episode()
    return list(totals.values())


def harvested(groups, chances, scale=1.0, person=None, episodes=400):
    """The learner after training, and each agent's gains in 50 further episodes."""
    learner = Learner(chances, groups, senses=1, actions=2, episodes=episodes)
    luck = np.random.default_rng(0)
    for _ in range(episodes):
        harvest(learner, luck, chances, scale, person)
    learner.learning = False
    return learner, np.array([harvest(learner, luck, chances, scale, person) for _ in range(50)])

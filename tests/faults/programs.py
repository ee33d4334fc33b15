"""What a player's window, and another game, do with their files. Each is run in a fork."""

import os
import sys
from pathlib import Path

import numpy as np

from ogrefield.campaign.progress import load_progress
from ogrefield.training.goals import Check, Result
from ogrefield_ai import Group, Learner
from tests.learner.games import harvest

CHANCES = {"ann": 0.9, "bob": 0.3}
LEARNER = "anglers.safetensors"


def win(mission):
    os.environ["OGREFIELD_SETTINGS"] = "."
    try:
        load_progress().record(Path(mission), Result(True, False, 7.0, (Check("", True),), ""))
    except OSError as error:
        sys.exit(print(error, file=sys.stderr) or 2)


def learn_until(episodes):
    """Goes on from its file, and saves after every episode."""
    new = Learner(CHANCES, {"race": Group("balance", CHANCES)}, senses=1, actions=2, episodes=episodes)
    learner = Learner.load(LEARNER) if Path(LEARNER).exists() else new
    while learner.episodes_learned < episodes:
        harvest(learner, np.random.default_rng(learner.episodes_learned), CHANCES)
        try:
            learner.save(LEARNER)
        except OSError as error:
            sys.exit(print(error, file=sys.stderr) or 2)

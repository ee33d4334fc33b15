"""Training at a set multiple of the game's own time."""

import math
import time
from collections.abc import Iterator

from ogrefield.agents.budget import episode_steps
from ogrefield.level import Level
from ogrefield.training.brain import Brain
from ogrefield.training.trainer import Trainer

NAP = 0.05  # seconds


def episode_seconds(level: Level) -> float:
    """On flat ground."""
    return level.episode.seconds or episode_steps(level) / level.actions_per_second


def paced(trainer: Trainer, episodes: int | None, speed: float) -> Iterator[Brain]:
    """The trainer's stretches, each episode when its time is up. While it waits, it yields the same brain."""
    first, began, round_seconds = trainer.brain.episodes, time.monotonic(), episode_seconds(trainer.level)
    while trainer.brain.episodes < (goal := trainer.planned if episodes is None else episodes):
        time.sleep(NAP)
        rounds = math.floor((time.monotonic() - began) * speed / round_seconds)
        for brain in trainer.stretches(min(first + rounds * trainer.worlds, goal)):
            yield brain
            if episodes is None and trainer.planned != goal:
                break
        yield trainer.brain

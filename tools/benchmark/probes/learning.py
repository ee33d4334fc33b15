"""Training, as `train` does it but with only one test."""

from ogrefield.agents.budget import episode_steps
from ogrefield.level import load_level
from ogrefield.training.trainer import Trainer
from tools.benchmark.probes.timing import cpu_seconds


def speed(source: str, settings: list[str], seed: int, steps: int) -> float:
    """Steps a second, over about so many from the start of training."""
    Trainer(load_level("2v2", settings), tests=1, test_steps=1).train(1)  # torch loads more code as it goes
    level = load_level(source, settings)
    trainer = Trainer(level, seed, tests=1, test_steps=1)
    before, episodes = trainer.brain.steps, max(int(steps // episode_steps(level)), 1)
    seconds = cpu_seconds(lambda: trainer.train(trainer.brain.episodes + episodes))
    return (trainer.brain.steps - before) / seconds

"""Ogrefield from Python: load a level, train it, test it and export it. Bad input raises InputError."""

import threading
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from game.errors import InputError
from game.level import Level, load_level, parse_level
from game.minds.values import check_can_run, input_names
from game.training.brain import Brain
from game.training.checkpoints import train_into, trainer_for
from game.training.evaluation import Evaluation, evaluate, evaluate_scripts
from game.training.export import export_brain
from game.training.match import Match
from game.training.runs import open_run
from game.training.trainer import Trainer

__all__ = [
    "Brain",
    "Evaluation",
    "InputError",
    "Level",
    "Match",
    "evaluate",
    "evaluate_scripts",
    "export_brain",
    "input_names",
    "load_level",
    "load_run",
    "parse_level",
    "train",
]


def train(
    level: Level,
    *,
    seed: int | None = None,
    episodes: int | None = None,
    out: str | PathLike[str] | None = None,
    resume: bool = False,
    network: Any = None,
    device: str = "cpu",
) -> Brain:
    """As the command does, but in memory unless `out` names a folder for the run.

    With `preset: deep`, `network` may be a torch module from [rows, len(input_names(level))] to a value for
    each row. A copy of it is trained.
    """
    if not level.learns:
        raise InputError("No ogre has `control: learn`, so there is nothing to train. Try `evaluate`.")
    if seed is not None and seed < 0:
        raise InputError(f"The seed is {seed}. Use 0 or more.")
    check_can_run(level, device, network)
    if out is None:
        if resume:
            raise InputError("To resume, give the run's folder as `out`.")
        return Trainer(level, seed or 0, network=network, device=device).train(episodes)

    from game.training.report import write_report

    folder = Path(out)
    with trainer_for(folder, level, seed, resume, network, device) as trainer:
        train_into(folder, trainer, trainer.stretches(episodes), threading.Event())
        write_report(folder, trainer.brain)
    return trainer.brain


def load_run(
    folder: str | PathLike[str], overrides: Sequence[str] = (), network: Any = None
) -> tuple[Level, Brain]:
    """A run's level, with any overrides, and its brain. A run holds no code, so pass your `network` again."""
    return open_run(Path(folder), overrides, network)

"""Telling the terminal what is taking time. It goes to standard error, leaving standard output to results."""

import functools
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from ogrefield.errors import printable
from ogrefield.level import AnyLevel
from ogrefield.level.checking.outline import counted
from ogrefield.level.problems import shorten
from ogrefield.training.cache import recall, remember
from ogrefield.training.cores import usable_cores
from ogrefield.training.kinds import AnyBrain, AnyTrainer, kind_of
from ogrefield_ai.compiled.entries import Compiler

COMPILING = "Compiling the simulation. This is only done once, and takes up to 20 seconds."

console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def say(text: str) -> None:
    console.print(printable(text))


@functools.cache  # so that it is said once, however many parts are compiled
def _compiling() -> None:
    say(COMPILING)


Compiler.announce = staticmethod(_compiling)


@contextmanager
def progress_bar(title: str, total: int, unit: str, amount: str = "") -> Iterator[Callable[[int, str], None]]:
    """Yields a function that takes the count so far and a remark. Only a terminal gets the bar."""
    say(f"{shorten(title)}: {amount or counted(total, unit)}.")
    columns = (
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.description}", markup=False),
    )
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("", total=total)
        yield lambda done, remark: progress.update(task, completed=done, description=remark)


def with_progress(
    trainer: AnyTrainer, episodes: int | None = None, stretches: Iterable[AnyBrain] | None = None
) -> Generator[AnyBrain, None, None]:
    """The trainer's stretches, under a progress bar."""
    goal = trainer.planned if episodes is None else episodes
    amount = "up to " * (episodes is None and trainer.may_stop_early) + counted(goal, "episode")
    with progress_bar(f"Training {trainer.level.title}", goal, "episode", amount) as show:
        for brain in stretches or trainer.stretches(episodes):
            show(min(brain.episodes, goal), kind_of(brain.level).remark(brain))
            yield brain


def trained(level: AnyLevel, seed: int) -> Any:
    """From the cache, or trained now. None if no ogre learns."""
    if not level.learns:
        return None
    if brain := recall(level, seed):
        return brain
    trainer = kind_of(level).trainer(level, seed, cores=usable_cores())
    for _ in with_progress(trainer):
        pass
    remember(trainer.brain)
    return trainer.brain

"""Training into a run's folder: saving as it goes, and stopping cleanly when asked to."""

import os
import signal
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from game.level import AnyLevel
from game.training.kinds import AnyBrain, AnyTrainer, kind_of
from game.training.runs import save_run, starting_point, writing_to

SAVE_EVERY = 5.0  # seconds


@contextmanager
def trainer_for(
    folder: Path, level: AnyLevel, seed: int | None, resume: bool, network: Any = None, device: str = "cpu"
) -> Iterator[Any]:
    """Holds the folder, for a trainer that starts a run there or goes on with the one that it has."""
    with writing_to(folder):
        start = starting_point(folder, level, seed, resume, network)
        seed = start.seed if start else seed or 0
        yield kind_of(level).trainer(level, seed, start, network, device, os.cpu_count() or 1)


@contextmanager
def stop_requests() -> Iterator[threading.Event]:
    """Ctrl-C or SIGTERM sets the event. A second one raises KeyboardInterrupt, for those who can't wait."""
    asked = threading.Event()

    def hear(*_: object) -> None:
        if asked.is_set():
            raise KeyboardInterrupt
        asked.set()

    usual = {number: signal.signal(number, hear) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield asked
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)


def train_into(
    folder: Path, trainer: AnyTrainer, stretches: Iterable[AnyBrain], stop: threading.Event
) -> None:
    """Runs through the trainer's stretches. However that ends, its last good brain is saved."""
    save_run(folder, trainer.brain)
    saved = time.monotonic()
    try:
        for brain in stretches:
            if stop.is_set():
                break
            if time.monotonic() - saved > SAVE_EVERY:
                save_run(folder, brain)
                saved = time.monotonic()
    finally:
        save_run(folder, trainer.brain)

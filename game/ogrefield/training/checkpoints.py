"""Training into a run's folder: saving as it goes, and stopping cleanly when asked to."""

import signal
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ogrefield.errors import InputError
from ogrefield.files import FileInUse, warn_out_of_date, write_atomically
from ogrefield.level import AnyLevel
from ogrefield.training.cores import usable_cores
from ogrefield.training.kinds import AnyBrain, AnyTrainer, kind_of
from ogrefield.training.runs import BRAIN, save_run, starting_point, writing_to

SAVE_EVERY = 5.0  # seconds
SAVING_SHARE = 0.1  # of the time, at most. A brain that is slow to save is saved less often
SPARE_BRAIN = f"newer-{BRAIN}"


@contextmanager
def trainer_for(
    folder: Path, level: AnyLevel, seed: int | None, resume: bool, network: Any = None, device: str = "cpu"
) -> Iterator[Any]:
    """Holds the folder, for a trainer that starts a run there or goes on with the one that it has."""
    with writing_to(folder):
        start = starting_point(folder, level, seed, resume, network)
        seed = start.seed if start else seed or 0
        yield kind_of(level).trainer(level, seed, start, network, device, usable_cores())


@contextmanager
def stop_requests() -> Iterator[threading.Event]:
    """Ctrl-C or SIGTERM sets the event. A second has its usual effect, for those who can't wait."""
    asked = threading.Event()
    usual = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def stop_listening() -> None:
        for number, handler in usual.items():
            if signal.getsignal(number) is hear:
                signal.signal(number, handler)

    def hear(*_: object) -> None:
        stop_listening()
        asked.set()

    try:
        for number in usual:
            signal.signal(number, hear)
        yield asked
    finally:
        stop_listening()


def train_into(
    folder: Path, trainer: AnyTrainer, stretches: Iterable[AnyBrain], stop: threading.Event
) -> None:
    """Runs through the trainer's stretches. However that ends, its last good brain is saved."""
    due = _save(folder, trainer.brain)
    try:
        for brain in stretches:
            if stop.is_set():
                break
            if time.monotonic() >= due:
                due = _save(folder, brain)
    finally:
        _save_last(folder, trainer.brain)


def _save(folder: Path, brain: AnyBrain) -> float:
    """Returns when the next save is due."""
    began = time.monotonic()
    with suppress(FileInUse):  # there will be another save
        save_run(folder, brain)
    return began + max(SAVE_EVERY, (time.monotonic() - began) / SAVING_SHARE)


def _save_last(folder: Path, brain: AnyBrain) -> None:
    try:
        save_run(folder, brain)
    except FileInUse as error:
        if Path(error.filename).name != BRAIN:
            warn_out_of_date(error.filename)
            return
        write_atomically(folder / SPARE_BRAIN, kind_of(brain.level).pack_brain(brain))
        raise InputError(
            f"{folder / BRAIN} is open in another program, so the brain is saved as {SPARE_BRAIN} beside it. "
            f"Close that program, and rename the new file to {BRAIN}."
        ) from None

"""A run's folder. Its brain file alone is the whole run, so that one atomic write saves it."""

import csv
import io
import itertools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import filelock

from game.errors import InputError
from game.files import file_stem, write_atomically
from game.level import AnyLevel, Level, dump_level, load_any_level, parse_any_level
from game.level.kinds import only_foraging
from game.training.brain import Brain
from game.training.kinds import AnyBrain, kind_of, kind_of_brain

RUNS = Path("runs")
BRAIN = "brain.safetensors"
LEVEL = "level.yaml"
METRICS = "metrics.csv"
LOCK = ".lock"


def is_run(source: str | Path) -> bool:
    return (Path(source) / BRAIN).exists()


def open_run(folder: Path, overrides: Sequence[str] = (), network: Any = None) -> tuple[Level, Brain]:
    """As open_any_run, for what takes only a foraging run."""
    level, brain = open_any_run(folder, overrides, network)
    if not isinstance(level, Level):
        raise InputError(f"{folder}: {only_foraging(level.kind)}")
    return level, brain


def open_any_run(folder: Path, overrides: Sequence[str] = (), network: Any = None) -> tuple[AnyLevel, Any]:
    """The run's level, with any overrides, and its brain."""
    kind = kind_of_brain(folder / BRAIN)
    brain = kind.load_brain(folder / BRAIN, network)
    if (folder / LEVEL).exists() and load_any_level(folder / LEVEL) != brain.level:
        raise InputError(
            f"{folder / LEVEL} has changed since this run's brain trained on it. "
            "Undo the change and use --set, or train the changed file as a level of its own."
        )
    level = (
        parse_any_level(dump_level(brain.level), str(folder / LEVEL), overrides) if overrides else brain.level
    )
    kind.check_fit(brain, level)
    return level, brain


def save_run(folder: Path, brain: AnyBrain) -> None:
    kind = kind_of(brain.level)
    kind.save_brain(brain, folder / BRAIN)
    if not (folder / LEVEL).exists():
        write_atomically(folder / LEVEL, dump_level(brain.level))
    text = io.StringIO()
    table = csv.writer(text)
    curve = kind.curve(brain)
    table.writerow(curve)
    table.writerows(zip(*curve.values(), strict=True))
    write_atomically(folder / METRICS, text.getvalue())


def new_run_folder(name: str, parent: Path = RUNS) -> Path:
    """Makes NAME-1, or the next number that is free."""
    for number in itertools.count(max(_numbered(name, parent), default=0) + 1):
        folder = parent / f"{file_stem(name)}-{number}"
        try:
            folder.mkdir(parents=True)
            break
        except FileExistsError:
            continue
    return folder


def latest_run_folder(name: str) -> Path | None:
    folders = _numbered(name, RUNS)
    return folders[max(folders)] if folders else None


def _numbered(name: str, parent: Path) -> dict[int, Path]:
    prefix = f"{file_stem(name)}-"
    numbers = {folder.name.removeprefix(prefix): folder for folder in parent.glob(f"{prefix}*")}
    return {int(number): folder for number, folder in numbers.items() if number.isdecimal()}


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Holds the folder against other processes, and clears away drafts that a killed one left."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(folder / LOCK, blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise InputError(
            f"{folder}: another Ogrefield is writing here. Wait for it, or use another --out."
        ) from None
    try:
        for draft in folder.glob(".*.draft"):
            draft.unlink()
        yield
    finally:
        lock.release()


def starting_point(
    folder: Path, level: AnyLevel, seed: int | None, resume: bool, network: Any = None
) -> AnyBrain | None:
    """The brain to go on from, or None to start afresh. Refuses to train over anything that is there."""
    if not is_run(folder):
        if any(path.name != LOCK for path in folder.iterdir()):
            raise InputError(f"{folder} holds other files. Give --out an empty or new folder.")
        return None
    if not resume:
        raise InputError(
            f"{folder} already holds a run. Add --resume to go on with it, or use another --out."
        )
    _, brain = open_any_run(folder, network=network)
    if brain.level != level:
        raise InputError(
            f"{folder} was trained on a different level or settings. "
            f"To go on as it was: ogrefield train {folder} --resume. Otherwise use another --out."
        )
    if seed is not None and seed != brain.seed:
        raise InputError(f"{folder} was trained with --seed {brain.seed}. Leave --seed out to go on with it.")
    return brain

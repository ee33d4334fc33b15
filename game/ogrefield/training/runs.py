"""A run's folder. Its brain file alone is the whole run, so that one atomic write saves it."""

import csv
import io
import itertools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import filelock

from ogrefield.command_lines import command_line
from ogrefield.errors import InputError, printable
from ogrefield.files import DRAFTS, clear_drafts, file_stem, for_spreadsheets, write_atomically
from ogrefield.level import AnyLevel, Level, dump_level, load_any_level, parse_any_level
from ogrefield.level.kinds import only_foraging
from ogrefield.tensors import read_header
from ogrefield.training.brain import Brain
from ogrefield.training.kinds import AnyBrain, kind_of, kind_of_brain

RUNS = Path("runs")
BRAIN = "brain.safetensors"
LEVEL = "level.yaml"
METRICS = "metrics.csv"
LOCK = ".lock"


def is_run(source: str | Path) -> bool:
    return (Path(source) / BRAIN).exists()


def open_source(source: str | Path, overrides: Sequence[str] = ()) -> tuple[AnyLevel, Any]:
    """A level, by path or name, and None; or a run's level and its brain."""
    folder = Path(source)
    if is_run(folder):
        return open_any_run(folder, overrides)
    if (folder / LEVEL).exists():
        raise InputError(
            f"{source} is not a whole run: it has no {BRAIN}. Restore that file, or train afresh."
        )
    if (folder / LOCK).exists() and not _contents(folder):
        raise InputError(
            f"{source} has nothing saved in it yet. To train there, name a level and give --out."
        )
    return load_any_level(source, overrides), None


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
    if _level_has_changed(folder, brain):
        raise InputError(
            f"{folder / LEVEL} has changed since this run's brain trained on it. "
            "Undo the change and use --set, or train the changed file as a level of its own."
        )
    level = (
        parse_any_level(dump_level(brain.level), str(folder / LEVEL), overrides) if overrides else brain.level
    )
    kind.check_fit(brain, level)
    return level, brain


def _level_has_changed(folder: Path, brain: AnyBrain) -> bool:
    if not (folder / LEVEL).is_file():
        return False
    # A large level is slow to read, and this one is nearly always the brain's own text.
    text = str(read_header(folder / BRAIN, "brain")["level"]).encode()
    with (folder / LEVEL).open("rb") as file:
        return file.read(len(text) + 1) != text and not _is_same(load_any_level(folder / LEVEL), brain.level)


def _is_same(level: AnyLevel, other: AnyLevel) -> bool:
    """`==` would overlook the order of ogres and of members, which matters."""
    return level.model_dump_json() == other.model_dump_json()


def save_run(folder: Path, brain: AnyBrain) -> None:
    """A level's file that is there already is the user's to keep, comments and all."""
    for name, content in run_files(brain, with_level=not (folder / LEVEL).exists()).items():
        write_atomically(folder / name, content)


def run_files(brain: AnyBrain, with_level: bool = True) -> dict[str, bytes]:
    """By name. The brain comes first, since the others can be made again from it."""
    kind, text = kind_of(brain.level), io.StringIO()
    table, curve = csv.writer(text), kind.curve(brain)
    table.writerow(map(printable, curve))
    table.writerows(zip(*curve.values(), strict=True))
    files = {BRAIN: kind.pack_brain(brain), METRICS: for_spreadsheets(text.getvalue())}
    return files | {LEVEL: dump_level(brain.level).encode()} if with_level else files


def new_run_folder(name: str, parent: Path = RUNS) -> Path:
    """Makes NAME-1, or the next number that is free."""
    parent.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(max(_numbered(name, parent), default=0) + 1):
        folder = parent / f"{file_stem(name)}-{number}"
        try:
            folder.mkdir()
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
def writing_to(folder: Path, mark: str = BRAIN) -> Iterator[None]:
    """Holds the folder against other processes. It must be new, empty, or ours by the file named `mark`."""
    folder.mkdir(parents=True, exist_ok=True)
    _check_is_ours(folder, mark)
    lock = filelock.FileLock(folder / LOCK, blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise InputError(
            f"{folder}: another Ogrefield is writing here. Wait for it, or use another --out."
        ) from None
    try:
        _check_is_ours(folder, mark)  # again, since another kind of command may just have left
        clear_drafts(folder)
        yield
    finally:
        lock.release()


def _check_is_ours(folder: Path, mark: str) -> None:
    if _contents(folder) and not (folder / mark).exists():
        raise InputError(f"{folder} holds other files. Give --out an empty or new folder.")


def _contents(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if path.name != LOCK and not path.match(DRAFTS)]


def starting_point(
    folder: Path, level: AnyLevel, seed: int | None, resume: bool, network: Any = None
) -> AnyBrain | None:
    """The brain to go on from, or None to start afresh. Refuses to train over anything that is there."""
    if not is_run(folder):
        return None
    if not resume:
        raise InputError(
            f"{folder} already holds a run. Add --resume to go on with it, or use another --out."
        )
    _, brain = open_any_run(folder, network=network)
    if not _is_same(brain.level, level):
        raise InputError(
            f"{folder} was trained on a different level or settings. Use another --out, "
            f"or go on as it was: ogrefield train {command_line(folder)} --resume"
        )
    if seed is not None and seed != brain.seed:
        raise InputError(f"{folder} was trained with --seed {brain.seed}. Leave --seed out to go on with it.")
    return brain

"""Saving a replay or a run from the window: on a thread, and always under a new name."""

import itertools
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from ogrefield.files import file_stem
from ogrefield.level import Level
from ogrefield.training.kinds import AnyBrain, kind_of
from ogrefield.training.match import Match
from ogrefield.training.replay import SUFFIX, Replay, save_replay
from ogrefield.training.runs import is_run, new_run_folder, save_run, writing_to
from ogrefield.view.app import App
from ogrefield.view.widgets import theme
from ogrefield.world.snapshot import Snapshot

REPLAYS = Path("replays")


def keep_replay(app: App, match: Match, name: str) -> None:
    """Of the episode so far."""
    snapshots, level, player = match.rerun(), match.level, match.player
    app.jobs.save(
        lambda: _write_replay(name, level, snapshots, player),
        lambda path: app.notices.tell(f"Saved the replay as {path}", theme.GOOD),
    )


def unsaved_replay(level: Level, snapshots: Iterable[Snapshot], player: int | None) -> Replay:
    """To be watched, leaving no file behind."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"match{SUFFIX}")
        save_replay(path, level, snapshots, player)
        return Replay(path)


def keep_run(app: App, brain: AnyBrain, name: str) -> None:
    app.notices.tell("Saving the run")
    app.jobs.save(
        lambda: _write_run(name, brain),
        lambda folder: app.notices.tell(f"Saved the run as {folder}", theme.GOOD),
    )


def _write_run(name: str, brain: AnyBrain) -> Path:
    folder = new_run_folder(name)
    try:
        with writing_to(folder):
            save_run(folder, brain)
            kind_of(brain.level).write_report(folder, brain)
    finally:
        if not is_run(folder):
            shutil.rmtree(folder, ignore_errors=True)
    return folder


def _write_replay(name: str, level: Level, snapshots: Iterable[Snapshot], player: int | None) -> Path:
    REPLAYS.mkdir(exist_ok=True)
    for number in itertools.count(1):
        path = REPLAYS / f"{file_stem(name)}-{number}{SUFFIX}"
        try:
            path.touch(exist_ok=False)  # claims the name
            break
        except FileExistsError:
            continue
    try:
        save_replay(path, level, snapshots, player)
    except Exception:
        path.unlink(missing_ok=True)
        raise
    return path

"""The player's stars and best scores. No file is ever written over unless all that it held was read."""

import contextlib
import json
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import filelock
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ogrefield.campaign.packs import Mission, Pack, key_of
from ogrefield.files import write_atomically
from ogrefield.paths import settings_folder
from ogrefield.training.goals import Result

VERSION = 1
FILE = "progress.json"
BESIDE_A_NEWER = f"progress-version-{VERSION}.json"
FILE_BYTES = 10_000_000
LOCK, PATIENCE = ".progress.lock", 10  # seconds to wait for another window
MAY_SKIP = 1  # missions, so that one which is too hard never bars the way


class Best(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow", allow_inf_nan=False)

    stars: int = Field(default=0, ge=0, le=100)
    score: float | None = None  # the highest in a match that was won
    plays: int = Field(default=0, ge=0)
    wins: int = Field(default=0, ge=0)

    def after(self, result: Result) -> "Best":
        scores = [each for each in (self.score, result.score if result.won else None) if each is not None]
        return self.model_copy(
            update={
                "stars": max(self.stars, result.stars),
                "score": max(scores, default=None),
                "plays": self.plays + 1,
                "wins": self.wins + result.won,
            }
        )


class _Stored(NamedTuple):
    path: Path
    levels: dict[str, Best]
    is_damaged: bool = False
    is_newer: bool = False


class Progress:
    def __init__(self, levels: dict[str, Best], notice: str | None = None) -> None:
        self._levels, self.notice = levels, notice
        self._unsaved: list[tuple[str, Result]] = []

    def best(self, level_file: Path) -> Best:
        return self._levels.get(key_of(level_file), Best())

    def stars(self, pack: Pack) -> int:
        return sum(self.best(mission.path).stars for mission in pack.missions)

    def is_open(self, pack: Pack, mission: Mission) -> bool:
        return pack.missions.index(mission) <= self._furthest(pack) + MAY_SKIP

    def next_mission(self, pack: Pack) -> Mission:
        """The one after the furthest that is won; then any that was skipped; then one with fewest stars."""
        ahead = pack.missions[self._furthest(pack) :]
        return ahead[0] if ahead else min(pack.missions, key=lambda mission: self.best(mission.path).stars)

    def record(self, level_file: Path, result: Result) -> bool:
        """Returns whether it is a new best. If saving raises OSError, the next call saves this result too."""
        key, before = key_of(level_file), self.best(level_file)
        now = self._levels[key] = before.after(result)
        self._unsaved.append((key, result))
        settings_folder().mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(settings_folder() / LOCK, PATIENCE):
            self._save()
        return (now.stars, now.score) != (before.stars, before.score)

    def _furthest(self, pack: Pack) -> int:
        won = (place for place, mission in enumerate(pack.missions, 1) if self.best(mission.path).wins)
        return max(won, default=0)

    def _save(self) -> None:
        path, levels, is_damaged, _ = _stored()  # afresh, since another window may have added to it
        if is_damaged:
            content = path.read_bytes()
            write_atomically(path.with_name(f"{path.stem}-damaged-{zlib.crc32(content):08x}.json"), content)
        for key, result in self._unsaved:
            levels[key] = levels.get(key, Best()).after(result)
        saved = {"version": VERSION, "levels": {key: best.model_dump() for key, best in levels.items()}}
        write_atomically(path, json.dumps(saved, indent=2))
        self._levels, self._unsaved = levels, []


def load_progress() -> Progress:
    """Never raises. `notice` says what was wrong, if anything was."""
    try:
        path, levels, is_damaged, is_newer = _stored()
    except OSError as error:
        return Progress({}, f"{error.filename} can't be read ({error.strerror}), so progress isn't kept.")
    if is_damaged:
        return Progress(
            levels, f"{path} is damaged. Progress goes on from what could be read, and a copy will be kept."
        )
    return Progress(
        levels,
        f"{FILE} is from a newer Ogrefield, and is left alone. This one uses {path}." if is_newer else None,
    )


def _stored() -> _Stored:
    stored = _read(settings_folder() / FILE)
    if not stored.is_newer:
        return stored
    own = _read(settings_folder() / BESIDE_A_NEWER)
    return own._replace(is_damaged=own.is_damaged or own.is_newer, is_newer=True)


def _read(path: Path) -> _Stored:
    try:
        with path.open("rb") as file:
            saved: Any = json.loads(file.read(FILE_BYTES))
        if saved["version"] > VERSION:
            return _Stored(path, {}, is_newer=True)
        entries = saved["levels"].items()
    except (FileNotFoundError, NotADirectoryError):
        return _Stored(path, {})
    except (ValueError, RecursionError, TypeError, KeyError, AttributeError):
        return _Stored(path, {}, is_damaged=True)
    levels = {}
    for key, entry in entries:
        with contextlib.suppress(ValidationError):
            levels[key] = Best.model_validate(entry)
    return _Stored(path, levels, is_damaged=len(levels) < len(entries))

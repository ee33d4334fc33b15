"""Notices when the level on show is saved, and reads it again."""

import os
import threading
import unicodedata
from collections import deque
from pathlib import Path
from typing import Any

import watchfiles

from ogrefield.errors import InputError
from ogrefield.level import load_any_level
from ogrefield.view.sources import AnySource
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.notices import Notices

QUIET_MS = 40  # without a change, before a save counts as finished
RETRY_SECONDS = 0.5


class LevelWatcher:
    def __init__(self, source: AnySource) -> None:
        self._source, self._latest = source, source.level
        self._changed: deque[Any] = deque(maxlen=1)
        self._complaint = ""  # about the latest save
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def poll(self) -> Any:
        """The level, which is of the source's kind, if it has been changed since the last call."""
        return self._changed.pop() if self._changed else None

    def report(self, notices: Notices) -> None:
        """Call once a frame, to show what is wrong with the latest save."""
        if self._complaint:
            notices.hold(self._complaint, theme.BAD)

    def close(self) -> None:
        self._stop.set()
        self._thread.join()

    def _work(self) -> None:
        # The folder is watched, since editors that save by renaming replace the file itself.
        file, polling = self._source.path.resolve(), None
        while not self._stop.is_set():
            try:
                for _ in watchfiles.watch(
                    file.parent,
                    watch_filter=lambda _, changed: _same_name(Path(changed).name, file.name),
                    step=QUIET_MS,
                    stop_event=self._stop,
                    recursive=False,
                    force_polling=polling,
                    ignore_permission_denied=True,
                ):
                    self._read()
            except (OSError, RuntimeError):
                polling = True  # the system has no watches left, or the folder is gone for now
                self._stop.wait(RETRY_SECONDS)

    def _read(self) -> None:
        path = self._source.path
        if not os.path.isfile(path):  # noqa: PTH113 (never raises); the loader would try a bundled level
            self._complaint = (
                f"{path.name} has been renamed or removed. The match follows it again once it is back."
            )
            return
        try:
            level = load_any_level(path, self._source.overrides)
        except InputError as error:
            self._complaint = str(error).replace(str(path), path.name)
            return
        if level.kind != self._latest.kind:
            self._complaint = f"This is now a {level.kind} level. Open it again to see it."
            return
        self._complaint = ""
        if level != self._latest:
            self._latest = level
            self._changed.append(level)


def _same_name(first: str, second: str) -> bool:
    """As macOS and Windows compare them. Elsewhere a false match only costs a look at the file."""
    return unicodedata.normalize("NFD", first).casefold() == unicodedata.normalize("NFD", second).casefold()

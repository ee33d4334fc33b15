"""Notices when a level file is saved, and reads it again."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import watchfiles

from game.errors import InputError
from game.level import load_level

QUIET_MS = 40  # without a change, before a save counts as finished
RETRY_SECONDS = 0.5


class LevelWatcher:
    def __init__(
        self, path: Path, overrides: Sequence[str] = (), load: Callable[..., Any] = load_level
    ) -> None:
        self._path, self._overrides, self._load = path, overrides, load
        self._saves: deque[Any] = deque(maxlen=1)
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def poll(self) -> Any:
        """The latest save since the last call: its level, or what is wrong with it."""
        return self._saves.pop() if self._saves else None

    def close(self) -> None:
        self._stop.set()
        self._thread.join()

    def _work(self) -> None:
        # The folder is watched, since editors that save by renaming replace the file itself.
        file, polling = self._path.resolve(), None
        while not self._stop.is_set():
            try:
                for _ in watchfiles.watch(
                    file.parent,
                    watch_filter=lambda _, changed: Path(changed).name == file.name,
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
        try:
            self._saves.append(self._load(self._path, self._overrides))
        except InputError as error:
            self._saves.append(error.with_traceback(None))

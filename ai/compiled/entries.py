"""Calling kernels from Python, compiled once and kept on disk."""

import contextlib
import hashlib
import os
import shutil
import threading
import types
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import event

from ai.compiled.kernels import OPTIONS

VERSIONS_KEPT = 4


class Compiler:
    """numba's cache misses edits to a called function, so ours has a folder for each state of the sources."""

    def __init__(self, folder: Path, sources: Iterable[Path]) -> None:
        checking = f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode()
        self.version = _digest(checking, *(path.read_bytes() for path in sorted(sources)))
        self._folder = folder / self.version
        self._entries: dict[tuple[Any, ...], Callable[..., Any]] = {}
        self._lock = threading.Lock()
        self.announce: Callable[[], AbstractContextManager[Any]] = contextlib.nullcontext
        """Entered for as long as a compilation, as opposed to a load from disk, takes."""

    def entry(self, function: Any, *examples: Any) -> Callable[..., Any]:
        """The kernel, compiled for arguments of exactly the examples' types. It releases the GIL.

        Calls skip numba's own dispatch, which takes milliseconds to work out the type of a world.
        """
        key = function, _outline(examples)
        with self._lock:
            if key not in self._entries:
                self._entries[key] = self._compile(function, tuple(map(numba.typeof, examples)))
        return self._entries[key]

    def _compile(self, function: Any, signature: tuple[Any, ...]) -> Callable[..., Any]:
        # Machine code is linked by name, and numba's names for two record types can clash across processes.
        named = types.FunctionType(function.__code__, function.__globals__)
        named.__qualname__ = f"{function.__name__}_{_digest(str(signature).encode())}"
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(self._folder)
        try:
            dispatcher = numba.njit(cache=self._open_folder(), nogil=True, **OPTIONS)(named)
        finally:
            numba.config.CACHE_DIR = usual
        with contextlib.ExitStack() as announcement:
            listener = _FirstCompilation(lambda: announcement.enter_context(self.announce()))
            with event.install_listener("numba:compile", listener):
                return dispatcher.compile(signature)

    def _open_folder(self) -> bool:
        """Marks the folder as the newest and drops the oldest. False if there's nowhere to write."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            os.utime(self._folder)
            for old in sorted(self._folder.parent.iterdir(), key=os.path.getmtime)[:-VERSIONS_KEPT]:
                shutil.rmtree(old, ignore_errors=True)
        except OSError:
            return False
        return True


class _FirstCompilation(event.Listener):
    def __init__(self, notify: Callable[[], Any]) -> None:
        self._pending = [notify]

    def on_start(self, _: Any) -> None:
        while self._pending:
            self._pending.pop()()

    def on_end(self, _: Any) -> None:
        pass


def _outline(value: Any) -> Any:
    """Tells types apart as `numba.typeof` does, in a fraction of the time."""
    if isinstance(value, tuple):
        return type(value), *map(_outline, value)
    if isinstance(value, np.ndarray):
        return value.dtype, value.ndim, value.flags.c_contiguous, value.flags.writeable
    return type(value), getattr(value, "dtype", None)


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]

"""Runs a command, and measures its time and memory with those of all its children."""

import contextlib
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import psutil

CORES = sorted(os.sched_getaffinity(0))
ONE_CORE = CORES[:1]
NAP = 0.005  # seconds between readings of memory
FAMILY_INTERVAL = 0.1  # seconds between searches for new children, which cost far more than a reading
PATIENCE = 600  # seconds


class MeasurementError(Exception):
    pass


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str
    messages: str  # its standard error

    def __str__(self) -> str:
        return f"{self.cpu_seconds:.2f} s, {self.megabytes:,.0f} MB"


class Child:
    """Starts the command on those cores. Leaving the `with` block kills it, if it is still running."""

    def __init__(
        self,
        command: Sequence[Any],
        folder: Path,
        variables: Mapping[str, str] = os.environ,
        cores: Collection[int] = ONE_CORE,
    ) -> None:
        self._command = [str(word) for word in command]
        self._logs = tempfile.TemporaryDirectory()
        self._output, self._messages = Path(self._logs.name, "output"), Path(self._logs.name, "messages")
        self._began = time.perf_counter()
        with self._output.open("w") as output, self._messages.open("w") as messages:
            self._process = subprocess.Popen(
                self._command,
                cwd=folder,
                env=variables,
                stdout=output,
                stderr=messages,
                preexec_fn=lambda: os.sched_setaffinity(0, cores),
            )
        self._memory = _Memory(self._process.pid)
        self._cpu_seconds = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()
        self._logs.cleanup()

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._began

    def wait_for(self, pattern: str) -> re.Match[str]:
        """Returns as soon as its standard error has a match."""
        while True:
            running = self._still_running()
            if found := re.search(pattern, self._messages.read_text()):
                return found
            if not running:
                raise self._failure(f"never said `{pattern}`")

    def finish(self, status: int = 0) -> Usage:
        while self._still_running():
            pass
        if self._process.returncode != status:
            raise self._failure(f"ended with status {self._process.returncode}")
        texts = self._output.read_text(), self._messages.read_text()
        return Usage(self.seconds, self._cpu_seconds, self._memory.megabytes, *texts)

    def _still_running(self) -> bool:
        if self._process.returncode is not None:
            return False
        if self.seconds > PATIENCE:
            raise self._failure(f"took over {PATIENCE} s")
        self._memory.read()
        time.sleep(NAP)
        ended, status, usage = os.wait4(self._process.pid, os.WNOHANG)
        if ended:
            self._process.returncode = os.waitstatus_to_exitcode(status)
            self._cpu_seconds = usage.ru_utime + usage.ru_stime
        return not ended

    def _failure(self, what: str) -> MeasurementError:
        return MeasurementError(f"`{' '.join(self._command)}` {what}:\n{self._messages.read_text()}")


class _Memory:
    """`ru_maxrss` won't do: it has only a family's largest process, and starts from the parent's size."""

    def __init__(self, pid: int) -> None:
        self._head = psutil.Process(pid)
        self._peaks: dict[int, float] = {}
        self._families: set[frozenset[int]] = set()
        self._family: frozenset[int] = frozenset()
        self._next_search = 0.0

    def read(self) -> None:
        if time.monotonic() > self._next_search:
            self._next_search = time.monotonic() + FAMILY_INTERVAL
            self._family = frozenset(each.pid for each in (self._head, *self._head.children(recursive=True)))
            self._families.add(self._family)
        for pid in self._family:
            with contextlib.suppress(OSError):  # it has just ended
                if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
                    self._peaks[pid] = int(peak[1]) / 1024

    @property
    def megabytes(self) -> float:
        """The peaks of resident memory, summed over processes that were alive together."""
        return max(sum(self._peaks.get(pid, 0) for pid in family) for family in self._families)

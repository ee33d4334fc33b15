"""Workers on this machine. None outlives the sweep, however the sweep ends."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait

from ogrefield.sweeps.batch import Outcome, TrialBatch, run_batch

SPAWN = multiprocessing.get_context("spawn")


class LocalPool:
    """An executor for each worker, since one death breaks a whole executor."""

    lost_worker: type[Exception] = BrokenProcessPool

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._latest: dict[ProcessPoolExecutor, Future[list[Outcome]]] = {}
        self._lifeline, self._held_end = SPAWN.Pipe(duplex=False)

    def slots(self) -> int:
        return self._workers

    def submit(self, batch: TrialBatch) -> Future[list[Outcome]]:
        idle = next((executor for executor, future in self._latest.items() if future.done()), None)
        executor = idle or ProcessPoolExecutor(1, SPAWN, _follow, (self._lifeline,))
        try:
            with _ctrl_c_deferred():
                self._latest[executor] = executor.submit(run_batch, batch)
        except BrokenProcessPool:
            del self._latest[executor]
            return self.submit(batch)
        return self._latest[executor]

    def close(self) -> None:
        self._held_end.close()
        for executor in self._latest:
            # A worker may leave halfway through an answer. With our end open, the rest is awaited for ever.
            executor._result_queue._writer.close()  # type: ignore[attr-defined]
            executor.shutdown()


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """A worker started in here inherits the deafness, so Ctrl-C can't catch it while it loads."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _follow(lifeline: Connection) -> None:
    """The system closes the pipe's other end even if the sweep is killed outright."""

    def exit_once_closed() -> None:
        wait([lifeline])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_once_closed, daemon=True).start()

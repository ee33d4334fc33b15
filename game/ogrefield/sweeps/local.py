"""Workers on this machine. None outlives the sweep, however the sweep ends.

The standard pool and loky keep a worker's end of its pipe open, and so wait for ever on one that dies halfway
through an answer. In pebble, such a worker spoils a pipe that they all share. Here each has a pipe to itself.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection

from ogrefield.sweeps.batch import Outcome, TrialBatch, run_batch

SPAWN = multiprocessing.get_context("spawn")


class LostWorkerError(Exception):
    pass


class LocalPool:
    lost_worker: type[Exception] = LostWorkerError

    def __init__(self, workers: int) -> None:
        self._workers, self._threads = workers, ThreadPoolExecutor(workers)
        self._latest: dict[_Worker, Future[list[Outcome]]] = {}

    def slots(self) -> int:
        return self._workers

    def submit(self, batch: TrialBatch) -> Future[list[Outcome]]:
        idle = (worker for worker, future in self._latest.items() if _succeeded(future))
        worker = next((worker for worker in idle if worker.process.is_alive()), None) or _Worker()
        self._latest[worker] = self._threads.submit(worker.run, batch)
        return self._latest[worker]

    def close(self) -> None:
        for worker in self._latest:
            worker.process.kill()
            worker.process.join()
        self._threads.shutdown()


def _succeeded(future: Future[list[Outcome]]) -> bool:
    """Otherwise its worker may be dying, and yet seem alive for a moment."""
    return future.done() and not future.exception()


class _Worker:
    def __init__(self) -> None:
        self._pipe, its_end = SPAWN.Pipe()
        self.process = SPAWN.Process(target=_work, args=(its_end,), daemon=True)
        with its_end, _ctrl_c_deferred():
            self.process.start()

    def run(self, batch: TrialBatch) -> list[Outcome]:
        try:
            self._pipe.send(batch)
            answer = self._pipe.recv()
        except (EOFError, OSError):
            raise LostWorkerError from None
        if isinstance(answer, Exception):
            raise answer
        return answer


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """A worker started in here inherits the deafness, so Ctrl-C can't catch it while it loads."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # which the first worker would start, and that undoes the deafness
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_sweep, daemon=True).start()
    with suppress(EOFError, OSError):  # the sweep has gone
        while True:
            batch = pipe.recv()
            try:
                answer: list[Outcome] | Exception = run_batch(batch)
            except Exception as error:
                answer = error
            pipe.send(answer)


def _exit_with_the_sweep() -> None:
    """Even if that is killed outright."""
    sweep = multiprocessing.parent_process()
    assert sweep
    sweep.join()
    os._exit(0)

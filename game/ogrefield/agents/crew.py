"""Sharing out compiled work among threads, with results that don't depend on how many there are."""

import functools
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any, Generic, Self, TypeVar

from threadpoolctl import ThreadpoolController

Worker = TypeVar("Worker")


@functools.cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


class Crew(ExitStack, Generic[Worker]):
    """A thread for each worker; the first has the caller's. While it is entered, numpy uses one core."""

    def __init__(self, workers: Sequence[Worker]) -> None:
        super().__init__()
        self._workers = workers

    def __enter__(self) -> Self:
        self.enter_context(_libraries().limit(limits=1, user_api="blas"))  # or its rounding could vary
        self._pool = self.enter_context(ThreadPoolExecutor(len(self._workers)))
        return self

    def share_out(self, work: Callable[[Worker, Any], Any], jobs: Sequence[Any]) -> list[Any]:
        """Whichever worker is free takes the next job. The results are in the jobs' order."""
        waiting, results = iter(range(len(jobs))), [None] * len(jobs)

        def take_jobs(worker: Worker) -> None:
            for index in waiting:
                results[index] = work(worker, jobs[index])

        others = [self._pool.submit(take_jobs, worker) for worker in self._workers[1:]]
        take_jobs(self._workers[0])
        for other in others:
            other.result()
        return results

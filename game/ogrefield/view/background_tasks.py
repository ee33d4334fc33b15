"""Slow work, done on other threads so that no frame waits for it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar

Result = TypeVar("Result")

WORKERS = ThreadPoolExecutor(4)  # enough that a long test of a level doesn't hold up the scenery


class BackgroundTask(Generic[Result]):
    """Work of which only the latest result is wanted."""

    def __init__(self) -> None:
        self._future: Future[Result] | None = None

    @property
    def busy(self) -> bool:
        """Until its result has been taken."""
        return self._future is not None

    def start(self, work: Callable[[], Result]) -> None:
        self.drop()
        self._future = WORKERS.submit(work)

    def drop(self) -> None:
        if self._future:
            self._future.cancel()
        self._future = None

    def poll(self) -> Result | None:
        """The result, once."""
        if self._future is None or not self._future.done():
            return None
        future, self._future = self._future, None
        return future.result()

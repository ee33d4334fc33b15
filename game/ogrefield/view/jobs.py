"""Reading and saving files behind the window. What goes wrong is told, and stops nothing."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from ogrefield.errors import InputError
from ogrefield.files import FileInUse
from ogrefield.view.background_tasks import WORKERS, Result


@contextmanager
def telling_failure(tell: Callable[[str], object]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        tell(str(error))
    except FileInUse as error:
        tell(f"Can't use {error.filename}: {error.strerror}. Close it there, and try again.")
    except OSError as error:
        tell(f"Can't use {error.filename or 'the disk'}: {error.strerror or error}.")


class Jobs:
    def __init__(self) -> None:
        self._saver = ThreadPoolExecutor(1)
        self._waiting: dict[Future[Any], Callable[[Any], None]] = {}

    def start(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        """`then` runs in a later frame, unless the work fails or the window closes first."""
        self._waiting[WORKERS.submit(work)] = then

    def save(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        """As `start`, but closing waits for it."""
        self._waiting[self._saver.submit(work)] = then

    def finish(self, complain: Callable[[str], object]) -> None:
        """Call once a frame."""
        for future in [future for future in self._waiting if future.done()]:
            then = self._waiting.pop(future)
            with telling_failure(complain):
                then(future.result())

    def close(self, complain: Callable[[str], object]) -> None:
        self._saver.shutdown()
        for future in filter(Future.done, self._waiting):
            with telling_failure(complain):
                future.result()

"""Opens the window, and runs it until the user leaves."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing

from ogrefield.errors import BAD_INPUT, InputError, printable
from ogrefield.level.reading.load import CAMPAIGN
from ogrefield.view.app import App, Screen
from ogrefield.view.background_tasks import WORKERS
from ogrefield.view.screens.title import TitleScreen

THREAD_GRACE = 0.3  # seconds for cancelled work to stop
STOP_SIGNALS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def on_the_campaign(app: App) -> Screen:
    return TitleScreen(app, CAMPAIGN)


def run_window(
    first: Callable[[App], Screen] = on_the_campaign,
    size: tuple[int, int] | None = None,
    quality: str | None = None,
) -> None:
    # A signal only ends the loop, so that however many come, none cuts a save short.
    signals: list[int] = []
    for number in STOP_SIGNALS:
        signal.signal(number, lambda number, _: signals.append(number))
    status = 0
    with closing(App(TitleScreen, size=size, quality=quality)) as app:
        app.show(lambda: first(app))
        try:
            app.run(until=lambda: bool(signals))
        except InputError as error:  # told here, since there may be threads to abandon
            print(printable(str(error)), file=sys.stderr)
            status = BAD_INPUT
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)  # Python drops its handlers as it shuts down
    _abandon_threads(status)
    if status:
        sys.exit(status)


def _abandon_threads(status: int) -> None:
    """A thread can't be stopped while it compiles, and it may crash if Python shuts down round it."""
    WORKERS.shutdown(wait=False, cancel_futures=True)
    others = [thread for thread in threading.enumerate() if thread is not threading.current_thread()]
    deadline = time.monotonic() + THREAD_GRACE
    for thread in others:
        thread.join(max(deadline - time.monotonic(), 0))
    if any(thread.is_alive() for thread in others):
        sys.stdout.flush()
        os._exit(status)

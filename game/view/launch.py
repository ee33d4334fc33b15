"""Opens the window, and runs it until the user leaves."""

import os
import sys
import threading
from collections.abc import Callable

from game.view.app import App, Screen
from game.view.screens.title import TitleScreen

THREAD_GRACE = 0.3  # seconds for a cancelled training to stop


def run_window(
    first: Callable[[App], Screen] = TitleScreen,
    size: tuple[int, int] | None = None,
    quality: str | None = None,
) -> None:
    app = App(TitleScreen, size=size, quality=quality)
    app.show(lambda: first(app))
    try:
        app.run()
    except KeyboardInterrupt:
        pass
    finally:
        app.close()
    _abandon_compiling()


def _abandon_compiling() -> None:
    """A thread can't be stopped while it compiles, and it may crash if Python shuts down round it."""
    others = [thread for thread in threading.enumerate() if thread is not threading.current_thread()]
    for thread in others:
        thread.join(THREAD_GRACE)
    if any(thread.is_alive() for thread in others):
        sys.stdout.flush()
        os._exit(0)

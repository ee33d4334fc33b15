"""Running the command, and ending it with a message and a status, whatever stops it.

This imports next to nothing, so that it is soon ready for Ctrl-C.
"""

import atexit
import errno
import gc
import io
import os
import signal
import sys
from contextlib import suppress
from typing import Any, NoReturn

from ogrefield.errors import BAD_INPUT, INTERRUPTED, InputError, printable

REMEDIES = {
    **dict.fromkeys(
        (errno.ENOSPC, errno.EDQUOT, errno.EFBIG),
        "Free some space and try again. What was saved before is whole.",
    ),
    **dict.fromkeys(
        (errno.EACCES, errno.EPERM, errno.EROFS), "Check its permissions, or use another folder."
    ),
    **dict.fromkeys((errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.EEXIST), "Check the path."),
    errno.EBUSY: "Close it there, and try again.",
}


def main() -> None:
    signal.signal(signal.SIGINT, _unwind)
    atexit.register(gc.freeze)  # or Python spends half a second on collecting garbage as it exits
    sys.unraisablehook = _hear_lost_interrupt
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Names may hold what the console can't show, and a write that fails should do so at once.
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        from ogrefield.cli.app import app

        app(prog_name="ogrefield")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except InputError as error:
        _refuse(str(error))
    except Exception as error:
        if signal.getsignal(signal.SIGINT) is _leave:  # libraries wrap Ctrl-C in errors of their own
            sys.exit(INTERRUPTED)
        if not isinstance(error, OSError):
            raise
        subject = f"Can't use {error.filename}" if error.filename else "The system refused"
        _refuse(f"{subject}: {error.strerror or error}. {REMEDIES.get(error.errno or 0, '')}".strip())


def _unwind(*_: object) -> NoReturn:
    signal.signal(signal.SIGINT, _leave)
    raise KeyboardInterrupt


def _leave(*_: object) -> NoReturn:
    """As safe as a kill, which every file is written to survive."""
    os._exit(INTERRUPTED)


def _hear_lost_interrupt(unraisable: Any) -> None:
    """Python drops one that arrives in a finaliser or a callback, and compiling is full of those."""
    if isinstance(unraisable.exc_value, KeyboardInterrupt):
        _leave()
    sys.__unraisablehook__(unraisable)


def _refuse(message: str) -> NoReturn:
    with suppress(OSError):
        print(printable(message), file=sys.stderr)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):  # what can't be written would otherwise fail again as Python exits
            stream.close()
    sys.exit(BAD_INPUT)

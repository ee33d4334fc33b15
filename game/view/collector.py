"""Keeps Python's garbage collector from stopping the window while numba compiles."""

import gc
from contextlib import AbstractContextManager

from numba.core import event


class _Freezer(event.Listener):
    def on_start(self, _: object) -> None:
        gc.freeze()

    def on_end(self, _: object) -> None:
        gc.freeze()


def sparing_the_compiler() -> AbstractContextManager[object]:
    """The compiler makes a million objects, and each full collection would go through them all.

    What is frozen is never collected, so this happens only as code is compiled or loaded, once for each kind.
    """
    return event.install_listener("numba:compiler_lock", _Freezer())

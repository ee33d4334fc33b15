"""Keeps Python's garbage collector from stopping the window while numba compiles."""

import gc

from numba.core import event

EVENT = "numba:compiler_lock"  # taken for each kernel, and to load what it compiled before


class Freezer(event.Listener):
    """The compiler makes a million objects, and each full collection would go through them all.

    What is frozen is never collected, so it must stay tied to compiling, which each kernel needs only once.
    """

    def __init__(self) -> None:
        event.register(EVENT, self)

    def on_start(self, _: object) -> None:
        pass

    def on_end(self, _: object) -> None:
        gc.freeze()

    def close(self) -> None:
        event.unregister(EVENT, self)

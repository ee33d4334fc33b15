"""Calling kernels from Python, compiled once and kept on disk."""

import functools
import gc
import pickle
import pkgutil
import sys
import threading
import types
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import llvmlite.binding
import numba
import numpy as np
from numba.core import caching, serialize
from numba.core.compiler import CompileResult

from ogrefield_ai.compiled.kernels import OPTIONS
from ogrefield_ai.compiled.reach import Reach
from ogrefield_ai.compiled.references import Reference
from ogrefield_ai.compiled.store import Store, digest

YOUNG_OBJECTS = 20_000  # between two collections, while compiling
PATIENCE = 60  # seconds to wait for another process that is compiling the same, in case it is suspended
MOST_ENTRIES = 200
MOST_BYTES = 200_000_000
# Those of numba's settings that change the machine code.
SETTINGS = (
    *("BOUNDSCHECK", "OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE", "DEBUGINFO_DEFAULT"),
    *("CPU_NAME", "CPU_FEATURES", "ENABLE_AVX", "DISABLE_INTEL_SVML"),
)


def version_of(sources: Iterable[Path]) -> str:
    """Of the files, and of the libraries that compile and run them."""
    libraries = f"{numba.__version__} {llvmlite.__version__} {np.__version__}"
    return digest(libraries.encode(), *(path.read_bytes().replace(b"\r\n", b"\n") for path in sources))


@functools.cache
def machine() -> str:
    """All else that machine code depends on: the processor, Python and numba's settings."""
    llvm = llvmlite.binding
    processor = llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    return str((processor, sys.version, __debug__, [getattr(numba.config, name) for name in SETTINGS]))


class Entry(functools.partial[Any]):
    """A compiled entry point. Its pickle says how to get it again, from the cache or by compiling."""

    reach: Reach
    recipe: tuple[Any, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return Compiler._entry, self.recipe


class Compiler:
    announce: Callable[[], None] = staticmethod(lambda: None)
    """Called before a compilation, as opposed to a load from disk. Set on the class, it hears of all."""

    def __init__(
        self, folder: Path | None, sources: Iterable[Path], name: str = "", takes_turns: bool = True
    ) -> None:
        """With no folder, nothing is kept. `name`, as `module:VARIABLE`, is where pickles will find it.

        Processes that take turns, as a sweep's workers do, compile each entry once between them.
        """
        self._takes_turns = takes_turns
        self.version, self._name = version_of(sources), name
        self._store = folder and Store(folder, MOST_ENTRIES, MOST_BYTES)
        self._entries: dict[tuple[Any, ...], Entry] = {}
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return pkgutil.resolve_name, (self._name,)

    def entry(self, function: Any, *examples: Any) -> Callable[..., Any]:
        """The kernel, compiled for arguments of exactly the examples' types. It releases the GIL.

        Calls skip numba's own dispatch, which takes milliseconds to work out the type of a world.
        Raises OverrideError if anything that it uses has been replaced since its first use.
        """
        return self._entry(function, _outline(examples), map(numba.typeof, examples))

    def _entry(self, function: Any, outline: Any, argument_types: Iterable[Any]) -> Entry:
        with self._lock:
            if (function, outline) not in self._entries:
                signature = tuple(argument_types)
                reach = Reach([function], set(_kinds(signature)))
                entry = self._entries[function, outline] = Entry(self._compile(function, reach, signature))
                entry.reach, entry.recipe = reach, (self, function, outline, signature)
        entry = self._entries[function, outline]
        entry.reach.check()
        return entry

    def _compile(self, function: Any, reach: Reach, signature: tuple[Any, ...]) -> Callable[..., Any]:
        # Machine code is linked by name, and numba's names for two record types can clash across processes.
        named = types.FunctionType(function.__code__, function.__globals__, closure=function.__closure__)
        named.__qualname__ = f"{function.__name__}_{digest(f'{signature} {reach.digest}'.encode())}"
        key = f"{self.version} {machine()} {OPTIONS} {function.__module__}.{named.__qualname__}"
        dispatcher = numba.njit(nogil=True, **OPTIONS)(named)
        with ExitStack() as context:
            if self._store:
                if not (stored := self._store.read(key)):
                    self.announce()
                if not stored and self._takes_turns:
                    context.enter_context(self._store.turn_to_make(key, PATIENCE))
                    stored = self._store.read(key)
                dispatcher._cache = _MachineCode(self._store, key, stored)
            context.enter_context(_collecting_seldom())
            return dispatcher.compile(signature)


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """numba makes millions of objects that live on, and looking them over takes a tenth of its time."""
    usual = gc.get_threshold()
    gc.set_threshold(YOUNG_OBJECTS, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


class _MachineCode(caching.NullCache):
    """In place of numba's own cache, which misses edits to a called function and runs a damaged file."""

    def __init__(self, store: Store, key: str, stored: bytes | None) -> None:
        self._store, self._key, self._stored = store, key, stored

    def load_overload(self, signature: Any, context: Any) -> CompileResult | None:
        context.refresh()
        return CompileResult._rebuild(context, *pickle.loads(self._stored)) if self._stored else None

    def save_overload(self, signature: Any, result: CompileResult) -> None:
        if not result.library.has_dynamic_globals:  # addresses, which hold only in this process
            self._store.write(self._key, serialize.dumps(result._reduce()))


def _outline(value: Any) -> Any:
    """Tells types apart as `numba.typeof` does, in a fraction of the time."""
    if isinstance(value, tuple):
        return type(value), *map(_outline, value)
    if isinstance(value, np.ndarray):
        return value.dtype, value.ndim, value.flags.c_contiguous, value.flags.writeable
    if isinstance(value, numba.types.Type):
        return value
    return type(value), getattr(value, "dtype", None), getattr(value, "_numba_type_", None)


def _kinds(argument_types: Iterable[Any]) -> Iterator[type]:
    """Of the NamedTuples in them."""
    for each in argument_types:
        if isinstance(each, numba.types.TypeRef):
            yield from _kinds([each.instance_type])
        elif isinstance(each, Reference):
            yield from _kinds([each.target])
        elif isinstance(each, numba.types.BaseTuple):
            if isinstance(each, numba.types.BaseNamedTuple):
                yield each.instance_class
            yield from _kinds(each.types)

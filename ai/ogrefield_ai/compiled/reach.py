"""Everything that numba would bake into an entry point, as it stands in this process.

Source files don't tell that: a program may replace a kernel, a constant or a Generic's body. Machine code is
keyed by this instead, so such an override takes effect, and is never served to a program without it.
"""

import dis
import enum
import re
import sys
from collections.abc import Callable, Collection, Iterator
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np
from numba.core.dispatcher import Dispatcher
from numba.core.extending import _Intrinsic

from ogrefield_ai.compiled.kernels import Generic
from ogrefield_ai.compiled.store import digest

_LIBRARIES = {"numba", "numpy", "llvmlite", *sys.stdlib_module_names}  # known by their versions
_LOAD_GLOBAL = re.compile(re.escape(bytes([dis.opmap["LOAD_GLOBAL"]])))
_SHORT_NAMES = 128  # with more, an instruction's one byte can't say which it loads
_FIXED = (type(None), int, float, complex, str, bytes, enum.Enum, np.number, np.bool_, np.dtype)


class OverrideError(RuntimeError):
    """numba keeps each kernel as it first compiled it, so a later change could only be half heeded."""


class _Use(NamedTuple):
    """A place that a kernel reads, and what it held when first read."""

    label: str
    read: Callable[[], Any]
    value: Any
    parts: tuple[Any, ...]
    holds_array: bool  # which may change in place

    def check(self) -> None:
        now = self.read()
        if (now is not self.value or self.holds_array) and tuple(_parts(now)) != self.parts:
            raise OverrideError(
                f"{self.label} has changed since compiled code first used it in this process. "
                "Change it before the first match or training, and leave it so; or start Python again."
            )


_FIRST_USES: dict[tuple[int, Any], _Use] = {}  # by the id of what holds the place, which `read` keeps alive


class Reach:
    """Of a Generic it follows the bodies for these kinds, or with None all. Raises OverrideError."""

    def __init__(self, entry_points: Collection[Any], kinds: Collection[type] | None = None) -> None:
        self._kinds = None if kinds is None else set(kinds)
        self._uses: dict[tuple[int, Any], _Use] = {}
        self._numbers: dict[Any, int] = {}
        self._found: list[Any] = []
        self._text: list[str] = []
        for entry_point in entry_points:
            self._number(entry_point)
        walked = 0
        while walked < len(self._found):
            while walked < len(self._found):
                if isinstance(self._found[walked], FunctionType):
                    self._walk_function(self._found[walked])
                walked += 1
            # Last, and again after each new function, since a kernel may make a tuple of a further kind.
            for generic in [each for each in self._found if isinstance(each, Generic)]:
                self._walk_generic(generic)
        self.digest = digest("\n".join(self._text).encode(errors="replace"))

    def check(self) -> None:
        """Raises OverrideError if any of it has changed."""
        for use in self._uses.values():
            use.check()

    def _walk_function(self, function: FunctionType) -> None:
        name, space = f"{function.__module__}.{function.__qualname__}", function.__globals__
        for part in ("__code__", "__defaults__"):
            self._use(function, part, name, partial(getattr, function, part))
        codes = list(_codes(function.__code__))
        values = [
            self._use(cell, "", f"{free}, in {name},", partial(getattr, cell, "cell_contents"))
            for free, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        ]
        for read in dict.fromkeys(read for code in codes for read in _globals_read(code)):
            values.append(self._use(space, read, f"{function.__module__}.{read}", partial(space.get, read)))
        for value in values:  # grows, for a module within a module
            if isinstance(value, ModuleType) and not _is_library(value.__name__):
                inner = vars(value)
                for read in (read for code in codes for read in code.co_names if read in inner):
                    if (id(inner), read) not in self._uses:
                        label = f"{value.__name__}.{read}"
                        values.append(self._use(inner, read, label, partial(inner.get, read)))

    def _walk_generic(self, generic: Generic) -> None:
        name, bodies = _name(generic._declaration), generic._bodies
        self._use(generic, "_declaration", name, partial(getattr, generic, "_declaration"))
        kinds = list(bodies) if self._kinds is None else self._kinds
        for kind in sorted((kind for kind in kinds if kind in bodies), key=_name):
            self._use(bodies, kind, f"The body of {name} for {_name(kind)}", partial(bodies.get, kind))
        for kind in self._kinds or ():  # a body that comes later would replace the declaration's
            if kind not in bodies:
                self._note(bodies, kind, f"The body of {name} for {_name(kind)}", partial(bodies.get, kind))

    def _use(self, holder: Any, key: Any, label: str, read: Callable[[], Any]) -> Any:
        if (id(holder), key) in self._uses:
            return self._uses[id(holder), key].value
        use = self._note(holder, key, label, read)
        self._text += [label, *(part if isinstance(part, str) else self._number(part) for part in use.parts)]
        return use.value

    def _note(self, holder: Any, key: Any, label: str, read: Callable[[], Any]) -> _Use:
        place = id(holder), key
        if place in _FIRST_USES:
            _FIRST_USES[place].check()
        else:
            value = read()
            _FIRST_USES[place] = _Use(label, read, value, tuple(_parts(value)), _holds_array(value))
        self._uses[place] = _FIRST_USES[place]
        return _FIRST_USES[place]

    def _number(self, part: Any) -> str:
        """Functions go by the order in which they were met, since closures share their names."""
        if part not in self._numbers:
            self._numbers[part] = len(self._found)
            self._found.append(part)
            if isinstance(part, type) and self._kinds is not None:
                self._kinds.add(part)
        return f"#{self._numbers[part]}"


def _parts(value: Any) -> Iterator[Any]:
    """The value as text, between the functions, Generics and kinds of tuple that it holds."""
    if isinstance(value, _FIXED):
        yield repr(value)
    elif isinstance(value, FunctionType):
        yield _name(value) if _is_library(value.__globals__.get("__name__", "")) else value
    elif isinstance(value, CodeType):
        yield f"{value.co_code.hex()} {value.co_names} {value.co_varnames} {value.co_argcount}"
        yield from _parts(value.co_consts)
    elif isinstance(value, tuple):
        yield from _parts(type(value))
        yield str(len(value))
        for item in value:
            yield from _parts(item)
    elif isinstance(value, frozenset):
        yield repr(sorted(map(repr, value)))
    elif isinstance(value, np.ndarray | np.void):
        yield f"{value.dtype} {value.shape} {digest(value.tobytes())}"
    elif isinstance(value, Generic):
        yield value
    elif isinstance(value, Dispatcher | _Intrinsic):
        yield from _parts(value.py_func if isinstance(value, Dispatcher) else value._defn)
    elif isinstance(value, enum.EnumType):
        yield repr(dict(value.__members__))
    elif isinstance(value, type) and hasattr(value, "_fields"):
        yield from (f"{_name(value)}{value._fields}", value)
    else:
        yield _name(value)


def _holds_array(value: Any) -> bool:
    return (
        any(map(_holds_array, value)) if isinstance(value, tuple) else isinstance(value, np.ndarray | np.void)
    )


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _globals_read(code: CodeType) -> Collection[str]:
    """As `dis.get_instructions` would tell, in a fraction of the time."""
    if len(code.co_names) > _SHORT_NAMES:
        return code.co_names
    operations, arguments = code.co_code[::2], code.co_code[1::2]
    return [code.co_names[arguments[load.start()] >> 1] for load in _LOAD_GLOBAL.finditer(operations)]


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES


def _name(thing: Any) -> str:
    named = thing if hasattr(thing, "__name__") else type(thing)
    return f"{getattr(named, '__module__', '')}.{getattr(named, '__qualname__', named.__name__)}"

"""Pickling and copying whatever holds kernels' state.

numpy copies each array and record apart. Kernels need those that shared memory to go on sharing it, a record
to stay a window on its array, and rows to stay aligned to cache lines.
"""

import io
import pickle
import types
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.records import CACHE_LINE, aligned_bytes


class Copyable:
    """Mix it into the outermost object that holds the state. A copy shares none of it with the original."""

    def __getstate__(self) -> bytes:
        _Pickler(file := io.BytesIO()).dump(vars(self))
        return file.getvalue()

    def __setstate__(self, state: bytes) -> None:
        vars(self).update(pickle.loads(state))

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """As with any deep copy, classes and functions are kept as they are, so they need no global name."""
        kept: dict[int, Any] = {}

        class Keeping(_Pickler):
            def persistent_id(self, thing: Any) -> int | None:
                if isinstance(thing, type | types.FunctionType):
                    kept[id(thing)] = thing
                    return id(thing)
                return None

        class Restoring(pickle.Unpickler):
            def persistent_load(self, key: int) -> Any:
                return kept[key]

        Keeping(file := io.BytesIO()).dump(vars(self))
        copy = object.__new__(type(self))
        vars(copy).update(Restoring(io.BytesIO(file.getvalue())).load())
        return copy


class _Memory:
    """An array that others are views of. It is pickled once, and comes back aligned as it was."""

    def __init__(self, array: NDArray[Any]) -> None:
        self.array, self.address = array, array.ctypes.data

    def __reduce__(self) -> tuple[Any, ...]:
        # As plain bytes, since a copy by fields would skip the padding between them.
        content = self.array.ravel("K").view(np.ndarray).view(np.uint8).tobytes()
        return _restore_memory, (content, self.address % CACHE_LINE)


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._memories: dict[int, _Memory] = {}

    def reducer_override(self, thing: Any) -> Any:
        if not isinstance(thing, np.ndarray | np.void) or thing.dtype.hasobject:
            return NotImplemented
        whole = array = np.asarray(thing)
        behind: Any = array
        while isinstance(behind := behind.base, np.ndarray | np.void):
            whole = behind if isinstance(behind, np.ndarray) else whole
        if not (whole.flags.forc and array.size):
            return NotImplemented
        memory = self._memories.setdefault(id(whole), _Memory(whole))
        place = array.shape, array.dtype, memory, array.ctypes.data - memory.address, array.strides
        return _restore_view, (type(thing), thing.flags.writeable, *place)


def _restore_memory(content: bytes, misalignment: int) -> NDArray[np.uint8]:
    memory = aligned_bytes(misalignment + len(content))[misalignment:]
    memory[:] = np.frombuffer(content, np.uint8)
    return memory


def _restore_view(kind: type, writeable: bool, *place: Any) -> Any:
    array = np.ndarray(*place)
    array.flags.writeable = writeable
    return array.view(kind) if issubclass(kind, np.ndarray) else array[()]

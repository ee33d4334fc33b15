"""Named records: a class's annotations describe one row of a numpy array that kernels change in place."""

import functools
from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol, Self, TypeVar, cast, get_type_hints

import numpy as np
from numpy.typing import NDArray

CACHE_LINE = 64  # bytes. Vector loads that straddle two lines take twice as long

Row_co = TypeVar("Row_co", covariant=True)


class Rows(Protocol[Row_co]):
    """An array of records. Outside kernels, `rows.name` is a whole column."""

    def __getitem__(self, index: Any) -> Row_co: ...
    def __setitem__(self, index: Any, rows: Any) -> None: ...
    def __iter__(self) -> Iterator[Row_co]: ...
    def __len__(self) -> int: ...
    def __getattr__(self, column: str) -> Any: ...


class _Block(NamedTuple):
    dtype: type
    shape: tuple[int, ...]


def block(dtype: type, *shape: int) -> Any:
    """Declares a field that holds a small array of fixed shape."""
    return _Block(dtype, shape)


def aligned_bytes(count: int) -> NDArray[np.uint8]:
    """Zeros that start on a cache line."""
    memory = np.zeros(count + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + count]


class _One(np.void):  # type: ignore[misc]
    """Fields by name, as in `np.record`, which takes three times as long to read one."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except (ValueError, IndexError):
            raise AttributeError(f"The record has no field {name!r}.") from None

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


class Record:
    @classmethod
    def rows(cls, count: int, **columns: Any) -> Rows[Self]:
        layout = _layout(cast(Any, cls))
        rows = aligned_bytes(count * layout.itemsize).view(layout).view(np.recarray)
        for name, values in columns.items():
            rows[name] = values
        return cast(Rows[Self], rows)

    @classmethod
    def sized(cls, **blocks: Any) -> type[Self]:
        """The record, with these blocks for the fields that left their shape open. Shapes are compiled in."""
        return type(cls.__name__, (cls,), blocks)

    @classmethod
    def one(cls, **fields: Any) -> Self:
        return np.asarray(cls.rows(1, **fields)).view(np.dtype((_One, _layout(cast(Any, cls)))))[0]


@functools.lru_cache(maxsize=64)
def _layout(record: type) -> np.dtype:
    fields = [
        (name, tuple(getattr(record, name, (kind, ())))) for name, kind in get_type_hints(record).items()
    ]
    packed = np.dtype(fields, align=True)
    if packed.itemsize <= CACHE_LINE:
        return packed
    names, formats = [name for name, _ in fields], [kind for _, kind in fields]
    return np.dtype(
        {"names": names, "formats": formats, "itemsize": packed.itemsize + -packed.itemsize % CACHE_LINE},
        align=True,
    )

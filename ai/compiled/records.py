"""Named records: a class's annotations describe one row of a numpy array that kernels change in place."""

import functools
from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol, Self, TypeVar, cast, get_type_hints

import numpy as np

Row_co = TypeVar("Row_co", covariant=True)


class Rows(Protocol[Row_co]):
    """An array of records. Outside kernels, `rows.name` is a whole column."""

    def __getitem__(self, index: Any) -> Row_co: ...
    def __iter__(self) -> Iterator[Row_co]: ...
    def __len__(self) -> int: ...
    def __getattr__(self, column: str) -> Any: ...


class _Block(NamedTuple):
    dtype: type
    shape: tuple[int, ...]


def block(dtype: type, *shape: int) -> Any:
    """Declares a field that holds a small array of fixed shape."""
    return _Block(dtype, shape)


class Record:
    @classmethod
    def rows(cls, count: int, **columns: Any) -> Rows[Self]:
        rows = np.zeros(count, _layout(cls)).view(np.recarray)
        for name, values in columns.items():
            rows[name] = values
        return cast(Rows[Self], rows)

    @classmethod
    def one(cls, **fields: Any) -> Self:
        return cls.rows(1, **fields)[0]


@functools.cache
def _layout(record: type) -> np.dtype:
    fields = [
        (name, tuple(getattr(record, name, (kind, ())))) for name, kind in get_type_hints(record).items()
    ]
    return np.dtype(fields, align=True)

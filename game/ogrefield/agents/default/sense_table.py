"""Named senses, joined into one kernel that writes them side by side."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ogrefield_ai.compiled.kernels import kernel


class SenseTable(NamedTuple):
    names: tuple[str, ...]
    write: Callable[..., None]  # takes a row, its first column, and a tuple of the senses' arguments


def sense_table(senses: Mapping[str | tuple[str, ...], Callable[..., Any]]) -> SenseTable:
    """A kernel under one name returns a number. Under several, it returns a tuple of as many floats."""
    names: tuple[str, ...] = ()
    write = _write_nothing
    for name, sense in senses.items():
        write = (_then_one if isinstance(name, str) else _then_several)(write, len(names), sense)
        names += (name,) if isinstance(name, str) else name
    return SenseTable(names, write)


@kernel
def _write_nothing(row: Any, first: int, arguments: Any) -> None:
    pass


def _then_one(earlier: Any, column: int, sense: Any) -> Any:
    @kernel
    def write_one(row: Any, first: int, arguments: Any) -> None:
        earlier(row, first, arguments)
        row[first + column] = sense(*arguments)

    return write_one


def _then_several(earlier: Any, column: int, sense: Any) -> Any:
    @kernel
    def write_several(row: Any, first: int, arguments: Any) -> None:
        earlier(row, first, arguments)
        values = sense(*arguments)
        for index in range(len(values)):
            row[first + column + index] = values[index]

    return write_several

"""How a sweep's tables spell their labels and numbers."""

import re
from collections.abc import Iterable
from typing import Any

from ogrefield.errors import printable
from ogrefield.sweeps.plan import Cell
from ogrefield.sweeps.study import Study

NUMBER = re.compile(r"[-+]?[0-9.]+(e[-+]?[0-9]+)?")


def axes_of(studies: Iterable[Study]) -> list[str]:
    return list(dict.fromkeys(axis for study in dict.fromkeys(studies) for axis in study.choices))


def labels_of(cell: Cell, axes: list[str]) -> tuple[str, ...]:
    """The fields that begin each of the cell's rows."""
    return as_text(cell.study.name), *(as_text(cell.labels.get(axis, "")) for axis in axes)


def as_field(value: Any) -> Any:
    if isinstance(value, float):
        return f"{value:.10g}"
    return as_text(value) if isinstance(value, str) else value


def as_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running what looks like a formula."""
    looks_active = text.lstrip().startswith(("=", "+", "-", "@")) and not NUMBER.fullmatch(text)
    return printable(f"'{text}" if looks_active else text)

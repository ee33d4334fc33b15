"""A sweep's results as tidy CSV files. They hold no timings, so equal sweeps give equal bytes."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ogrefield.errors import printable
from ogrefield.files import write_atomically
from ogrefield.sweeps.journal import KEPT_RUNS
from ogrefield.sweeps.results import CellResult, StudyResult

Row = dict[str, Any]
Rows = Callable[[StudyResult, CellResult], Iterator[Row]]
NUMBER = re.compile(r"[-+]?[0-9.]+(e[-+]?[0-9]+)?")


def _runs(_: StudyResult, result: CellResult) -> Iterator[Row]:
    for trial, outcome in zip(result.cell.trials, result.outcomes, strict=True):
        folder = {"run": f"{KEPT_RUNS}/{trial.key}"} if outcome.kept and trial.level.learns else {}
        yield (
            {"seed": trial.seed, "status": outcome.status, "error": outcome.error} | folder | outcome.metrics
        )


def _curves(_: StudyResult, result: CellResult) -> Iterator[Row]:
    for trial, outcome in zip(result.cell.trials, result.outcomes, strict=True):
        for point in zip(*outcome.curve.values(), strict=True):
            yield {"seed": trial.seed} | dict(zip(outcome.curve, point, strict=True))


def _summary(study: StudyResult, result: CellResult) -> Iterator[Row]:
    for metric, figures in study.statistics(result):
        yield {"metric": metric} | figures


TABLES: dict[str, Rows] = {"results.csv": _runs, "curves.csv": _curves, "summary.csv": _summary}


def write_tables(folder: Path, studies: list[StudyResult]) -> None:
    for name, rows in TABLES.items():
        write_atomically(folder / name, _table(studies, rows))


def _table(studies: list[StudyResult], rows: Rows) -> str:
    axes = list(dict.fromkeys(axis for study in studies for axis in study.study.choices))
    cells = [(study, result) for study in studies for result in study.cells]
    columns = list(dict.fromkeys(column for cell in cells for row in rows(*cell) for column in row))
    headings = [f"{axis} (varied)" if axis in ("study", *columns) else axis for axis in axes]
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(map(_as_text, ["study", *headings, *columns]))
    for study, result in cells:
        labels = [_as_text(study.study.name), *(_as_text(result.cell.labels.get(axis, "")) for axis in axes)]
        table.writerows(
            [*labels, *(_field(row.get(column)) for column in columns)] for row in rows(study, result)
        )
    return text.getvalue()


def _field(value: Any) -> Any:
    if isinstance(value, float):
        return f"{value:.10g}"
    return _as_text(value) if isinstance(value, str) else value


def _as_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running what looks like a formula."""
    looks_active = text.lstrip().startswith(("=", "+", "-", "@")) and not NUMBER.fullmatch(text)
    return printable(f"'{text}" if looks_active else text)

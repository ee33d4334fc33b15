"""A sweep's results as tidy CSV files. They hold no timings, so equal sweeps give equal bytes."""

import csv
import io
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ogrefield.files import for_spreadsheets, write_unless_in_use
from ogrefield.sweeps.journal import KEPT_RUNS
from ogrefield.sweeps.results import CellResult, StudyResult
from ogrefield.sweeps.spreadsheet import as_field, as_text, axes_of, labels_of

Row = dict[str, Any]
Rows = Callable[[StudyResult, CellResult], Iterator[Row]]


def _runs(_: StudyResult, result: CellResult) -> Iterator[Row]:
    for trial, outcome in zip(result.cell.trials, result.outcomes, strict=True):
        folder = {"run": f"{KEPT_RUNS}/{trial.key}"} if outcome.kept and trial.level.learns else {}
        row = (
            {"seed": trial.seed, "status": outcome.status, "error": outcome.error} | folder | outcome.metrics
        )
        yield row | ({"processor": outcome.processor} if outcome.processor else {})


def _curves(_: StudyResult, result: CellResult) -> Iterator[Row]:
    for trial, outcome in zip(result.cell.trials, result.outcomes, strict=True):
        for point in zip(*outcome.curve.values(), strict=True):
            yield {"seed": trial.seed} | dict(zip(outcome.curve, point, strict=True))


def _summary(study: StudyResult, result: CellResult) -> Iterator[Row]:
    for metric, figures in study.statistics(result):
        yield {"metric": metric} | figures


TABLES: dict[str, Rows] = {"results.csv": _runs, "curves.csv": _curves, "summary.csv": _summary}


def write_tables(folder: Path, studies: list[StudyResult], replace: bool = True) -> None:
    for name, rows in TABLES.items():
        if replace or not (folder / name).exists():
            write_unless_in_use(folder / name, for_spreadsheets(_table(studies, rows)))


def _table(studies: list[StudyResult], rows: Rows) -> str:
    axes = axes_of(study.study for study in studies)
    cells = [(study, result) for study in studies for result in study.cells]
    columns = list(dict.fromkeys(column for cell in cells for row in rows(*cell) for column in row))
    columns.sort(key=lambda column: column == "processor")  # last
    headings = [f"{axis} (varied)" if axis in ("study", *columns) else axis for axis in axes]
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(map(as_text, ["study", *headings, *columns]))
    for study, result in cells:
        labels = labels_of(result.cell, axes)
        table.writerows(
            [*labels, *(as_field(row.get(column)) for column in columns)] for row in rows(study, result)
        )
    return text.getvalue()

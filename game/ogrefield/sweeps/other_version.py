"""Finding a sweep's runs in a journal that another version of Ogrefield wrote.

A run's key is a digest of its whole level, so it changes whenever levels gain a setting. Then summary.csv
is the link: it names each cell, and its means tell which of the journal's runs are that cell's.
"""

import csv
import dataclasses
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from ogrefield.sweeps.batch import Outcome
from ogrefield.sweeps.plan import Cell, Plan
from ogrefield.sweeps.spreadsheet import as_field, axes_of, labels_of
from ogrefield.sweeps.trial import Trial

SUMMARY = "summary.csv"
Means = frozenset[tuple[str, str]]  # each metric and its mean, as the table spells them


def finished_part(plan: Plan, outcomes: Mapping[str, Outcome]) -> Plan:
    """For a journal whose keys are the plan's own."""

    def finished(trials: list[Trial]) -> list[Trial]:
        return [trial for trial in trials if trial.key in outcomes]

    cells = [
        dataclasses.replace(
            cell,
            trials=finished(cell.trials),
            baselines={script: finished(trials) for script, trials in cell.baselines.items()},
        )
        for cell in plan.cells
    ]
    return dataclasses.replace(plan, cells=cells)


def with_recorded_keys(plan: Plan, outcomes: Mapping[str, Outcome], folder: Path) -> Plan | None:
    """The plan with the journal's keys. None unless the folder holds just its cells and seeds."""
    stems, axes = _stems_by_means(outcomes), axes_of(cell.study for cell in plan.cells)
    rows = _summary_rows(folder, 1 + len(axes))

    def recorded(cell: Cell, column: str, trials: list[Trial]) -> list[Trial]:
        means = frozenset((row["metric"], row[column]) for row in rows[labels_of(cell, axes)] if row[column])
        return [trial._replace(key=f"{stems[means]}-{trial.seed}") for trial in trials]

    def rekeyed(cell: Cell) -> Cell:
        played = {column for row in rows[labels_of(cell, axes)] for column in row if row[column]}
        scripts = {
            name: recorded(cell, name, each) for name, each in cell.baselines.items() if name in played
        }
        return dataclasses.replace(cell, trials=recorded(cell, "mean", cell.trials), baselines=scripts)

    try:
        found = dataclasses.replace(plan, cells=[rekeyed(cell) for cell in plan.cells])
    except KeyError:
        return None
    learned = {key for key, outcome in outcomes.items() if outcome.curve}
    return found if learned <= found.trials.keys() <= outcomes.keys() else None


def _stems_by_means(outcomes: Mapping[str, Outcome]) -> dict[Means, str]:
    """A key is a stem, which a cell's seeds share, and the seed."""
    by_stem: dict[str, list[Outcome]] = defaultdict(list)
    for key in sorted(outcomes, key=lambda key: (len(key), key)):  # by seed, as the means were added up
        by_stem[key.rpartition("-")[0]].append(outcomes[key])
    stems = {}
    for stem, runs in by_stem.items():
        metrics = [run.metrics for run in runs if run.status == "done"]
        means = {name: float(np.mean([each[name] for each in metrics])) for name in next(iter(metrics), {})}
        stems[frozenset((as_field(name), as_field(mean)) for name, mean in means.items())] = stem
    return stems


def _summary_rows(folder: Path, labels: int) -> dict[tuple[str, ...], list[dict[str, str]]]:
    """By the labels that begin them. Empty if there is no such table."""
    rows: dict[tuple[str, ...], list[dict[str, str]]] = defaultdict(list)
    try:
        with (folder / SUMMARY).open(encoding="utf-8-sig", newline="") as file:
            table = csv.reader(file)
            columns = next(table, [])[labels:]
            for row in table:
                rows[tuple(row[:labels])].append(dict(zip(columns, row[labels:], strict=True)))
    except (FileNotFoundError, ValueError, csv.Error):
        rows.clear()
    return rows

"""Outcomes gathered by cell: means over the seeds, their margins, and t-tests."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import ttest_ind_from_stats

from ogrefield.sweeps.batch import Outcome
from ogrefield.sweeps.plan import Cell, Plan
from ogrefield.sweeps.study import Study
from ogrefield.training.verdicts import margin

Samples = dict[str, NDArray[np.float64]]  # by metric, one row for each seed that finished
SHOWN_WITHOUT_A_CURVE = 2  # metrics


class TTest(NamedTuple):
    t: float
    p: float  # two-sided


def welch(first: NDArray[np.float64], second: NDArray[np.float64]) -> TTest | None:
    """Positive if the first mean is the larger. None for too few seeds, or no spread to measure by."""
    if min(len(first), len(second)) < 2 or not (first.std() or second.std()):
        return None
    moments = [moment for side in (first, second) for moment in (side.mean(), side.std(ddof=1), len(side))]
    return TTest(*map(float, ttest_ind_from_stats(*moments, equal_var=False)))


def _stacked(rows: Sequence[Mapping[str, Any]]) -> Samples:
    return {name: np.array([row[name] for row in rows]) for name in (rows[0] if rows else ())}


@dataclass(frozen=True, eq=False)
class CellResult:
    cell: Cell
    outcomes: list[Outcome]  # one for each of its trials
    baselines: dict[str, Samples]

    @cached_property
    def finished(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.status == "done"]

    @cached_property
    def metrics(self) -> Samples:
        return _stacked([outcome.metrics for outcome in self.finished])

    @cached_property
    def curves(self) -> Samples:
        return _stacked([outcome.curve for outcome in self.finished])

    def labels_without(self, axis: str) -> tuple[str, ...]:
        return tuple(label for name, label in self.cell.labels.items() if name != axis)

    def against(self, other: Samples, metric: str) -> TTest | None:
        if metric not in self.metrics or metric not in other:
            return None
        return welch(self.metrics[metric], other[metric])


@dataclass(frozen=True)
class StudyResult:
    study: Study
    cells: list[CellResult]

    @cached_property
    def main_metrics(self) -> list[str]:
        """Those that have curves."""
        curved = [name for cell in self.cells for name in cell.curves if name in cell.metrics]
        leading = [name for cell in self.cells for name in list(cell.metrics)[:SHOWN_WITHOUT_A_CURVE]]
        return list(dict.fromkeys(curved or leading))

    @cached_property
    def _controls(self) -> dict[tuple[str, ...], CellResult]:
        return {cell.labels_without(self.study.compared): cell for cell in reversed(self.cells)}

    def t_test(self, cell: CellResult, metric: str) -> TTest | None:
        """Against the cell that has the first choice of the compared axis, and is otherwise the same."""
        control = self._controls[cell.labels_without(self.study.compared)]
        return None if cell is control else cell.against(control.metrics, metric)

    def statistics(self, cell: CellResult) -> Iterator[tuple[str, dict[str, float | None]]]:
        for metric, samples in cell.metrics.items():
            test = self.t_test(cell, metric) if metric in self.main_metrics else None
            spread = margin(samples)
            figures = {
                "runs": len(samples),
                "mean": float(samples.mean()),
                "margin": spread if math.isfinite(spread) else None,
                "t": test.t if test else None,
                "p": test.p if test else None,
            }
            scripts = {name: each[metric] for name, each in cell.baselines.items() if metric in each}
            yield metric, figures | {name: float(values.mean()) for name, values in scripts.items()}


def gather(plan: Plan, outcomes: Mapping[str, Outcome]) -> list[StudyResult]:
    studies: dict[Study, list[CellResult]] = {}
    for cell in plan.cells:
        baselines = {
            script: _stacked([outcomes[t.key].metrics for t in trials if outcomes[t.key].status == "done"])
            for script, trials in cell.baselines.items()
        }
        result = CellResult(cell, [outcomes[trial.key] for trial in cell.trials], baselines)
        studies.setdefault(cell.study, []).append(result)
    return [StudyResult(study, cells) for study, cells in studies.items()]

"""A study's learning curves: a panel for each cell but for one axis, whose choices are its lines."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ogrefield.sweeps.results import CellResult, StudyResult
from ogrefield.training.report.plots import COLOURS, add_legend, draw_band, draw_baselines, label, panels

if TYPE_CHECKING:  # the report package must be the first to import matplotlib
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_PANELS = 20
MOST_LINES = len(COLOURS)
PANELS_IN_A_ROW = 5
ACROSS, WIDEST = 9.6, 4.6  # inches: of all the panels in a row, and of one

Panel = list[CellResult]


def panels_of(result: StudyResult) -> list[Panel]:
    """The axes that come first change fastest, so the first panels have the later axes' first choices."""
    study = result.study
    grouped: dict[tuple[str, ...], Panel] = {}
    for cell in result.cells:
        if cell.curves:
            grouped.setdefault(cell.labels_without(study.lines), []).append(cell)
    others = [choices for axis, choices in study.choices.items() if axis != study.lines]
    ranks = [{choice: rank for rank, choice in enumerate(choices)} for choices in others]
    order = sorted(
        grouped, key=lambda key: [each[choice] for each, choice in zip(ranks, key, strict=True)][::-1]
    )
    return [grouped[key] for key in order]


def figures(result: StudyResult, shown: Sequence[Panel]) -> Iterator[Figure]:
    for first in range(0, len(shown), PANELS_IN_A_ROW):
        yield _figure(result, shown[first : first + PANELS_IN_A_ROW])


def _figure(result: StudyResult, row: Sequence[Panel]) -> Figure:
    study, metrics = result.study, result.main_metrics
    figure, grid = panels(len(metrics), len(row), min(ACROSS / len(row), WIDEST))
    colours = dict(zip(study.choices[study.lines], COLOURS, strict=False))
    lines: dict[str, Artist] = {}
    scripts: dict[str, Artist] = {}
    for column, panel in zip(grid.T, row, strict=True):
        cells = {cell.cell.labels[study.lines]: cell for cell in panel}
        for axes, metric in zip(column, metrics, strict=True):
            drawn = {name: cells[name] for name in colours if name in cells and metric in cells[name].curves}
            for name, cell in drawn.items():
                episodes = cell.curves["episode"][0]
                lines[name] = draw_band(axes, episodes, cell.curves[metric], colours[name])
            scripts |= _draw_scripts(axes, metric, {colours[name]: cell for name, cell in drawn.items()})
            if all((cell.curves[metric] >= 0).all() for cell in drawn.values()):
                axes.set_ylim(bottom=0)
        level, *choices = panel[0].labels_without(study.lines) or ("",)
        column[0].set_title("\n".join(filter(None, (label(level), label(", ".join(choices))))))
        column[-1].set_xlabel("episodes of training")
    for axes, metric in zip(grid[:, 0], metrics, strict=True):
        axes.set_ylabel(metric)
    if lines:
        add_legend(figure, {name: lines[name] for name in colours if name in lines} | scripts)
    return figure


def _draw_scripts(axes: Axes, metric: str, cells: dict[str, CellResult]) -> dict[str, Artist]:
    """In grey where the lines share their baselines, and otherwise in each line's colour."""
    heights = {
        colour: {name: float(each[metric].mean()) for name, each in cell.baselines.items() if metric in each}
        for colour, cell in cells.items()
    }
    if len({tuple(each.values()) for each in heights.values()}) == 1:
        return draw_baselines(axes, next(iter(heights.values())))
    legend: dict[str, Artist] = {}
    for colour, each in heights.items():
        legend = draw_baselines(axes, each, colour) | legend
    return legend

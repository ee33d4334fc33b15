"""The report of a classic's run: its learning curves and its settings."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from numpy.typing import NDArray

from ogrefield.classics.brain import Brain
from ogrefield.files import write_unless_in_use
from ogrefield.level import dump_level
from ogrefield.training.report.page import folded, note, page, picture, table, tag
from ogrefield.training.report.plots import add_legend, as_png, panels, plot_style

ACROSS = 9.2  # inches, of all the panels

Curve = Mapping[str, NDArray[Any]]


def write_classic_report(folder: Path, brain: Brain[Any], curve: Curve, measures: Sequence[str]) -> None:
    level = brain.level
    with plot_style():
        png = as_png(_figure(curve, measures))
    write_unless_in_use(folder / "curves.png", png)
    last = (
        [name, f"{column[-1]:,.10g}" if name == "episode" else f"{column[-1]:.4g}"]
        for name, column in curve.items()
    )
    whole = page(
        level.title,
        tag("p", f"{level.summary}. Trained for {brain.episodes:,} episodes, with seed {brain.seed}."),
        tag("h2", "Learning curves"),
        note("Each point is a test with no exploring. metrics.csv has the figures."),
        picture(png, f"Along the training: {', '.join(measures)}"),
        tag("h2", "The last test"),
        table(["measure", "value"], last),
        tag("h2", "Settings"),
        folded("level", tag("pre", dump_level(level))),
    )
    write_unless_in_use(folder / "report.html", whole)


def _figure(curve: Curve, measures: Sequence[str]) -> Figure:
    figure, grid = panels(1, len(measures), ACROSS / len(measures))
    legend = {}
    for axes, measure in zip(grid[0], measures, strict=True):
        for name in (name for name in curve if name.startswith(measure)):
            line = axes.plot(curve["episode"], curve[name], ".-")[0]
            if name != measure:
                legend[name.removeprefix(f"{measure} of ")] = line
        axes.set(title=measure, xlabel="episodes of training")
    if legend:
        add_legend(figure, legend)
    return figure

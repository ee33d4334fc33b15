"""The look that all plots share."""

import io
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from numpy.typing import NDArray
from PIL import Image

from ogrefield.errors import printable
from ogrefield.level.problems import shorten

# Okabe and Ito's palette, then Paul Tol's: both can be told apart by colour-blind readers.
COLOURS = (
    *("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"),
    *("#332288", "#999933", "#882255", "#44aa99", "#663300", "#aa4499"),
)
GREY = "#5c626b"
LABEL_LENGTH = 40
# In inches. Fixed margins take half the time of matplotlib's own layout.
PANEL_HEIGHT = 1.9
LEFT, RIGHT, BOTTOM, TOP, BETWEEN = 0.65, 0.15, 0.5, 0.45, 0.5
LEGEND_ROW, LEGEND_CHARACTER, LEGEND_SYMBOL = 0.2, 0.075, 0.6

STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # a name may hold dollar signs
    "text.usetex": False,
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titley": 1.0,
    "axes.prop_cycle": cycler(color=COLOURS),
    "legend.frameon": False,
    "lines.linewidth": 1.5,
}


@contextmanager
def plot_style() -> Iterator[None]:
    """Whatever style the user has chosen for plots of their own."""
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def label(text: str) -> str:
    return printable(shorten(text, LABEL_LENGTH))


def panels(rows: int, columns: int, width: float) -> tuple[Figure, NDArray[Any]]:
    """A grid of axes, each `width` inches across."""
    across = LEFT + columns * (width + BETWEEN) - BETWEEN + RIGHT
    down = BOTTOM + rows * (PANEL_HEIGHT + BETWEEN) - BETWEEN + TOP
    figure = Figure(figsize=(across, down), dpi=100)
    spacing = {"wspace": BETWEEN / width, "hspace": BETWEEN / PANEL_HEIGHT}
    edges = {
        "left": LEFT / across,
        "right": 1 - RIGHT / across,
        "bottom": BOTTOM / down,
        "top": 1 - TOP / down,
    }
    grid = figure.subplots(rows, columns, squeeze=False, gridspec_kw=spacing | edges)
    for axes in grid.flat:
        axes.locator_params(nbins=5)
    return figure, grid


def add_legend(figure: Figure, entries: Mapping[str, Artist]) -> None:
    """Above the panels, in room that is added for it."""
    labels = [label(text) for text in entries]
    across, down = figure.get_size_inches()
    columns = max(int(across / (LEGEND_SYMBOL + LEGEND_CHARACTER * max(map(len, labels)))), 1)
    taller = down + LEGEND_ROW * -(-len(labels) // columns)
    figure.set_size_inches(across, taller)
    grid = figure.axes[0].get_gridspec()
    grid.update(bottom=BOTTOM / taller, top=(down - TOP) / taller)  # type: ignore[union-attr]
    for axes in figure.axes:
        axes.set_subplotspec(axes.get_subplotspec())  # type: ignore[arg-type]
    figure.legend(list(entries.values()), labels, loc="upper center", ncols=columns, borderaxespad=0.1)


def draw_band(axes: Axes, episodes: NDArray[Any], runs: NDArray[np.float64], colour: str) -> Artist:
    """The mean of several runs' curves, with a standard error on each side."""
    mean = runs.mean(axis=0)
    if len(runs) > 1:
        spread = runs.std(axis=0, ddof=1) / np.sqrt(len(runs))
        axes.fill_between(episodes, mean - spread, mean + spread, color=colour, alpha=0.15, linewidth=0)
    return axes.plot(episodes, mean, color=colour, marker="o" if len(mean) == 1 else "")[0]


def draw_baselines(axes: Axes, heights: Mapping[str, float], colour: str = GREY) -> dict[str, Artist]:
    return {
        f"script: {script}": axes.axhline(height, color=colour, linestyle=dashes, linewidth=1)
        for (script, height), dashes in zip(heights.items(), (":", "--", "-."), strict=False)
    }


def as_png(figure: Figure) -> bytes:
    """With a palette, which makes it a third of the size."""
    canvas, file = FigureCanvasAgg(figure), io.BytesIO()
    canvas.draw()
    image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    image.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(file, "png")
    return file.getvalue()

"""A small line chart."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import RIGHT, Canvas
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.theme import Colour

ROUND_TOPS = (1, 2, 4, 6, 8, 10)  # times a power of ten; each has a whole half


def draw_chart(
    canvas: Canvas,
    area: Rect,
    along: NDArray[np.floating],
    values: NDArray[Any],
    colours: Sequence[Colour],
    least_top: float = 4,
) -> tuple[Rect, float, float]:
    """`along` runs from 0 to 1, and `values` is [point, line]. Returns the plot, its foot and its top."""
    top = round_top(float(values.max(initial=least_top)))
    foot = -round_top(max(-lowest, 1)) if (lowest := float(values.min(initial=0))) < 0 else 0
    gutter = max(canvas.measure(f"{end:,.0f}", theme.TINY) for end in (top, foot)) + 8
    plot = Rect(area.x + gutter, area.y + 5, area.width - gutter - 4, area.height - 10)
    scale = plot.height / (top - foot)
    for mark in (0, foot or top / 2, top):
        y = round(plot.bottom - (mark - foot) * scale)
        canvas.box(Rect(plot.x, y, plot.width, 1), theme.WELL if mark else theme.HOVER)
        canvas.text(f"{mark:,.0f}", (plot.x - 6, y), theme.TINY, theme.MUTED, RIGHT)
    if not len(along):
        return plot, foot, top
    points = np.empty((len(along), 2))
    points[:, 0] = plot.x + along * plot.width
    for line, colour in enumerate(colours):
        # Lines lie a hair apart, so that level scores don't hide one another.
        apart = (line - (len(colours) - 1) / 2) * 1.6
        points[:, 1] = plot.bottom - (values[:, line] - foot) * scale + apart
        canvas.polyline(points, colour)
        canvas.dot((points[-1, 0], points[-1, 1]), 3.2, colour)
    return plot, foot, top


def round_top(largest: float) -> float:
    power = 10 ** math.floor(math.log10(largest))
    return next(top * power for top in ROUND_TOPS if top * power >= largest)

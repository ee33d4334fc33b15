"""A relation over time: a band for what it asked of one member, and lines for what happened."""

import numpy as np

from ogrefield.level import Level
from ogrefield.training.targets import Floats, Target
from ogrefield.view.editor.tile_looks import colour_of_side
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE, RIGHT
from ogrefield.view.widgets.chart import draw_chart
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui
from ogrefield_ai.groups.arithmetic import Name

HEIGHT = 150
LEGEND, AXIS = 20, 14  # heights
MOST_LINES = 4
BAND = theme.faded(theme.GOLD, 0.3)
STRIPS = 120


def draw_target(ui: Ui, area: Rect, level: Level, target: Target, now: float | None = None) -> None:
    """`now` is the progress to mark, while that episode is on show."""
    names = list(target.lines)[:MOST_LINES]
    colours = [
        theme.vivid(colour_of_side(level, name if isinstance(name, str) else name[0])) for name in names
    ]
    values, asked = np.column_stack([target.lines[name] for name in names]), target.asked
    chart = area.below(LEGEND)._replace(height=area.height - LEGEND - AXIS)
    highest = asked[np.isfinite(asked)].max(initial=4)
    plot, foot, top = draw_chart(ui, chart, target.along, values, colours, float(highest))
    _draw_band(ui, plot, target.along, (np.clip(asked, foot, top) - foot) / (top - foot))
    if now is not None:
        ui.box(Rect(plot.x + now * plot.width, plot.y, 1.5, plot.height), theme.WHITE)
    ui.text("start", (plot.x, area.bottom - 5), theme.TINY, theme.MUTED)
    ui.text("half time", (plot.centre[0], area.bottom - 5), theme.TINY, theme.MUTED, CENTRE)
    ui.text(
        f"end of test episode {target.episode + 1}",
        (plot.right, area.bottom - 5),
        theme.TINY,
        theme.MUTED,
        RIGHT,
    )

    keys = [(f"asked of {_spelt(names[0])}", theme.GOLD)] * bool(np.isfinite(asked).any())
    x = area.x
    for words, colour in [*keys, *zip(map(_spelt, names), colours, strict=True)]:
        room = min(ui.measure(words, theme.SMALL), area.right - x - 14)
        if room > 20 or room == ui.measure(words, theme.SMALL):
            ui.dot((x + 5, area.y + 8), 4.5, colour)
            ui.text(words, (x + 14, area.y + 8), theme.SMALL, room=room)
        x += room + 28


def _draw_band(ui: Ui, plot: Rect, along: Floats, heights: Floats) -> None:
    """In strips of whole pixels, which leave no seams. `heights` are shares of the plot's."""
    edges = np.round(np.linspace(plot.x, plot.right, STRIPS + 1) * ui.scale) / ui.scale
    middles = (np.arange(STRIPS) + 0.5) / STRIPS
    lows, highs = (plot.bottom - np.interp(middles, along, end) * plot.height for end in heights.T)
    for left, right, low, high in np.column_stack([edges[:-1], edges[1:], lows, highs]).tolist():
        if high <= low:  # and so neither is NaN
            ui.box(Rect(left, high - 1, right - left, low - high + 2), BAND)


def _spelt(name: Name) -> str:
    return name if isinstance(name, str) else ".".join(name)

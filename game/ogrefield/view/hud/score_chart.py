"""How each side's score has gone in this episode."""

import numpy as np

from ogrefield.view.sides import Sides
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.chart import draw_chart
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui


def draw_score_chart(ui: Ui, area: Rect, sides: Sides, until: float = 1.0) -> None:
    """`until` is the episode's progress, for a replay whose whole history is known."""
    count = int(np.searchsorted(sides.along, until, "right")) if until < sides.along[-1] else len(sides.along)

    def draw() -> None:
        shown = sides.shown()
        colours = [theme.vivid(sides.all[index].rgb) for index in shown]
        scores = np.array([sample[shown] for sample in sides.history[:count]])
        draw_chart(ui, area, np.array(sides.along[:count]), scores, colours)

    ui.memo("scores", (sides.revision, area, count), draw)

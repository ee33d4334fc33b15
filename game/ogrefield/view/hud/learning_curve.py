"""The learning curve, drawn as it is learned."""

import numpy as np

from ogrefield.level.checking.outline import counted
from ogrefield.training.brain import Brain
from ogrefield.view.sides import widest_contest
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE, RIGHT
from ogrefield.view.widgets.chart import draw_chart
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui


def draw_learning_curve(ui: Ui, rect: Rect, brain: Brain) -> None:
    inside = ui.panel(rect, "Learning")
    ui.text(counted(brain.episodes, "episode"), (inside.right, rect.y + 18), theme.SMALL, theme.MUTED, RIGHT)
    ui.memo(
        "learning", (rect, id(brain.level), id(brain.curve), brain.episodes), lambda: _draw(ui, inside, brain)
    )


def _draw(ui: Ui, area: Rect, brain: Brain) -> None:
    level, curve = brain.level, brain.curve
    lines = {"pickups": (curve.pickups, theme.GOOD)}
    if contest := widest_contest(level):
        lines["gap"] = (curve.gaps[:, list(level.groups).index(contest)], theme.GOLD)
    # Most is learned early, so the start is stretched.
    along = np.sqrt(np.minimum(curve.episodes / max(brain.planned, brain.episodes, 1), 1))
    for (name, (column, colour)), half in zip(lines.items(), area.columns(len(lines), 12), strict=True):
        draw_chart(ui, half._replace(height=half.height - 16), along, column[:, None], [colour], least_top=2)
        ui.text(
            f"{name} {column[-1]:,.1f}", (half.centre[0] + 6, half.bottom - 4), theme.SMALL, colour, CENTRE
        )

"""The learning curve, drawn as it is learned."""

import numpy as np

from game.minds.build import planned_episodes
from game.training.brain import Brain
from game.view.sides import widest_contest
from game.view.widgets import theme
from game.view.widgets.canvas import RIGHT
from game.view.widgets.chart import draw_chart
from game.view.widgets.rect import Rect
from game.view.widgets.ui import Ui


def draw_learning_curve(ui: Ui, rect: Rect, brain: Brain) -> None:
    inside = ui.panel(rect, "Learning")
    ui.text(f"{brain.episodes:,} episodes", (inside.right, rect.y + 18), theme.SMALL, theme.MUTED, RIGHT)
    ui.memo(
        "learning", (rect, id(brain.level), id(brain.curve), brain.episodes), lambda: _draw(ui, inside, brain)
    )


def _draw(ui: Ui, area: Rect, brain: Brain) -> None:
    level, curve = brain.level, brain.curve
    lines = {"pickups": (curve.pickups, theme.GOOD)}
    if contest := widest_contest(level):
        lines["gap"] = (curve.gaps[:, list(level.groups).index(contest)], theme.GOLD)
    # Most is learned early, so the start is stretched.
    along = np.sqrt(np.minimum(curve.episodes / max(planned_episodes(level), brain.episodes, 1), 1))
    values, colours = zip(*lines.values(), strict=True)
    draw_chart(ui, area._replace(height=area.height - 16), along, np.column_stack(values), colours)
    x, y = area.x + 4, area.bottom - 4
    for name, (column, colour) in lines.items():
        text = f"{name} {column[-1]:,.1f}"
        ui.dot((x, y), 3.5, colour)
        ui.text(text, (x + 9, y), theme.SMALL, colour)
        x += ui.measure(text, theme.SMALL) + 26

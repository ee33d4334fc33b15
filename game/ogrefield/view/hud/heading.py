"""The level's title and a line on the match, at the top left."""

from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

HEIGHT = 60


def draw_heading(ui: Ui, width: float, title: str, status: str) -> Rect:
    rect = Rect(theme.MARGIN, theme.MARGIN, width, HEIGHT)
    inside = ui.panel(rect)
    font = theme.HEADING if ui.measure(title, theme.HEADING) <= inside.width else theme.LABEL
    ui.text(title, (inside.x, inside.y + 8), font, room=inside.width)
    ui.text(status, (inside.x, inside.y + 30), theme.SMALL, theme.MUTED, room=inside.width)
    return rect

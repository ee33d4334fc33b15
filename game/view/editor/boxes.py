"""How the diagram's boxes, links and badges look."""

from typing import Literal

import numpy as np

from game.level import Level
from game.level.group import TEAMS
from game.view.editor.viewport import BOX
from game.view.hud.captions import caption
from game.view.widgets import theme
from game.view.widgets.canvas import CENTRE, RIGHT
from game.view.widgets.rect import Point, Rect
from game.view.widgets.theme import Colour, Font
from game.view.widgets.ui import Ui

TEAM_FILL = (0.2, 0.25, 0.34, 1.0)
RELATION_FILL = (0.3, 0.25, 0.5, 1.0)
LINK = (0.55, 0.61, 0.7, 1.0)
SMALLEST_NAME, SMALLEST_CAPTION = 0.2, 0.6  # zooms

Badge = Literal["holds", "fails", "warning", "error"]
BADGES: dict[Badge, tuple[Colour, list[list[Point]]]] = {
    "holds": (theme.GOOD, [[(-4, 0), (-1, 3), (4, -3)]]),
    "fails": (theme.BAD, [[(-3, -3), (3, 3)], [(-3, 3), (3, -3)]]),
    "warning": (theme.GOLD, [[(0, -4), (0, 0.5)], [(0, 4), (0, 4.2)]]),
    "error": (theme.BAD, [[(0, -4), (0, 0.5)], [(0, 4), (0, 4.2)]]),
}

_ALONG = np.linspace(0, 1, 13)
_EASED = _ALONG**2 * (3 - 2 * _ALONG)


def fill_of(level: Level, name: str) -> Colour:
    if name in level.ogres:
        return (*level.ogres[name].rgb, 1.0)
    return TEAM_FILL if level.groups[name].combine in (*TEAMS, "none") else RELATION_FILL


def draw_box(ui: Ui, box: Rect, level: Level, name: str) -> None:
    zoom, fill = box.height / BOX[1], fill_of(level, name)
    ink, x = theme.ink_on(fill), box.x + 10 * zoom
    ui.box(box, fill, 9 * zoom)
    if zoom >= SMALLEST_CAPTION:
        ui.text(name, (x, box.y + 15 * zoom), Font(15 * zoom, True), ink, room=box.width - 44 * zoom)
        font, room = Font(12 * zoom), box.width - 16 * zoom
        ui.text(caption(level, name), (x, box.y + 33 * zoom), font, theme.faded(ink, 0.85), room=room)
    elif zoom >= SMALLEST_NAME:
        ui.text(name, box.centre, Font(min(box.height, 13)), ink, CENTRE, box.width - 6)


def draw_total(ui: Ui, box: Rect, level: Level, name: str, total: int) -> None:
    zoom = box.height / BOX[1]
    if zoom >= SMALLEST_CAPTION:
        at, ink = (box.right - 11 * zoom, box.y + 15 * zoom), theme.ink_on(fill_of(level, name))
        ui.text(str(total), at, Font(15 * zoom, True), ink, RIGHT)


def draw_ring(ui: Ui, box: Rect, colour: Colour) -> None:
    ui.box(box.inset(-3), colour, 3 + 9 * box.height / BOX[1], outline=2)


def draw_badge(ui: Ui, centre: Point, badge: Badge, zoom: float = 1.0) -> None:
    colour, strokes = BADGES[badge]
    ui.dot(centre, 9 * zoom, colour)
    for stroke in strokes:
        ui.polyline(np.array(stroke) * zoom + centre, theme.INK, 2.2 * zoom)


def draw_link(ui: Ui, group: Rect, member: Rect, upright: bool, affiliation: float, lit: bool) -> None:
    """The more a member cares, the thicker its link."""
    zoom = group.height / BOX[1]
    if upright:
        start, end, shares = (group.centre[0], group.bottom), (member.centre[0], member.y), (_EASED, _ALONG)
    else:
        start, end, shares = (group.right, group.centre[1]), (member.x, member.centre[1]), (_ALONG, _EASED)
    points = start + np.subtract(end, start) * np.column_stack(shares)
    is_straight = start[0] == end[0] or start[1] == end[1]
    ui.polyline(
        points[[0, -1]] if is_straight else points,
        theme.GOLD if lit else LINK,
        max((1 + min(affiliation, 4)) * zoom, 1),
    )
    if affiliation != 1 and zoom >= SMALLEST_CAPTION:
        text, middle = f"×{affiliation:g}", tuple(points[len(points) // 2].tolist())
        ui.box(Rect.around(middle, ui.measure(text, theme.TINY) + 10, 16), theme.INK, 8)
        ui.text(text, middle, theme.TINY, theme.GOLD, CENTRE)

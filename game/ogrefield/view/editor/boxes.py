"""How the diagram's boxes, links and badges look."""

from typing import Literal

import numpy as np

from ogrefield.level import Level
from ogrefield.view.captions import caption, widest_label
from ogrefield.view.editor.viewport import BOX, Viewport
from ogrefield.view.hud.hierarchy import LINK, draw_affiliation
from ogrefield.view.numbers import score_text
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE, RIGHT
from ogrefield.view.widgets.rect import Point, Rect
from ogrefield.view.widgets.theme import Colour, Font
from ogrefield.view.widgets.ui import Ui

TEAM_FILL = (0.2, 0.25, 0.34, 1.0)
RELATION_FILL = (0.3, 0.25, 0.5, 1.0)
SMALLEST_NAME, SMALLEST_CAPTION = 0.2, 0.6  # zooms
BESIDE_NAME, BESIDE_CAPTION = 44, 16  # units of a box's width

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
    return RELATION_FILL if level.groups[name].combining.is_relation else TEAM_FILL


def widest_box(ui: Ui, level: Level) -> float:
    return widest_label(
        level,
        lambda name: ui.measure(name, Font(15, True)) + BESIDE_NAME,
        lambda words: ui.measure(words, Font(12)) + BESIDE_CAPTION,
    )


def draw_box(ui: Ui, box: Rect, level: Level, name: str) -> None:
    zoom, fill = box.height / BOX[1], fill_of(level, name)
    ink, x = theme.ink_on(fill), box.x + 10 * zoom
    ui.tile(box, fill, 9 * zoom)
    if zoom >= SMALLEST_CAPTION:
        ui.text(name, (x, box.y + 15 * zoom), Font(15 * zoom, True), ink, room=box.width - BESIDE_NAME * zoom)
        font, room = Font(12 * zoom), box.width - BESIDE_CAPTION * zoom
        ui.text(caption(level, name), (x, box.y + 33 * zoom), font, theme.faded(ink, 0.85), room=room)
    elif zoom >= SMALLEST_NAME:
        ui.text(name, box.centre, Font(min(box.height, 13)), ink, CENTRE, box.width - 6)


def draw_total(ui: Ui, box: Rect, level: Level, name: str, total: float | None) -> None:
    zoom = box.height / BOX[1]
    if total is not None:
        at, ink = (box.right - 11 * zoom, box.y + 15 * zoom), theme.ink_on(fill_of(level, name))
        ui.text(score_text(total), at, Font(15 * zoom, True), ink, RIGHT)


def draw_ring(ui: Ui, box: Rect, colour: Colour) -> None:
    ui.box(box.inset(-3), colour, 3 + 9 * box.height / BOX[1], outline=2)


def draw_badge(ui: Ui, centre: Point, badge: Badge, zoom: float = 1.0) -> None:
    colour, strokes = BADGES[badge]
    ui.dot(centre, 9 * zoom, colour)
    for stroke in strokes:
        ui.polyline(np.array(stroke) * zoom + centre, theme.INK, 2.2 * zoom)


def draw_links(ui: Ui, view: Viewport, selected: str | None) -> None:
    """The more a member cares, the thicker its link."""
    links, zoom = view.links, view.zoom
    if not links:
        return
    starts, ends = view.ends_of_links()
    shares = np.column_stack((_EASED, _ALONG) if view.upright else (_ALONG, _EASED))
    points = starts[:, None] + (ends - starts)[:, None] * shares
    colours = np.array([theme.GOLD if selected in (link.group, link.member) else LINK for link in links])
    widths = np.maximum((1 + np.minimum([link.affiliation for link in links], 4)) * zoom, 1)
    each = len(shares) - 1
    firsts, seconds = points[:, :-1].reshape(-1, 2), points[:, 1:].reshape(-1, 2)
    ui.segments(firsts, seconds, colours.repeat(each, 0), widths.repeat(each))
    for link, (x, y) in zip(links, points[:, each // 2].tolist(), strict=True):
        if link.affiliation != 1 and zoom >= SMALLEST_CAPTION:
            draw_affiliation(ui, link.affiliation, (x, y))

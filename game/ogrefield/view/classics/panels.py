"""The panels that both classics show."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ogrefield.classics.brain import Brain
from ogrefield.level.sections.crossing import CrossingLevel
from ogrefield.view.hud.pace import draw_pause, draw_speed
from ogrefield.view.playback import Playback
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE, RIGHT
from ogrefield.view.widgets.chart import draw_chart
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

WIDTH = 264
CARD_HEIGHT = 58
BAR_HEIGHT = 46


class Card(NamedTuple):
    name: str
    colour: tuple[float, float, float]
    remark: str
    score: str


def draw_cards(ui: Ui, cards: Sequence[Card]) -> Rect:
    """The two sides' scores, at the top right."""
    rect = Rect(ui.window.right - theme.MARGIN - WIDTH, theme.MARGIN, WIDTH, 2 * CARD_HEIGHT + 18)
    ui.panel(rect)
    for index, card in enumerate(cards):
        box = Rect(rect.x + 6, rect.y + 6 + index * (CARD_HEIGHT + 6), WIDTH - 12, CARD_HEIGHT)
        ink, room = theme.ink_on((*card.colour, 1)), box.width - 30 - ui.measure(card.score, theme.SCORE)
        ui.box(box, (*card.colour, 1), 9)
        ui.text(card.name, (box.x + 12, box.y + 19), theme.HEADING, ink, room=room)
        ui.text(card.remark, (box.x + 12, box.y + 42), theme.SMALL, ink, room=room)
        ui.text(card.score, (box.right - 12, box.centre[1]), theme.SCORE, ink, RIGHT)
    return rect


def draw_curve(ui: Ui, above: Rect, brain: Brain[Any]) -> None:
    level, curve = brain.level, brain.curve
    if isinstance(level, CrossingLevel):
        caption, shares, colours = "Arrivals, %", curve["arrivals"], [theme.vivid(o.rgb) for o in level.pair]
    else:
        caption, shares, colours = "Wins over a novice, %", curve["wins"][:, None], [theme.GOOD]
    inside = ui.panel(Rect(above.x, above.bottom + theme.GAP, WIDTH, 140), caption)
    # Most is learned early, so the start is stretched.
    along = np.sqrt(curve["episodes"] / max(level.learning.episodes, brain.episodes, 1))
    draw_chart(ui, inside, along, 100 * shares, colours, least_top=100)


def draw_toolbar(ui: Ui, playback: Playback, learns: bool) -> str | None:
    """At the bottom left. Returns "Learn" or "Menu" when that is pressed."""
    bar = Rect(theme.MARGIN, ui.window.bottom - theme.MARGIN - BAR_HEIGHT, WIDTH, BAR_HEIGHT)
    pause, slower, speed, faster, learn, menu = ui.panel(bar).inset(-6).columns(6, 3)
    draw_pause(ui, pause, playback)
    draw_speed(ui, slower, speed, faster, playback)
    hint = "Start untrained, and learn on screen (L)"
    if ui.button(learn, "Learn", hint=hint, enabled=learns, font=theme.TINY):
        return "Learn"
    return "Menu" if ui.button(menu, icon="menu", hint="Menu (Esc)") else None


def draw_prompt(ui: Ui, text: str, colour: theme.Colour = theme.WHITE) -> None:
    """A line at the foot of the window, between the toolbar and its twin on the right."""
    room = ui.window.width - 2 * (WIDTH + 2 * theme.MARGIN)
    middle = (ui.window.width / 2, ui.window.bottom - theme.MARGIN - 17)
    ui.panel(Rect.around(middle, min(ui.measure(text, theme.BODY) + 36, room), 34))
    ui.text(text, middle, theme.BODY, colour, CENTRE, room - 24)

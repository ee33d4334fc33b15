"""The sides' scores and the clock, at the top of the window."""

import math

import numpy as np

from ogrefield.view.arena import Arena
from ogrefield.view.numbers import score_text
from ogrefield.view.sides import Sides
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

HEIGHT = 54
CLOCK_WIDTH = 92
SIDE_WIDTH = 116  # or wider, for a long name
BESIDE = 390  # units on either hand, that belong to the clock and to other panels
LAST_SECONDS = 10  # in which the clock turns gold


def draw_scoreboard(ui: Ui, arena: Arena) -> None:
    sides, seconds = arena.sides, math.ceil(arena.seconds_left - 1e-6)
    shown = sides.shown()
    mine = sides.side_of(arena.feed.player)
    longest = max(ui.measure(_name(sides, index, index == mine), theme.SMALL) for index in shown)
    width = min(max(SIDE_WIDTH, math.ceil(longest) + 16), (ui.window.width - 2 * BESIDE) // len(shown))
    before_clock = (len(shown) + 1) // 2
    whole = len(shown) * (width + 4) + CLOCK_WIDTH + 8
    rect = Rect(round((ui.window.width - whole) / 2), theme.MARGIN, whole, HEIGHT + 12)
    ui.panel(rect)
    for place, index in enumerate(shown):
        x = rect.x + 6 + place * (width + 4) + (CLOCK_WIDTH if place >= before_clock else 0)
        _draw_side(ui, Rect(x, rect.y + 6, width, HEIGHT), sides, index, index == mine)
    middle = rect.x + 4 + before_clock * (width + 4) + CLOCK_WIDTH / 2
    colour = theme.GOLD if seconds <= LAST_SECONDS else theme.WHITE
    ui.text(clock_text(seconds), (middle, rect.y + 28), theme.HEADING, colour, CENTRE)
    ui.bar(Rect(middle - 32, rect.y + 46, 64, 4), 1 - arena.snapshot.progress, colour)
    if arena.level.conductor:
        badge = Rect.around((middle, rect.bottom), 100, 20)
        ui.box(badge, theme.GOLD, 10)
        ui.text("♪ Conductor", badge.centre, theme.SMALL, theme.INK, CENTRE)
        if ui.hovers(badge):
            ui.hint("A learner picks where each new pickup appears", badge)


def _name(sides: Sides, index: int, mine: bool) -> str:
    name = sides.all[index].name
    return f"you: {name}" if mine and name.lower() != "you" else name


def _draw_side(ui: Ui, rect: Rect, sides: Sides, index: int, mine: bool) -> None:
    side, middle = sides.all[index], rect.centre[0]
    ink = theme.ink_on(side.colour)
    ui.tile(rect, side.colour, 8)
    if mine:
        ui.box(rect, theme.GOLD, 8, outline=2)
    ui.text(_name(sides, index, mine), (middle, rect.y + 13), theme.SMALL, ink, CENTRE, rect.width - 10)
    ui.text(score_text(sides.scores[index]), (middle, rect.y + 35), theme.SCORE, ink, CENTRE)


def clock_text(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def outcome(sides: Sides) -> str:
    """Of an episode, for an onlooker."""
    leaders = sides.leaders()
    if len(sides.all) == 1:
        return f"{score_text(sides.scores[0])} collected"
    if len(leaders) > 1:
        return f"Level at {score_text(sides.scores.max())}"
    second, first = np.sort(sides.scores)[-2:]
    return f"{sides.all[leaders[0]].name} by {score_text(first - second)}"

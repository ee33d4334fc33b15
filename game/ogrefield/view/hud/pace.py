"""The keys and buttons that pause a match and change its speed."""

import math

from ogrefield.view.playback import Playback
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui


def take_pace_keys(ui: Ui, playback: Playback, playing: bool) -> None:
    """A player needs the space bar for other things."""
    playback.shift_speed(ui.key("+", "=", "]") - ui.key("-", "["))
    playback.paused ^= ui.key("p") or (not playing and ui.key("space"))


def draw_pause(ui: Ui, rect: Rect, playback: Playback) -> None:
    icon = "play" if playback.paused else "pause"
    playback.paused ^= ui.button(rect, icon=icon, hint="Pause (P)", chosen=playback.paused)


def draw_speed(ui: Ui, slower: Rect, between: Rect, faster: Rect, playback: Playback) -> None:
    up, down = (
        ui.button(faster, icon="plus", hint="Faster (+)"),
        ui.button(slower, icon="minus", hint="Slower (−)"),
    )
    playback.shift_speed(up - down)
    ui.text(_speed_text(playback), between.centre, theme.SMALL, theme.GOLD, CENTRE)


def _speed_text(playback: Playback) -> str:
    if math.isfinite(playback.speed):
        return f"{playback.speed:g}×"
    reached = float(f"{playback.reached_speed:.2g}")
    return "max" if playback.paused else f"{reached:,.0f}×"

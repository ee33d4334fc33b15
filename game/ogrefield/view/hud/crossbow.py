"""Whether the player's crossbow is loaded, and how far its reloading has got."""

from ogrefield.view.arena import Arena
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui
from ogrefield.world.snapshot import TICKS_PER_SECOND, Doing

SIZE = (210, 44)
ABOVE_FOOT = 98  # of the window, which clears the bar there


class CrossbowGauge:
    def __init__(self) -> None:
        self._last_loaded = 0.0  # tick

    def draw(self, ui: Ui, arena: Arena, player: int) -> None:
        level, snapshot = arena.level, arena.snapshot
        if level.crossbows is None:
            return
        if snapshot.doing[player] == Doing.STUNNED:
            ui.headline("Stunned!", (ui.window.width / 2, ui.window.height * 0.3), theme.BANNER, theme.BAD)
        if not arena.cast.record_of(player).crossbow:
            return
        if snapshot.loaded[player] or arena.tick < self._last_loaded:
            self._last_loaded = arena.tick
        if snapshot.loaded[player]:
            text, share, colour = "Space shoots a rival in range", 1.0, theme.GOLD
        else:
            share = (arena.tick - self._last_loaded) / max(level.crossbows.reload * TICKS_PER_SECOND, 1)
            text, colour = "Reloading", theme.MUTED
        inside = ui.panel(Rect.around((ui.window.width / 2, ui.window.bottom - ABOVE_FOOT), *SIZE))
        ui.text(text, (inside.centre[0], inside.y + 3), theme.SMALL, colour, CENTRE)
        ui.bar(Rect(inside.x, inside.bottom - 3, inside.width, 6), share, colour)

"""How full the player's sack is, its breath, and whether its club and crossbow are ready."""

from collections.abc import Iterator
from typing import NamedTuple

from ogrefield.view.arena import Arena
from ogrefield.view.numbers import score_text
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui
from ogrefield.world.snapshot import TICKS_PER_SECOND, Doing

WIDTH, HEIGHT = 186, 44


class Reading(NamedTuple):
    text: str
    share: float
    colour: theme.Colour


class Gauges:
    def __init__(self) -> None:
        self._last_ready: dict[str, float] = {}  # the tick, for each weapon

    def draw(self, ui: Ui, arena: Arena, player: int, foot: float) -> None:
        """In a row, whose lower edge is at `foot`."""
        if arena.snapshot.doing[player] == Doing.STUNNED:
            ui.headline("Stunned!", (ui.window.width / 2, ui.window.height * 0.3), theme.BANNER, theme.BAD)
        readings = list(self._readings(arena, player))
        for index, (text, share, colour) in enumerate(readings):
            x = ui.window.width / 2 + (index - (len(readings) - 1) / 2) * (WIDTH + theme.GAP)
            inside = ui.panel(Rect.around((x, foot - HEIGHT / 2), WIDTH, HEIGHT))
            ui.text(text, (inside.centre[0], inside.y + 3), theme.SMALL, colour, CENTRE, inside.width)
            ui.bar(Rect(inside.x, inside.bottom - 3, inside.width, 6), share, colour)

    def _readings(self, arena: Arena, player: int) -> Iterator[Reading]:
        level, snapshot, entry = arena.level, arena.snapshot, arena.cast.record_of(player)
        if arena.cast.camp_of(snapshot, player) is not None:
            load = float(snapshot.loads[player])
            if load >= entry.carry:
                yield Reading("Sack full: take it home", 1, theme.GOOD)
            else:
                yield Reading(
                    f"Sack: {score_text(load)} of {score_text(entry.carry)}", load / entry.carry, theme.WHITE
                )
        key, match = arena.app.controls.label("attack"), arena.match
        if match and match.winded:
            yield Reading("Winded", match.breath, theme.BAD)
        elif match:
            yield Reading(f"{arena.app.controls.label('sprint')} sprints", match.breath, theme.GOOD)
        if level.clubs and entry.club:
            texts = f"{key} clubs a rival in reach", "Winding up"
            yield self._weapon(arena.tick, bool(snapshot.club_ready[player]), level.clubs.reload, *texts)
        if level.crossbows and entry.crossbow:
            texts = f"{key} shoots a rival in range", "Reloading"
            yield self._weapon(arena.tick, bool(snapshot.loaded[player]), level.crossbows.reload, *texts)

    def _weapon(self, tick: float, is_ready: bool, reload: float, ready: str, waiting: str) -> Reading:
        if is_ready or tick < self._last_ready.get(ready, 0):
            self._last_ready[ready] = tick
        share = (tick - self._last_ready.get(ready, 0)) / max(reload * TICKS_PER_SECOND, 1)
        return Reading(ready, 1, theme.GOLD) if is_ready else Reading(waiting, share, theme.MUTED)

"""Watching a dedicated server. It sets the pace, and all that a spectator steers is the camera."""

import contextlib

from ogrefield.errors import InputError
from ogrefield.server.spectator import Spectator
from ogrefield.view.app import App, Screen
from ogrefield.view.arena import Arena
from ogrefield.view.hud.analysis import Analysis
from ogrefield.view.hud.inspector import Inspector
from ogrefield.view.hud.minimap import draw_minimap, minimap_rect
from ogrefield.view.hud.overlays import Overlays
from ogrefield.view.hud.scoreboard import draw_scoreboard
from ogrefield.view.hud.transport import take_view_key
from ogrefield.view.playback import Playback
from ogrefield.view.screens.menus import Menus
from ogrefield.view.widgets import theme

RETRY_SECONDS = 2.0
FASTEST = 16.0  # times normal speed; any faster and each frame shows a new moment anyway
KEYS = {
    "Spectating": {
        "Click, Tab": "Pick an ogre out",
        "Drag, wheel": "Turn and zoom the camera",
        "W A S D, right drag": "Move the camera",
        "C": "Orbit, follow or overhead",
        "G": "Widen a large hierarchy",
        "V": "Hide the panels",
        "Esc": "Menu",
    }
}


class SpectateScreen(Screen):
    """Takes the spectator over, and closes it."""

    def __init__(self, app: App, spectator: Spectator) -> None:
        self._app, self._spectator = app, spectator
        self.arena = Arena(app, spectator, Playback(min(spectator.speed, FASTEST)))
        self._analysis, self._inspector, self._overlays = Analysis(self.arena), Inspector(), Overlays()
        self._menus = Menus(app, KEYS)
        self._panels_shown = True
        self._retry_in: float | None = RETRY_SECONDS  # None during a try
        self._closed = False

    def frame(self, dt: float) -> None:
        ui, arena = self._app.ui, self.arena
        ui.listening = not self._menus.is_open
        arena.steer_camera(dt)
        arena.take_selection()
        take_view_key(ui, arena)
        self._panels_shown ^= ui.key("v")
        arena.frame(dt)
        if self._spectator.lost:
            self._try_again(self._spectator.lost, dt)
        if not self._menus.is_open:
            self._draw_hud(dt)
            arena.keep_clear_of_panels()
        self._menus.draw({})

    def close(self) -> None:
        self._closed = True
        self._spectator.close()
        self.arena.close()

    def _draw_hud(self, dt: float) -> None:
        ui, arena = self._app.ui, self.arena
        self._overlays.draw(ui, arena, dt)
        draw_scoreboard(ui, arena)
        if not self._panels_shown:
            return
        if (spot := draw_minimap(ui, arena)) and not arena.camera.tracks:
            arena.camera.look_at(spot)
        if arena.selected is not None:
            self._inspector.draw(ui, arena, arena.selected, minimap_rect(ui).y - theme.GAP, dt)
        spectator = self._spectator
        status = f"{'Cut off' if spectator.lost else 'Live'} from {spectator.address}"
        self._analysis.draw(ui, status, spectator.progress)

    def _try_again(self, reason: str, dt: float) -> None:
        self._app.notices.hold(f"{reason} Trying again.", theme.BAD)
        if self._retry_in is not None:
            self._retry_in -= dt
            if self._retry_in < 0:
                self._retry_in = None
                self._app.jobs.start(self._join, self._joined)

    def _join(self) -> Spectator | None:
        with contextlib.suppress(InputError):
            return self._spectator.again()
        return None

    def _joined(self, spectator: Spectator | None) -> None:
        self._retry_in = RETRY_SECONDS
        if spectator and self._closed:
            spectator.close()
        elif spectator:
            self._app.show(lambda: SpectateScreen(self._app, spectator))

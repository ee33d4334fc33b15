"""The title screen: a level picker over a live match."""

from typing import Any

from ogrefield.level import load_level
from ogrefield.paths import LEVELS
from ogrefield.view.app import App, Screen
from ogrefield.view.arena import Arena
from ogrefield.view.cameras import Shot
from ogrefield.view.catalogue import CatalogueEntry, bundled_entries, describe, local_entries
from ogrefield.view.feeds import LineUp
from ogrefield.view.hud.scoreboard import draw_scoreboard
from ogrefield.view.match_loader import MatchLoader
from ogrefield.view.screens.choose import Mode, screen_for
from ogrefield.view.screens.help import FORAGING_KEYS
from ogrefield.view.screens.menus import Menus
from ogrefield.view.screens.picker import ROW, Picker, key_of
from ogrefield.view.sources import difficulties, read_any_source
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import LEFT
from ogrefield.view.widgets.rect import Rect

SHOWCASE = LEVELS / "3v1.yaml"
DRIFT = 3.0  # degrees a second that the camera circles
PITCH, DISTANCE, LIFT = 4.0, 36.0, 5.0  # degrees, metres, metres
EDGE = 40
LIST_TOP = 176
LIST_WIDTH = 320
CARD = (548, 176)
LOGO = theme.Font(70, True)


class TitleScreen(Screen):
    def __init__(self, app: App) -> None:
        self._app = app
        level = load_level(SHOWCASE)
        self.arena, self._loader = Arena(app, LineUp(level)), MatchLoader(level)
        self.arena.audible = False
        camera, middle = self.arena.camera, level.field.size / 2
        camera.shots["follow"] = camera.shots["orbit"] = Shot(
            middle - 4, middle - 1, -15, PITCH, DISTANCE, LIFT
        )
        camera.cut()
        self._menus = Menus(app, FORAGING_KEYS)
        self._picker = Picker(bundled_entries(), app.settings.level)
        self._variants: dict[CatalogueEntry, dict[str, CatalogueEntry]] = {}
        app.jobs.start(local_entries, self._picker.add)

    @property
    def ready(self) -> bool:
        return self.arena.match is not None

    def frame(self, dt: float) -> None:
        ui = self._app.ui
        self._run_backdrop(dt)
        if not self._menus.is_open:
            ui.navigable = True
            self._loader.report(self._app.notices)
            if self.ready:
                draw_scoreboard(ui, self.arena)
            self._draw_list()
            self._draw_card()
            self._draw_corner()
        self._menus.draw(None)

    def close(self) -> None:
        self._loader.close()
        self.arena.close()

    def _run_backdrop(self, dt: float) -> None:
        arena = self.arena
        if arena.bring_on(self._loader.poll()):
            arena.camera.view = "follow"
        arena.camera.turn(-DRIFT * dt, 0)
        arena.frame(dt)

    def _draw_list(self) -> None:
        ui = self._app.ui
        ui.headline("Ogrefield", (EDGE, 84), LOGO, theme.GOLD, LEFT)
        ui.headline("Ogres that learn how to get along", (EDGE + 2, 144), theme.Font(19, True), align=LEFT)
        rows = min(len(self._picker.entries), int((ui.window.height - LIST_TOP - EDGE - 24) // ROW))
        self._picker.draw(ui, ui.panel(Rect(EDGE, LIST_TOP, LIST_WIDTH, rows * ROW + 2 * theme.PADDING)))

    def _draw_card(self) -> None:
        ui, settings, listed = self._app.ui, self._app.settings, self._picker.entry
        if listed not in self._variants:
            self._variants[listed] = {
                name: describe(path, listed.kind) for name, path in difficulties(listed.path).items()
            }
        variants = self._variants[listed]
        entry = variants.get(settings.difficulty, listed)
        corner = (ui.window.right - EDGE - CARD[0], ui.window.bottom - EDGE - CARD[1])
        inside = ui.panel(Rect(*corner, *CARD)).inset(6)
        ui.text(entry.title, (inside.x, inside.y + 12), theme.Font(24, True), room=inside.width)
        about = ui.wrap(entry.about, theme.BODY, inside.width, 2 if entry.facts else 3)
        ui.lines(about, inside.below(30), theme.BODY, theme.BAD if entry.broken else theme.WHITE)
        ui.text(entry.facts, (inside.x, inside.y + 81), theme.SMALL, theme.MUTED, room=inside.width)
        row = inside.below(inside.height - 42)
        if variants:
            current = settings.difficulty if settings.difficulty in variants else "even"
            difficulty: Any = ui.choice(row._replace(width=180), list(variants), current, theme.SMALL)
            settings.difficulty = difficulty
            row = row._replace(x=row.x + 196, width=row.width - 196)
        self._draw_modes(row, entry)

    def _draw_modes(self, row: Rect, entry: CatalogueEntry) -> None:
        first: Mode = "play" if entry.playable else "watch"
        offered: dict[Mode, bool] = {
            "play": entry.kind != "replay",
            "watch": True,
            "edit": entry.kind in ("level", "file") and not entry.classic,
        }
        for (mode, enabled), rect in zip(offered.items(), row.columns(len(offered), 6), strict=True):
            if self._app.ui.button(
                rect, mode.title(), primary=mode == first, enabled=enabled, font=theme.HEADING
            ):
                self._open(entry, mode)

    def _open(self, entry: CatalogueEntry, mode: Mode) -> None:
        app = self._app
        app.settings.level = key_of(self._picker.entry)
        app.jobs.start(
            lambda: read_any_source(entry.path),
            lambda source: app.show(lambda: screen_for(app, source, mode)),
        )

    def _draw_corner(self) -> None:
        ui = self._app.ui
        bar = Rect(ui.window.right - EDGE - 264, theme.MARGIN, 264, 46)
        settings, guide, leave = ui.panel(bar).inset(-6).columns(3, 4)
        if ui.button(settings, "Settings"):
            self._menus.open("settings")
        if ui.button(guide, "Help"):
            self._menus.open("help")
        if ui.button(leave, "Quit"):
            self._app.quit()

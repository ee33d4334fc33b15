"""A mission in which the player only commands: arranges the clan, watches it learn, and is judged."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from ogrefield.training.match import Match
from ogrefield.view.app import App, Screen
from ogrefield.view.arena import Arena
from ogrefield.view.feeds import LineUp
from ogrefield.view.hud.analysis import Analysis
from ogrefield.view.hud.goal import GoalPanel
from ogrefield.view.hud.inspector import Inspector
from ogrefield.view.hud.minimap import draw_minimap, minimap_rect
from ogrefield.view.hud.overlays import Overlays
from ogrefield.view.hud.scoreboard import draw_scoreboard
from ogrefield.view.hud.transport import SHIFT, draw_transport, take_transport_keys
from ogrefield.view.level_watcher import LevelWatcher
from ogrefield.view.match_loader import MatchLoader
from ogrefield.view.music import Piece
from ogrefield.view.screens.arranging import Arranging
from ogrefield.view.screens.debrief import Debrief
from ogrefield.view.screens.help import FORAGING_KEYS
from ogrefield.view.screens.menus import Menus
from ogrefield.view.screens.mission import Mission
from ogrefield.view.sources import Source
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect
from ogrefield.world.snapshot import Snapshot

LEARNING_SECONDS = 20.0
LEARNING_SPEED, TRIAL_SPEED = 4.0, 2.0
HURRIED = 1000.0  # times the pace of learning
BANNER_SECONDS = 2.0
DIAGRAM_HEIGHT = 300  # at most


class CommandScreen(Screen):
    def __init__(self, app: App, source: Source, leave: Callable[[], None] | None = None) -> None:
        """Given `leave`, the level is a draft: nothing is kept, and Esc calls that."""
        self._app, self._source, self._leave = app, source, leave
        self._mission, self._arranging = Mission(app, source, is_draft=bool(leave)), Arranging(source.level)
        self._drawn = self._arranging.level  # the arrangement that is on show, or on its way
        self.arena = Arena(app, LineUp(self._drawn))
        self.phase: Literal["arranging", "learning", "trial"] = "arranging"
        self.debrief: Debrief | None = None
        self._loader: MatchLoader | None = None
        self._is_hurried = self._is_closed = False
        self._watcher = LevelWatcher(source) if source.is_level_file and not leave else None
        self._episode = self._mission.best.plays  # of the next trial, so that no two are the same
        self._banner = ("", 0.0)  # and the seconds for which it stays
        self._analysis, self._inspector, self._goal = Analysis(self.arena), Inspector(), GoalPanel()
        self._menus, self._overlays = Menus(app, FORAGING_KEYS), Overlays()
        self._opening: Snapshot | None = None  # of a match, to show where the loot lies
        app.jobs.start(lambda: Match(source.level, None).snapshot(), self._show_loot)

    @property
    def ready(self) -> bool:
        return self.phase == "arranging" or self.arena.match is not None or self.debrief is not None

    @property
    def music(self) -> Piece | None:
        return "battle" if self.phase == "trial" and not self.debrief else "camp"

    def frame(self, dt: float) -> None:
        ui, arena, in_menu = self._app.ui, self.arena, self._menus.is_open
        ui.listening, dt = not in_menu, 0 if in_menu else dt
        if self._leave and not (self.debrief and self.debrief.is_replaying) and ui.key("escape"):
            self._leave()
        if self._loader:
            self._follow_training(self._loader, in_menu)
        else:
            self._follow_file(in_menu)
            is_new, self._drawn = self._drawn is not self._arranging.level, self._arranging.level
            arena.bring_on(LineUp(self._drawn, self._opening) if is_new else None)
        arena.frame(dt)
        if self.phase == "trial" and arena.match and arena.match.over and not self.debrief:
            again = {"Rearrange": self._rearrange}
            self.debrief = Debrief(arena, arena.match, self._source, self._mission, again, self._leave)
        if not in_menu:
            self._draw(dt)
        self._menus.draw({} if self.phase == "arranging" else {"Rearrange": self._rearrange})

    def close(self) -> None:
        self._is_closed = True
        if self._watcher:
            self._watcher.close()
        if self._loader:
            self._loader.close()
        self.arena.close()

    def _follow_file(self, in_menu: bool) -> None:
        """Only between two tries."""
        if self._watcher and (level := self._watcher.poll()):
            self._app.show(lambda: CommandScreen(self._app, replace(self._source, level=level)))
        if self._watcher and not in_menu:
            self._watcher.report(self._app.notices)

    def _show_loot(self, opening: Snapshot) -> None:
        self._opening = opening
        if self.phase == "arranging" and not self._is_closed:
            self.arena.swap_feed(LineUp(self.arena.level, opening))

    def _learn(self) -> None:
        self.phase, self._is_hurried = "learning", False
        self._loader = MatchLoader(self._arranging.level, self._source.seed, lesson=True, afresh=False)

    def _rearrange(self) -> None:
        if self.debrief:
            self.debrief.stop_replay()
        if self._loader:
            self._loader.close()
        self.phase, self._loader, self.debrief = "arranging", None, None
        playback, self.arena.selected, self.arena.camera.view = self.arena.playback, None, "orbit"
        playback.speed, playback.paused = 1.0, False
        self.arena.swap_feed(LineUp(self.arena.level, self._opening))
        self.arena.bring_on(LineUp(self._drawn, self._opening))  # in place of any match that is on its way

    def _follow_training(self, loader: MatchLoader, in_menu: bool) -> None:
        arena, training = self.arena, loader.training
        if arena.bring_on(loader.poll()) and arena.match:
            arena.playback.speed, arena.playback.repeats = LEARNING_SPEED, True
            self._banner = "Practice", BANNER_SECONDS
        pace = HURRIED if self._is_hurried else loader.seconds / LEARNING_SECONDS
        training.pace = 0 if in_menu or arena.playback.paused else pace
        if not in_menu:
            loader.report(self._app.notices)
        if self.phase == "learning" and training.stage == "done" and arena.match:
            arena.match.use_brain(training.brain)
            self._begin_trial(arena.match)

    def _begin_trial(self, match: Match) -> None:
        match.begin(self._episode)
        self.arena.swap_feed(match)  # or its chart could run on from a practice of the same number
        self.phase, self._episode, self._overlays = "trial", self._episode + 1, Overlays()
        playback, self._banner = self.arena.playback, ("This one counts!", BANNER_SECONDS)
        playback.speed, playback.repeats, playback.paused = TRIAL_SPEED, False, False
        self._app.sounds.play("start")

    def _draw(self, dt: float) -> None:
        ui, arena = self._app.ui, self.arena
        if self.debrief:
            self.debrief.draw(dt)
            return
        arena.steer_camera(dt)
        if self.phase == "arranging":
            if arena.level.groups:
                self._analysis.draw_hierarchy(ui, theme.MARGIN, DIAGRAM_HEIGHT, on_right=True)
            if self._arranging.draw(ui, self._mission):
                self._learn()
        elif arena.match:
            self._draw_match(arena.match, dt)
        arena.keep_clear_of_panels()

    def _draw_match(self, match: Match, dt: float) -> None:
        ui, arena, is_learning = self._app.ui, self.arena, self.phase == "learning"
        take_transport_keys(ui, arena)
        arena.take_selection()
        self._overlays.draw(ui, arena, dt)
        draw_scoreboard(ui, arena)
        draw_minimap(ui, arena)
        self._analysis.draw_below(ui, self._goal.draw(ui, match), match.brain if is_learning else None)
        if arena.selected is not None:
            self._inspector.draw(ui, arena, arena.selected, minimap_rect(ui).y - theme.GAP, dt)
        if is_learning and self._loader:
            rect = Rect.around((ui.window.width / 2 + SHIFT, ui.window.bottom - 96), 420, 52)
            inside = ui.panel(rect, "Practice: they are learning what you asked of them")
            ui.bar(inside._replace(height=6), self._loader.training.progress**0.25)  # as its time goes
        pressed = draw_transport(ui, arena, {"Skip ahead": "Finish learning now"} if is_learning else {})
        if pressed == "Menu":
            self._menus.open("pause")
        elif pressed:
            self._is_hurried, arena.playback.paused = True, False
        text, seconds = self._banner = self._banner[0], self._banner[1] - dt
        if seconds > 0:
            colour = theme.faded(theme.GOLD, min(3 * seconds, 1))
            ui.headline(text, (ui.window.width / 2, ui.window.height * 0.29), theme.BANNER, colour)

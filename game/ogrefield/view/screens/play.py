"""Playing: any briefing, a countdown, a timed round, and its results."""

import math
from collections.abc import Callable

from ogrefield.level import Level
from ogrefield.training.match import Match
from ogrefield.view.app import App, Screen
from ogrefield.view.arena import Arena
from ogrefield.view.feeds import LineUp
from ogrefield.view.hud.goal import GoalPanel
from ogrefield.view.hud.minimap import draw_minimap
from ogrefield.view.hud.overlays import Overlays
from ogrefield.view.hud.scoreboard import draw_scoreboard
from ogrefield.view.level_watcher import LevelWatcher
from ogrefield.view.match_loader import MatchLoader
from ogrefield.view.music import Piece
from ogrefield.view.pilot import Pilot
from ogrefield.view.playback import Playback
from ogrefield.view.saving import keep_replay
from ogrefield.view.screens.briefing import draw_briefing
from ogrefield.view.screens.debrief import Debrief
from ogrefield.view.screens.help import FORAGING_KEYS
from ogrefield.view.screens.menus import Menus
from ogrefield.view.screens.mission import Mission
from ogrefield.view.sources import Source
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.rect import Rect

COUNTDOWN = 3  # seconds
GO_SECONDS = 0.8
HINT_SECONDS = 6.0  # into a round
TICKING_SECONDS = 5  # at the end of a round
PORTRAIT = (24.0, 11.0, 0.2)  # the camera's distance, pitch and slide at the end of a round
PORTRAIT_TURN = 14.0  # degrees a second
KEYS_HINT = "{forwards} {left} {back} {right} to walk   ·   drag, or {look left} and {look right}, to look"


def _hint(level: Level, entry: str) -> str:
    if level.goal:
        return f"{KEYS_HINT}   ·   Esc for the menu"
    if entry in level.camp_of:
        aim = "Carry loot home to your camp"
    else:
        aim = "Collect pickups, and keep the hold" if level.holds else "Collect the glowing pickups"
    return f"{aim}   ·   {KEYS_HINT}   ·   Esc for the menu"


class PlayScreen(Screen):
    def __init__(self, app: App, source: Source, leave: Callable[[], None] | None = None) -> None:
        """Given `leave`, it is a draft: its file is not followed, no result is kept, and Esc leaves."""
        self._app, self._source, self._leave = app, source, leave
        self._watcher = LevelWatcher(source) if source.is_level_file and not leave else None
        self._next_match: Match | None = None  # of a saved level, which waits for the next round
        self._is_changed = False  # the level has been saved since this match was made
        self.arena = Arena(app, LineUp(source.level), Playback(repeats=False))
        self._loader = MatchLoader(source.level, source.seed, source.brain)
        self._mission = Mission(app, source, is_draft=bool(leave))
        self._menus, self._overlays, self._goal = Menus(app, FORAGING_KEYS), Overlays(), GoalPanel()
        self._is_briefing = bool(source.level.briefing)
        self._pilot: Pilot | None = None
        self.debrief: Debrief | None = None
        self._clock = 0.0  # seconds since the round began; negative in the countdown
        self._rounds = 0  # begun
        self._first_episode = self._mission.best.plays  # so that no two tries are the same
        self._last_cue: object = None
        self._chase = self.arena.camera.shots["chase"].distance, self.arena.camera.shots["chase"].pitch

    @property
    def ready(self) -> bool:
        return self._pilot is not None or (self._is_briefing and self.arena.match is not None)

    @property
    def music(self) -> Piece | None:
        return "battle" if self._pilot and not self.debrief else "camp"

    def frame(self, dt: float) -> None:
        ui, arena, in_menu = self._app.ui, self.arena, self._menus.is_open
        ui.listening, dt = not in_menu, 0 if in_menu else dt
        is_replaying = self.debrief is not None and self.debrief.is_replaying
        if self._leave and not is_replaying and ui.key("escape"):
            self._leave()
        self._follow_file()
        self._follow_training()
        if self._pilot and not is_replaying:
            self._keep_time(dt)
            arena.steer_camera(dt)
            self._pilot.steer(dt)
            if ui.action("replay"):
                self._save_replay()
        arena.frame(dt)
        if self._pilot and arena.match and arena.match.over and not self.debrief:
            again = {"Play again": self._next_round}
            self.debrief = Debrief(arena, arena.match, self._source, self._mission, again, self._leave)
        if not in_menu:
            self._draw(dt)
        self._menus.draw(
            {"Start again": self._next_round, "Save replay": self._save_replay} if self._pilot else {}
        )

    def close(self) -> None:
        if self._watcher:
            self._watcher.close()
        self._loader.close()
        self.arena.close()

    def _follow_file(self) -> None:
        if not self._watcher:
            return
        if changed := self._watcher.poll():
            self._loader.train(changed)
            self._next_match, self._is_changed = None, True
            self._app.notices.tell("The saved level comes on with the next round", theme.GOOD)
        if not self._menus.is_open:
            self._watcher.report(self._app.notices)

    def _follow_training(self) -> None:
        if not self._menus.is_open and (self._loader.error or not self._is_changed or not self._pilot):
            self._loader.report(self._app.notices)
        self._next_match, due = self._loader.poll() or self._next_match, None
        if self._next_match and not self._pilot:
            due, self._next_match, self._is_changed = self._next_match, None, False
        if self.arena.bring_on(due):
            self.arena.playback.paused = True
            if not self._is_briefing:
                self._take_over()

    def _take_over(self) -> None:
        if match := self.arena.match:
            ogre = self.arena.sides.loner() if match.players_ogre is None else match.players_ogre
            self._pilot, self._is_briefing = Pilot(self.arena, ogre), False
            self._begin_round()

    def _begin_round(self) -> None:
        if self.arena.match and self._pilot:
            self.arena.match.begin(self._first_episode + self._rounds)
            self._pilot.face_field()
            shot = self.arena.camera.shot
            shot.distance, shot.pitch, shot.aside = *self._chase, 0.0
            self._clock, self._rounds, self._overlays = -COUNTDOWN, self._rounds + 1, Overlays()
            self.arena.playback.paused = True

    def _next_round(self) -> None:
        if self.debrief:
            self.debrief.stop_replay()
        self.debrief = None
        if self._is_changed and not self._loader.error:
            self._pilot, self.arena.playback.paused = None, True
        else:
            self._begin_round()

    def _keep_time(self, dt: float) -> None:
        arena, shot = self.arena, self.arena.camera.shot
        self._clock += dt
        arena.playback.paused = self._clock < 0 or arena.feed.over
        if self.debrief:
            shot.distance, shot.pitch, shot.aside = PORTRAIT
            east, north = arena.snapshot.heading[arena.subject]
            facing = math.degrees(math.atan2(east, -north))
            shot.yaw = facing + PORTRAIT_TURN * 2 * math.sin(self.debrief.age / 2)
        elif self._clock > 0:
            self._chase = shot.distance, shot.pitch

    def _draw(self, dt: float) -> None:
        if self.debrief:
            self.debrief.draw(dt)
        elif self._pilot:
            self._sound_cues()
            self._draw_hud(self._pilot, dt)
        elif self._is_briefing:
            is_started = draw_briefing(self._app.ui, self.arena.level, self._mission, self.ready)
            self.arena.keep_clear_of_panels()
            if is_started:
                self._take_over()

    def _sound_cues(self) -> None:
        if self._clock < 0:
            cue = ("tick", math.floor(self._clock))
        elif self.arena.seconds_left <= TICKING_SECONDS:
            cue = ("tick", math.ceil(self.arena.seconds_left))
        else:
            cue = ("start", 0)
        if cue != self._last_cue:
            self._last_cue = cue
            self._app.sounds.play(cue[0])

    def _draw_hud(self, pilot: Pilot, dt: float) -> None:
        ui, arena = self._app.ui, self.arena
        self._overlays.draw(ui, arena, dt)
        pilot.draw(dt)
        draw_scoreboard(ui, arena)
        draw_minimap(ui, arena)
        if arena.match:
            self._goal.draw(ui, arena.match)
        spot = (ui.window.width / 2, ui.window.height * 0.29)
        if self._clock < 0:
            ui.headline(str(-math.floor(self._clock)), spot, theme.HUGE)
        elif self._clock < GO_SECONDS:
            ui.headline("Go!", spot, theme.HUGE, theme.GOLD)
        if self._clock < HINT_SECONDS and self._rounds == 1:
            hint = _hint(arena.level, arena.cast.entry_of(pilot.ogre)).format_map(ui.controls.labels)
            rect = Rect.around((spot[0], ui.window.bottom - 88), ui.measure(hint, theme.BODY) + 36, 36)
            ui.panel(rect)
            ui.text(hint, rect.centre, align=CENTRE)

    def _save_replay(self) -> None:
        if self.arena.match:
            keep_replay(self._app, self.arena.match, self._source.name)

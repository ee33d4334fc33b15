"""Playing: a countdown, a timed round, and its results."""

import math
from collections.abc import Callable

from ogrefield.level import Level
from ogrefield.training.match import Match
from ogrefield.view.app import App, Screen
from ogrefield.view.arena import Arena
from ogrefield.view.feeds import LineUp
from ogrefield.view.hud.minimap import draw_minimap
from ogrefield.view.hud.overlays import Overlays
from ogrefield.view.hud.scoreboard import draw_scoreboard
from ogrefield.view.level_watcher import LevelWatcher
from ogrefield.view.match_loader import MatchLoader
from ogrefield.view.music import Piece
from ogrefield.view.pilot import Pilot
from ogrefield.view.playback import Playback
from ogrefield.view.saving import keep_replay
from ogrefield.view.screens import results
from ogrefield.view.screens.help import FORAGING_KEYS
from ogrefield.view.screens.menus import Menus
from ogrefield.view.sources import Source, difficulties, read_source
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.rect import Rect

COUNTDOWN = 3  # seconds
GO_SECONDS = 0.8
HINT_SECONDS = 6.0  # into a round
TICKING_SECONDS = 5  # at the end of a round
RESULTS_DELAY = 1.2  # seconds, so that a last frantic key doesn't press a button
PORTRAIT = (24.0, 11.0)  # the camera's distance and pitch at the end of a round
PORTRAIT_TURN = 14.0  # degrees a second
COUNT_FONT = theme.Font(120, True)
KEYS_HINT = "{forwards} {left} {back} {right} to walk   ·   drag, or {look left} and {look right}, to look"


def _hint(level: Level, entry: str) -> str:
    if entry in level.camp_of:
        aim = "Carry loot home to your camp"
    else:
        aim = "Collect pickups, and keep the hold" if level.holds else "Collect the glowing pickups"
    return f"{aim}   ·   {KEYS_HINT}"


class PlayScreen(Screen):
    def __init__(self, app: App, source: Source, leave: Callable[[], None] | None = None) -> None:
        """Given `leave`, the level is a draft: its file is not followed, and Esc calls that."""
        self._app, self._source, self._leave = app, source, leave
        self._watcher = LevelWatcher(source) if source.is_level_file and not leave else None
        self._next_match: Match | None = None  # of a saved level, which waits for the next round
        self._is_changed = False  # the level has been saved since this match was made
        self.arena = Arena(app, LineUp(source.level), Playback(repeats=False))
        self._loader = MatchLoader(source.level, source.seed, source.brain)
        self._difficulties = {} if leave else difficulties(source.path)
        self._menus, self._overlays = Menus(app, FORAGING_KEYS), Overlays()
        self._pilot: Pilot | None = None
        self._clock = 0.0  # seconds since the round began; negative in the countdown
        self._since_end = 0.0
        self._last_cue: object = None
        self._chase = self.arena.camera.shots["chase"].distance, self.arena.camera.shots["chase"].pitch

    @property
    def ready(self) -> bool:
        return self._pilot is not None

    @property
    def music(self) -> Piece | None:
        return None if self.arena.feed.over else "battle" if self.ready else "camp"

    def frame(self, dt: float) -> None:
        ui, arena, in_menu = self._app.ui, self.arena, self._menus.is_open
        ui.listening, dt = not in_menu, 0 if in_menu else dt
        if self._leave and ui.key("escape"):
            self._leave()
        self._follow_file()
        self._follow_training()
        if self._pilot:
            self._keep_time(dt)
            arena.steer_camera(dt)
            self._pilot.steer(dt)
            if ui.action("replay"):
                self._save_replay()
        arena.frame(dt)
        if self._pilot and not in_menu:
            self._sound_cues(self._pilot)
            self._draw_hud(self._pilot, dt)
        self._menus.draw(
            {"Start again": self._next_round, "Save replay": self._save_replay} if self.ready else {}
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
        if self.arena.bring_on(due) and (match := self.arena.match):
            self._overlays = Overlays()
            ogre = self.arena.sides.loner() if match.players_ogre is None else match.players_ogre
            self._pilot = Pilot(self.arena, ogre)
            self._begin_round(0)

    def _begin_round(self, number: int) -> None:
        if self.arena.match and self._pilot:
            self.arena.match.begin(number)
            self._pilot.face_field()
            self.arena.camera.shot.distance, self.arena.camera.shot.pitch = self._chase
            self._clock, self._since_end = -COUNTDOWN, 0.0

    def _next_round(self) -> None:
        if self._is_changed and not self._loader.error:
            self._pilot, self.arena.playback.paused = None, True
        else:
            self._begin_round(self.arena.snapshot.episode + 1)

    def _keep_time(self, dt: float) -> None:
        arena, shot = self.arena, self.arena.camera.shot
        self._clock += dt
        arena.playback.paused = self._clock < 0 or arena.feed.over
        if arena.feed.over:
            self._since_end += dt
            shot.distance, shot.pitch = PORTRAIT
            east, north = arena.snapshot.heading[arena.subject]
            facing = math.degrees(math.atan2(east, -north))
            shot.yaw = facing + PORTRAIT_TURN * 2 * math.sin(self._since_end / 2)
        elif self._clock > 0:
            self._chase = shot.distance, shot.pitch

    def _sound_cues(self, pilot: Pilot) -> None:
        arena = self.arena
        if arena.snapshot.over:
            cue = (results.verdict(arena.sides, pilot.ogre)[1], 0)
        elif self._clock < 0:
            cue = ("tick", math.floor(self._clock))
        elif arena.seconds_left <= TICKING_SECONDS:
            cue = ("tick", math.ceil(arena.seconds_left))
        else:
            cue = ("start", 0)
        if cue != self._last_cue:
            self._last_cue = cue
            self._app.sounds.play(cue[0])

    def _draw_hud(self, pilot: Pilot, dt: float) -> None:
        ui, arena = self._app.ui, self.arena
        if self._since_end >= RESULTS_DELAY:
            self._draw_results(pilot)
            return
        self._overlays.draw(ui, arena, dt)
        spot = (ui.window.width / 2, ui.window.height * 0.29)
        if arena.snapshot.over:
            ui.headline("Time!", spot, COUNT_FONT)
        else:
            pilot.draw(dt)
        draw_scoreboard(ui, arena)
        draw_minimap(ui, arena)
        if self._clock < 0:
            ui.headline(str(-math.floor(self._clock)), spot, COUNT_FONT)
        elif self._clock < GO_SECONDS and not arena.snapshot.over:
            ui.headline("Go!", spot, COUNT_FONT, theme.GOLD)
        if self._clock < HINT_SECONDS and arena.snapshot.episode == 0:
            hint = _hint(arena.level, arena.cast.entry_of(pilot.ogre)).format_map(ui.controls.labels)
            rect = Rect.around((spot[0], ui.window.bottom - 88), ui.measure(hint, theme.BODY) + 36, 36)
            ui.panel(rect)
            ui.text(hint, rect.centre, align=CENTRE)

    def _draw_results(self, pilot: Pilot) -> None:
        app, source, ui = self._app, self._source, self._app.ui
        current = next((name for name, path in self._difficulties.items() if path == source.path), "")
        ui.navigable = True
        leave = results.BACK if self._leave else results.LEAVE
        pressed = results.draw_results(
            ui, self.arena.sides, pilot.ogre, list(self._difficulties), current, leave
        )
        if pressed in self._difficulties:
            app.jobs.start(
                lambda: read_source(self._difficulties[pressed], source.overrides, source.seed),
                lambda other: app.show(lambda: PlayScreen(app, other)),
            )
        elif pressed:
            actions = {results.AGAIN: self._next_round, results.SAVE: self._save_replay}
            actions.get(pressed, self._leave or app.go_home)()

    def _save_replay(self) -> None:
        if self.arena.match:
            keep_replay(self._app, self.arena.match, self._source.name)

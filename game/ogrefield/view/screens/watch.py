"""Watching a live match or a replay."""

import numpy as np

from ogrefield.training.replay import Replay
from ogrefield.view.app import App, Screen
from ogrefield.view.arena import Arena
from ogrefield.view.feeds import LineUp
from ogrefield.view.hud.analysis import Analysis
from ogrefield.view.hud.inspector import Inspector
from ogrefield.view.hud.minimap import draw_minimap, minimap_rect
from ogrefield.view.hud.overlays import Overlays
from ogrefield.view.hud.scoreboard import draw_scoreboard, outcome
from ogrefield.view.hud.stages import StageCaption
from ogrefield.view.hud.transport import HEIGHT as BAR_HEIGHT
from ogrefield.view.hud.transport import SHIFT as BAR_SHIFT
from ogrefield.view.hud.transport import draw_transport, take_transport_keys
from ogrefield.view.level_watcher import LevelWatcher
from ogrefield.view.match_loader import MatchLoader
from ogrefield.view.pilot import Pilot
from ogrefield.view.playback import Playback
from ogrefield.view.saving import keep_replay, keep_run
from ogrefield.view.screens.help import FORAGING_KEYS
from ogrefield.view.screens.menus import Menus
from ogrefield.view.sides import SAMPLES
from ogrefield.view.sources import Source
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect

FASTEST_LESSON = 1000.0  # times normal speed, which is as good as flat out
FASTEST_WITH_OUTCOME = 4  # times normal speed; any faster and the words would only flash


class WatchScreen(Screen):
    def __init__(self, app: App, source: Source, speed: float = 1.0, learn: bool = False) -> None:
        self._app, self._source = app, source
        self.arena = Arena(app, source.replay or LineUp(source.level), Playback(speed))
        self.loader = None if source.replay else MatchLoader(source.level, source.seed, source.brain, learn)
        self._watcher = LevelWatcher(source) if source.is_level_file else None
        self._pilot: Pilot | None = None
        self.caption: StageCaption | None = None
        self._panels_shown = True
        self.buttons_shown = not app.offscreen
        self._analysis, self._inspector, self._overlays = Analysis(self.arena), Inspector(), Overlays()
        self._menus = Menus(app, FORAGING_KEYS)
        if source.replay:
            self._read_history(source.replay)

    @property
    def ready(self) -> bool:
        return not isinstance(self.arena.feed, LineUp)

    def frame(self, dt: float) -> None:
        ui, arena, in_menu = self._app.ui, self.arena, self._menus.is_open
        ui.listening = not in_menu
        self._follow_file()
        self._follow_training()
        if self.ready:
            self._take_input(dt)
        arena.frame(0 if in_menu else dt)
        if self.ready and not in_menu:
            self._draw_hud(dt)
            arena.keep_clear_of_panels()
        self._menus.draw({"Save replay": self._save_replay} if arena.match else {})

    def close(self) -> None:
        if self._watcher:
            self._watcher.close()
        if self.loader:
            self.loader.close()
        self.arena.close()

    def _read_history(self, replay: Replay) -> None:
        """So that the chart is right wherever the seek bar jumps to."""
        for tick in np.linspace(0, replay.length, SAMPLES).astype(int).tolist():
            replay.seek(tick)
            self.arena.sides.follow(replay.snapshot())
        replay.seek(0)

    def _follow_file(self) -> None:
        if not (self._watcher and self.loader):
            return
        if changed := self._watcher.poll():
            self.loader.train(changed)
        if not self._menus.is_open:
            self._watcher.report(self._app.notices)

    def _follow_training(self) -> None:
        loader, playback = self.loader, self.arena.playback
        if loader is None:
            return
        was_ready = self.ready
        if self.arena.bring_on(loader.poll()):
            if was_ready and not loader.lesson:
                self._app.notices.tell("The new level is on", theme.GOOD)
            self._give_back()
            self._overlays, level = Overlays(), self.arena.level
            has_story = (
                loader.lesson and level.uses_map_rules and any(ogre.learns for ogre in level.ogres.values())
            )
            self.caption = StageCaption(level) if has_story else None
        still = playback.paused or self._menus.is_open
        loader.training.pace = 0 if still else min(playback.speed * self._app.time_rate, FASTEST_LESSON)
        if not self._menus.is_open:
            loader.report(self._app.notices)

    def _take_input(self, dt: float) -> None:
        ui, arena = self._app.ui, self.arena
        arena.steer_camera(dt)
        if self._pilot:
            self._pilot.steer(dt)
        take_transport_keys(ui, arena)
        arena.take_selection()
        if ui.key("v"):
            self._panels_shown = not self._panels_shown
        keys = {"t": self._swap_control, "l": self._learn, "k": self._save_run}
        for key, action in keys.items():
            if ui.key(key):
                action()
        if ui.action("replay"):
            self._save_replay()

    def _draw_hud(self, dt: float) -> None:
        ui, arena = self._app.ui, self.arena
        self._overlays.draw(ui, arena, dt)
        if self._pilot:
            self._pilot.draw(dt, BAR_HEIGHT + theme.GAP)
        draw_scoreboard(ui, arena)
        if arena.snapshot.over and arena.playback.speed <= FASTEST_WITH_OUTCOME:
            ui.headline(outcome(arena.sides), (ui.window.width / 2, ui.window.height * 0.3), theme.BANNER)
        if not self._panels_shown:
            return
        if (spot := draw_minimap(ui, arena)) and not arena.camera.tracks:
            arena.camera.look_at(spot)
        if arena.selected is not None:
            self._draw_inspector(arena.selected, dt)
        if self.buttons_shown:
            self._draw_transport()
        learner = arena.match.brain if arena.match and self.loader and self.loader.lesson else None
        self._analysis.draw(ui, self._status(), learner)
        if self.caption and learner and not self._pilot:
            self.caption.follow(learner, dt)
            foot = ui.window.bottom - theme.MARGIN - (BAR_HEIGHT + theme.GAP) * self.buttons_shown
            self.caption.draw(ui, ui.window.width / 2 + BAR_SHIFT, foot)

    def _draw_inspector(self, ogre: int, dt: float) -> None:
        ui = self._app.ui
        panel = self._inspector.draw(ui, self.arena, ogre, minimap_rect(ui).y - theme.GAP, dt)
        if ui.button(Rect(panel.right - 32, panel.y + 8, 24, 24), icon="close"):
            self.arena.selected = None
        foot = Rect(panel.x + theme.PADDING, panel.bottom - 40, panel.width - 2 * theme.PADDING, 30)
        label = "Give it back (T)" if self._pilot else "Take over (T)"
        if self.arena.match and ui.button(foot, label, font=theme.SMALL):
            self._swap_control()

    def _draw_transport(self) -> None:
        buttons = {}
        if self.loader and self.arena.level.learns:
            buttons["Learn"] = ("Start untrained, and learn on screen (L)", self._learn)
        if self.loader and self.loader.lesson:
            buttons["Save run"] = ("Keep what they have learned (K)", self._save_run)
        if self.arena.match:
            buttons["Save replay"] = (
                f"Keep this episode so far ({self._app.controls.label('replay')})",
                self._save_replay,
            )
        pressed = draw_transport(
            self._app.ui, self.arena, {label: hint for label, (hint, _) in buttons.items()}
        )
        if pressed == "Menu":
            self._menus.open("pause")
        elif pressed:
            buttons[pressed][1]()

    def _status(self) -> str:
        match = self.arena.match
        if match is None:
            return "Replay"
        episode = f"Episode {match.episode + 1:,}"
        if not (match.brain and match.level.learns):
            is_rated = any(ogre.skill for ogre in match.level.ogres.values())
            return f"{episode}  ·  {'trained beforehand' if is_rated else 'scripted'}"
        if self.loader and self.loader.lesson and self.loader.training.stage == "training":
            return f"{episode}  ·  learning, {self.loader.training.progress:.0%}"
        return f"{episode}  ·  trained for {match.brain.episodes:,}"

    def _swap_control(self) -> None:
        arena = self.arena
        if self._pilot:
            arena.selected = self._pilot.ogre
            self._give_back()
        elif arena.match:
            choices = (arena.selected, arena.match.players_ogre, arena.sides.loner())
            self._pilot = Pilot(arena, next(ogre for ogre in choices if ogre is not None))
            arena.playback.speed, arena.playback.paused = min(arena.playback.speed, 1), False
            arena.selected = None

    def _give_back(self) -> None:
        if self._pilot:
            self._pilot.give_back()
            self._pilot = None

    def _learn(self) -> None:
        if self.loader and self.loader.training.level.learns:
            self.loader.train(self.loader.training.level, lesson=True)

    def _save_replay(self) -> None:
        if self.arena.match:
            keep_replay(self._app, self.arena.match, self._source.name)

    def _save_run(self) -> None:
        match = self.arena.match
        if match and match.brain and match.level.learns:
            keep_run(self._app, match.brain, self._source.name)

"""What the classics' screens share: getting a match ready, its pace, the learning curve and the menus."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar

from ogrefield.view.app import App, Screen
from ogrefield.view.classics.panels import WIDTH, draw_curve, draw_toolbar
from ogrefield.view.hud.heading import draw_heading
from ogrefield.view.hud.pace import take_pace_keys
from ogrefield.view.level_watcher import LevelWatcher
from ogrefield.view.match_loader import MatchLoader
from ogrefield.view.playback import Playback
from ogrefield.view.saving import keep_run
from ogrefield.view.screens.help import Keys
from ogrefield.view.screens.menus import Menus
from ogrefield.view.sources import ClassicSource

FASTEST = 256.0  # times normal speed
LOUDEST_SPEED = 4  # any faster and the match is silent
PACE_KEYS = {
    "P": "Pause",
    "+, −": "Faster, slower",
    "L": "Start untrained, and learn on screen",
    "K": "Save the run",
    "Esc": "Menu",
    "F11": "Full screen",
}


class ClassicScreen(Screen, ABC):
    story: str
    keys: ClassVar[Keys]
    make_match: Callable[..., Any]

    def __init__(self, app: App, source: ClassicSource, playing: bool, speed: float, learn: bool) -> None:
        self.app, self.source, self.playing = app, source, playing
        self.playback = Playback(min(speed, FASTEST))
        self._loader = MatchLoader(source.level, source.seed, source.brain, learn, type(self).make_match)
        self._menus = Menus(app, self.keys | {"At any time": PACE_KEYS}, self.story)
        watched = source.is_level_file and not playing
        self._watcher = LevelWatcher(source) if watched else None

    @property
    def ready(self) -> bool:
        return self._loader.match is not None

    @abstractmethod
    def begin(self, match: Any) -> None:
        """Its ogres are ready."""

    @abstractmethod
    def advance(self, seconds: float, dt: float) -> None:
        """Takes input, plays on for so many `seconds` of the game, and draws the scene."""

    @abstractmethod
    def draw_hud(self) -> None: ...

    @abstractmethod
    def new_game(self) -> None: ...

    def frame(self, dt: float) -> None:
        app, loader, in_menu = self.app, self._loader, self._menus.is_open
        app.ui.listening = not in_menu
        self._follow_file()
        if match := loader.poll():
            self.begin(match)
        self._take_keys()
        pace = 0 if in_menu or self.playback.paused else self.playback.speed
        loader.training.pace = pace * app.time_rate
        self.advance(dt * pace, 0 if in_menu else dt)
        if not in_menu:
            loader.report(app.notices)
            if self.ready:
                self.draw_hud()
                self._draw_panels()
        self._menus.draw({"New game": self.new_game} if self.ready else {})

    def sound(self, name: str, loudness: float = 1.0, pitch: float = 1.0) -> None:
        if self.playback.speed <= LOUDEST_SPEED:
            self.app.sounds.play(name, loudness, pitch)

    def close(self) -> None:
        if self._watcher:
            self._watcher.close()
        self._loader.close()

    def _follow_file(self) -> None:
        if not self._watcher:
            return
        if level := self._watcher.poll():
            changed, speed = replace(self.source, level=level, brain=None), self.playback.speed
            self.app.show(lambda: type(self)(self.app, changed, False, speed, False))
        if not self._menus.is_open:
            self._watcher.report(self.app.notices)

    def _take_keys(self) -> None:
        ui, playback, match = self.app.ui, self.playback, self._loader.match
        take_pace_keys(ui, playback, self.playing)
        playback.speed = min(playback.speed, FASTEST)
        if ui.key("l"):
            self._learn()
        if ui.key("k") and match and self.source.level.learns:
            keep_run(self.app, match.brain, self.source.name)

    def _learn(self) -> None:
        if self.source.level.learns:
            self._loader.train(self.source.level, lesson=True)

    def _draw_panels(self) -> None:
        ui, level, loader = self.app.ui, self.source.level, self._loader
        brain = loader.match.brain if loader.match else None
        if not (brain and level.learns):
            status = "Scripted"
        elif loader.lesson and loader.training.stage == "training":
            status = f"Learning, {loader.training.progress:.0%}"
        else:
            status = f"Trained for {brain.episodes:,} games"
        heading = draw_heading(ui, WIDTH, level.title, status)
        if brain and loader.lesson:
            draw_curve(ui, heading, brain)
        pressed = None if self.app.offscreen else draw_toolbar(ui, self.playback, level.learns)
        if pressed == "Learn":
            self._learn()
        elif pressed:
            self._menus.open("pause")

"""Which screen shows a source. A new kind of level adds its screens here."""

from typing import Literal

from ogrefield.view.app import App, Screen
from ogrefield.view.classics.crossing.screen import CrossingScreen
from ogrefield.view.classics.screen import ClassicScreen
from ogrefield.view.classics.tavern.screen import TavernScreen
from ogrefield.view.editor.screen import EditorScreen
from ogrefield.view.screens.play import PlayScreen
from ogrefield.view.screens.watch import WatchScreen
from ogrefield.view.sources import AnySource, ClassicSource

Mode = Literal["play", "watch", "edit"]
CLASSICS: dict[str, type[ClassicScreen]] = {"crossing": CrossingScreen, "tavern": TavernScreen}


def screen_for(app: App, source: AnySource, mode: Mode, speed: float = 1.0, learn: bool = False) -> Screen:
    if isinstance(source, ClassicSource):
        return CLASSICS[source.level.kind](app, source, mode == "play", speed, learn)
    if mode == "edit":
        return EditorScreen(app, source)
    if mode == "play":
        return PlayScreen(app, source)
    return WatchScreen(app, source, speed, learn)

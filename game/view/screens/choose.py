"""Which screen shows a source. A new kind of level adds its screens here."""

from typing import Literal

from game.view.app import App, Screen
from game.view.editor import open_editor
from game.view.screens.play import PlayScreen
from game.view.screens.watch import WatchScreen
from game.view.sources import Source

Mode = Literal["play", "watch", "edit"]


def screen_for(app: App, source: Source, mode: Mode, speed: float = 1.0, learn: bool = False) -> Screen:
    if mode == "edit":
        return open_editor(app, source)
    if mode == "play":
        return PlayScreen(app, source)
    return WatchScreen(app, source, speed, learn)

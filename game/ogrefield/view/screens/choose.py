"""Which screen shows a source. A new kind of level adds its screens here."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from ogrefield.level.editing.edit_session import EditSession
from ogrefield.view.app import App, Screen
from ogrefield.view.classics.crossing.screen import CrossingScreen
from ogrefield.view.classics.screen import ClassicScreen
from ogrefield.view.classics.tavern.screen import TavernScreen
from ogrefield.view.editor.screen import EditorScreen
from ogrefield.view.feeds import LineUp
from ogrefield.view.screens.command import CommandScreen
from ogrefield.view.screens.play import PlayScreen
from ogrefield.view.screens.watch import WatchScreen
from ogrefield.view.showing import Showing
from ogrefield.view.sources import AnySource, ClassicSource, Source, read_any_source

Mode = Literal["play", "watch", "edit"]
Prepared = tuple[Showing | None, Callable[[], Screen]]
CLASSICS: dict[str, type[ClassicScreen]] = {"crossing": CrossingScreen, "tavern": TavernScreen}


def screen_for(app: App, source: AnySource, mode: Mode, speed: float = 1.0, learn: bool = False) -> Screen:
    if isinstance(source, ClassicSource):
        return CLASSICS[source.level.kind](app, source, mode == "play", speed, learn)
    if mode == "edit":
        return EditorScreen(app, source)
    if mode == "play":
        return (CommandScreen if source.level.command and not source.brain else PlayScreen)(app, source)
    return WatchScreen(app, source, speed, learn)


def open_level(app: App, path: Path, mode: Mode, overrides: Sequence[str] = (), seed: int = 0) -> None:
    """Reads it and shapes its land on another thread, while the present screen plays on."""
    quality, before = app.quality, app.last_landscape

    def prepare() -> Prepared:
        source = read_any_source(path, overrides, seed)
        if not isinstance(source, Source):
            return None, lambda: screen_for(app, source, mode)
        if mode != "edit":
            showing = Showing(source.replay or LineUp(source.level), quality, before)
            return showing, lambda: screen_for(app, source, mode)
        session = EditSession(source.path, source.overrides)
        showing = Showing(LineUp(session.draft.sketch), quality, before)
        return showing, lambda: EditorScreen(app, source, session)

    def show(prepared: Prepared) -> None:
        app.prepared, make_screen = prepared
        app.last_landscape = app.prepared.landscape if app.prepared else before
        app.show(make_screen)

    app.jobs.start(prepare, show)

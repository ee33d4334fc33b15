"""Follows docs/designing.md in the real editor, and takes its pictures.

python -m tools.guide_pictures
"""

import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from ogrefield.level.editing import changes, map_changes, mission_changes
from ogrefield.level.editing.keys import set_key
from ogrefield.level.editing.painting import Mirror, Spot
from ogrefield.level.starter import write_starter
from ogrefield.view.app import App, Screen
from ogrefield.view.editor.screen import EditorScreen
from ogrefield.view.sources import read_source
from tools.benchmark.probes.editor import place_of
from tools.pictures import DRAWN, save_picture

WIDTH = 960
STEP = 0.1  # seconds
PLAYED_STEPS = 150  # before a picture, so that there are scores to see
ARC = "-abs(reds - blue - 4 * (1 - abs(2 * progress - 1)))"


def _run(app: App, steps: int = 10) -> None:
    for _ in range(steps):
        app.frame(STEP, render=False)


def _await(app: App, done: Callable[[], object]) -> None:
    _run(app)
    while not done():
        app.frame(0, render=False)
        time.sleep(STEP)
    _run(app, PLAYED_STEPS)


def _drag(app: App, editor: EditorScreen, *spots: Spot, let_go: bool = True) -> None:
    app.controls.press("mouse1")
    for spot in spots:
        app.controls.pointer = place_of(editor, *spot)
        _run(app, 1)
    if let_go:
        _let_go(app)


def _let_go(app: App) -> None:
    app.controls.release("mouse1")
    _run(app, 1)
    app.controls.pointer = None


def _make_clan(editor: EditorScreen, name: str) -> None:
    editor.state.change(changes.set_ogre, name, "count", 3)
    editor.state.make_team(name)


def _valley(app: App, editor: EditorScreen) -> None:
    state, painter = editor.state, editor.painter
    for name in ("red", "blue"):
        _make_clan(editor, name)
    state.change(changes.set_combine, "match", "contest")
    state.select("red")
    _await(app, lambda: editor.trials.after)
    save_picture(app, "designing-clans", WIDTH)

    state.change(set_key, ("clubs",), True)
    editor.turn_to("Map")
    state.change(map_changes.add_map)
    _await(app, lambda: editor.arena.level is state.level)
    painter.mirror = Mirror.TURNED
    _drag(app, editor, (0, 13), (5, 12), (9, 14), let_go=False)
    save_picture(app, "designing-river", WIDTH)
    _let_go(app)
    for symbol, spots in (
        ("=", [(4, 9), (4, 17)]),
        ("^", [(0, 0), (0, 6), (3, 0)]),
        ("#", [(16, 4), (17, 6)]),
    ):
        painter.take(symbol)
        _drag(app, editor, *spots)
    painter.take(role="camp")
    _drag(app, editor, (8, 3), (10, 3))
    painter.take(role="loot")
    _drag(app, editor, (2, 17), (6, 18))
    painter.take("A")
    _await(app, lambda: editor.arena.level is state.level)
    save_picture(app, "designing-valley", WIDTH)

    state.change(mission_changes.set_goal, ("win",), "reds > blues")
    editor.turn_to("Why")
    _await(app, lambda: editor.findings.explanation and editor.findings.fairness)
    save_picture(app, "designing-why", WIDTH)


def _comeback(app: App, editor: EditorScreen) -> None:
    state = editor.state
    _make_clan(editor, "red")
    state.change(changes.set_ogre, "blue", "control", "player")
    state.add_group()
    state.rename("group1", "arc")
    state.change(changes.set_formula, "arc", ARC)
    _await(app, lambda: (found := editor.findings.explanation) and found.result.trained == 1 and editor.ready)
    save_picture(app, "designing-arc", WIDTH)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(App(lambda _: Screen(), offscreen=True, size=DRAWN, quality="medium")) as app,
    ):
        for name, follow in (("realm", _valley), ("comeback", _comeback)):
            source = read_source(write_starter(str(Path(folder, name))))
            app.show(lambda source=source: EditorScreen(app, source))  # type: ignore[misc]
            _run(app, 1)
            assert isinstance(app.screen, EditorScreen)
            follow(app, app.screen)
            app.screen.state.session.save()


if __name__ == "__main__":
    main()

"""Follows docs/designing.md in the real editor, and takes its pictures.

python -m tools.guide_pictures
"""

import tempfile
import time
from contextlib import closing
from pathlib import Path

from ogrefield.level.editing import changes
from ogrefield.level.starter import write_starter
from ogrefield.view.app import App, Screen
from ogrefield.view.editor.screen import EditorScreen
from ogrefield.view.sources import read_source
from tools.pictures import DRAWN, save_picture

WIDTH = 960
STEP = 0.1  # seconds
PLAYED_STEPS = 150  # before a picture, so that there are scores to see


def _run(app: App, steps: int = 10) -> None:
    for _ in range(steps):
        app.frame(STEP, render=False)


def _await_results(app: App, editor: EditorScreen) -> None:
    _run(app)
    while editor.trials.after is None:
        _run(app, 1)
        time.sleep(STEP)
    _run(app, PLAYED_STEPS)


def _carry(app: App, editor: EditorScreen, name: str, target: str) -> None:
    """Drags one box over another, and holds it there."""
    _run(app)
    boxes = editor.diagram.view.visible
    app.controls.pointer = boxes[name].centre
    app.controls.press("mouse1")
    _run(app, 1)
    app.controls.pointer = (boxes[target].right - 30, boxes[target].bottom - 8)
    _run(app, 1)


def _let_go(app: App) -> None:
    app.controls.release("mouse1")
    _run(app, 1)
    app.controls.pointer = None


def _follow_guide(app: App, editor: EditorScreen) -> None:
    state = editor.state
    _await_results(app, editor)
    save_picture(app, "designing-start", WIDTH)

    state.change(changes.set_ogre, "red", "count", 3)
    _await_results(app, editor)
    state.add_group()
    state.rename("group1", "horde")
    _carry(app, editor, "red", "horde")
    save_picture(app, "designing-drag", WIDTH)
    _let_go(app)
    _carry(app, editor, "horde", "match")
    _let_go(app)
    _await_results(app, editor)

    for name in ("scout", "brute"):
        state.select("match")
        state.add_ogre()
        state.rename("ogre1", name)
    state.change(changes.set_ogre, "scout", "speed", 1.5)
    _carry(app, editor, "brute", "scout")
    _let_go(app)
    state.rename("team1", "clan")
    state.select("match")
    state.session.save()
    _await_results(app, editor)
    save_picture(app, "designing-factions", WIDTH)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(App(lambda _: Screen(), offscreen=True, size=DRAWN, quality="medium")) as app,
    ):
        editor = EditorScreen(app, read_source(write_starter(str(Path(folder, "realm")))))
        app.show(lambda: editor)
        _follow_guide(app, editor)


if __name__ == "__main__":
    main()

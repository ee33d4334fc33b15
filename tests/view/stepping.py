"""Works an offscreen App a frame at a time."""

import time

from ogrefield.view.screens.choose import screen_for
from ogrefield.view.sources import read_any_source
from tests.view.driver import PATIENCE


def wait_until(app, condition):
    """No time passes in the game."""
    deadline = time.monotonic() + PATIENCE
    app.frame(0, render=False)
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)
        app.frame(0, render=False)


def open_screen(app, path, mode, **options):
    app.show(lambda: screen_for(app, read_any_source(path), mode, **options))
    wait_until(app, lambda: app.screen.ready)
    return app.screen


def press(app, *keys, dt=0.1):
    for key in keys:
        app.controls.press(key)
        app.frame(dt, render=False)
        app.controls.release(key)


def save_and_wait(app, path, text, title):
    """Saves again now and then, since a watcher that has only just started may miss one."""
    saved = 0.0

    def is_on():
        nonlocal saved
        if time.monotonic() > saved + 1:
            saved = time.monotonic()
            path.write_text(text, "utf-8")
        return app.screen.arena.level.title == title

    wait_until(app, is_on)


def click(app, texts, words):
    """On these words, as the next frame shows them."""
    texts.clear()
    app.frame(0, render=False)
    app.controls.pointer = (texts[words][0] + 1, texts[words][1])
    app.controls.press("mouse1")
    app.controls.release("mouse1")
    for _ in range(3):
        app.frame(0, render=False)
    app.controls.pointer = None

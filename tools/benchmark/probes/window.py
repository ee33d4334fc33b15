"""The window, offscreen: what a frame costs, and how long it waits for anything."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

import yaml

from ogrefield.paths import LEVELS
from ogrefield.view import recording
from ogrefield.view.app import App, Screen
from ogrefield.view.screens.choose import Mode, open_level
from ogrefield.view.screens.title import TitleScreen
from ogrefield.view.screens.watch import WatchScreen
from ogrefield.view.sources import read_source

SIZE = (1280, 720)
DT = 1 / 60  # seconds
FRAMES = 300
DRAWN_SECONDS = 3.0
SAVES = 3

Wait = tuple[float, float]  # its seconds, and those of its longest frame


def frame_cost(level: str) -> float:
    """The window's own CPU seconds for each frame of a lesson, with every panel open."""
    with _watching(level, "high", learn=True) as (app, screen):
        began = time.thread_time()
        for _ in range(FRAMES):
            recording.timed_frame(app, DT, render=True)
        assert screen.loader and not screen.loader.error
        return (time.thread_time() - began) / FRAMES


def frame_rate(quality: str) -> float:
    with _watching("3v3", quality) as (app, _):
        frames, began = 0, time.perf_counter()
        while time.perf_counter() < began + DRAWN_SECONDS:
            _whole_frame(app)
            frames += 1
        return frames / (time.perf_counter() - began)


def first_start() -> Wait:
    began = time.perf_counter()
    with closing(App(TitleScreen, True, SIZE, "low")) as app:
        recording.still(app)
        _, longest = _wait(app, lambda: app.screen.ready)
        return time.perf_counter() - began, longest


def opening(level: str, mode: Mode) -> tuple[Wait, Wait]:
    """From the title screen until a level is on show and ready, and then back."""
    with closing(App(TitleScreen, True, SIZE, "high")) as app:
        _wait(app, lambda: isinstance(app.screen, TitleScreen) and app.screen.ready)
        recording.still(app)
        open_level(app, Path(level), mode)
        there = _wait(app, lambda: not isinstance(app.screen, TitleScreen) and app.screen.ready)
        app.go_home()
        return there, _wait(app, lambda: isinstance(app.screen, TitleScreen) and app.screen.ready)


def retraining() -> Wait:
    """From saving 3v1 with a change until its new ogres have finished training: the median of some saves."""
    path = Path("saved.yaml")
    path.write_bytes((LEVELS / "3v1.yaml").read_bytes())
    with _watching(path, "low") as (app, screen):
        loader = screen.loader
        assert loader
        waits = [
            (_save(app, screen, path), _wait(app, lambda: loader.training.stage == "done"))
            for _ in range(SAVES)
        ]
    seconds = median(shown[0] + trained[0] for shown, trained in waits)
    return seconds, max(longest for pair in waits for _, longest in pair)


def reload(level: str) -> Wait:
    """From saving a level with a change until it is on show. A crowd comes on before it is trained."""
    path = Path("saved.yaml")
    path.write_bytes(Path(level).read_bytes())
    with _watching(path, "low", learn=True) as (app, screen):
        return _save(app, screen, path)


@contextmanager
def _watching(level: Path | str, quality: str, learn: bool = False) -> Iterator[tuple[App, WatchScreen]]:
    with closing(App(lambda _: Screen(), True, SIZE, quality)) as app:
        screen = WatchScreen(app, read_source(level, ()), learn=learn)
        screen.buttons_shown, screen.arena.selected = True, 0
        app.show(lambda: screen)
        recording.get_ready(app)
        recording.still(app)
        yield app, screen


def _save(app: App, screen: WatchScreen, path: Path) -> Wait:
    """A new title misses the cache of trained levels, and a new field makes the scene be built afresh."""
    title = f"Saved at {time.time()}"
    changes = {"title": title, "field": {"seed": screen.arena.level.field.seed + 1}}
    path.write_text(yaml.safe_dump(yaml.safe_load(path.read_bytes()) | changes, sort_keys=False))
    return _wait(app, lambda: screen.arena.level.title == title)


def _wait(app: App, done: Callable[[], bool]) -> Wait:
    """At up to 60 frames a second. Their lengths run from start to start, so that no stall goes uncounted."""
    lengths = [0.0]
    while not done():
        began = time.perf_counter()
        _whole_frame(app)
        time.sleep(max(began + DT - time.perf_counter(), 0))
        lengths.append(time.perf_counter() - began)
    return sum(lengths), max(lengths)


def _whole_frame(app: App) -> None:
    """Offscreen, nothing waits for the drawing unless a pixel is read back."""
    app.frame(DT)
    if "GALLIUM_NOOP" not in os.environ:
        app.base.win.get_screenshot()

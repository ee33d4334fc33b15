"""The frame benchmark: what a frame costs, and how long the window waits for anything.

    python -m tools.frames [cost] [rates] [reload] [memory] [start]

Each figure comes from a process of its own, since the graphics driver reads its settings only once.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from game.paths import LEVELS, PACKAGE
from game.view import recording
from game.view.app import App, Screen
from game.view.coach import LESSON_SECONDS
from game.view.quality import QUALITIES
from game.view.screens.title import TitleScreen
from game.view.screens.watch import WatchScreen
from game.view.sources import read_source

SIZE = (1280, 720)
DT = 1 / 60  # seconds
NO_DRAWING = {"GALLIUM_NOOP": "1"}  # Mesa then skips the drawing, which leaves what a real GPU would

Figures = dict[str, float]


def frame_cost(ogres: int, quality: str = "high") -> Figures:
    """CPU milliseconds for each frame through a whole lesson, with every panel open and drawing skipped."""
    return _apart(_frame_cost, ogres, quality, environment=NO_DRAWING)


def frame_rate(quality: str, seconds: float = 5.0) -> Figures:
    """Watching 3v3 at 1280x720, really drawn."""
    return _apart(_frame_rate, quality, seconds)


def reload_time(saves: int = 5, drawing: bool = False) -> Figures:
    """From saving 3v1 with a change, until its ogres are on screen and until their training has ended."""
    return _apart(_reload_time, saves, environment={} if drawing else NO_DRAWING)


def memory_growth(saves: int = 60) -> Figures:
    """How far the peak of memory rises over so many reloads, after ten to warm up.

    Really drawn, though small, since memory leaks while Mesa skips the drawing.
    """
    return _apart(_memory_growth, saves)


def first_start() -> Figures:
    """The title screen, with nothing yet compiled or trained, and drawing skipped."""
    with tempfile.TemporaryDirectory() as cache:
        return _apart(_first_start, environment=NO_DRAWING | {"OGREFIELD_CACHE": cache})


def _apart(
    measure: Callable[..., Figures], *arguments: Any, environment: dict[str, str] | None = None
) -> Figures:
    call = f"frames.{measure.__name__}(*{arguments!r})"
    command = [sys.executable, "-c", f"from tools import frames; print(frames.json.dumps({call}))"]
    variables = os.environ | (environment or {})
    return json.loads(subprocess.check_output(command, cwd=PACKAGE.parent, env=variables))


@contextmanager
def _watching(
    level: Path | str, quality: str, *overrides: str, learn: bool = False, size: tuple[int, int] = SIZE
) -> Iterator[tuple[App, WatchScreen]]:
    with closing(App(lambda _: Screen(), True, size, quality)) as app:
        screen = WatchScreen(app, read_source(level, overrides), learn=learn)
        screen.buttons_shown, screen.arena.selected = True, 0
        app.show(lambda: screen)
        recording.get_ready(app)
        recording.still(app)
        yield app, screen


def _frame_cost(ogres: int, quality: str) -> Figures:
    counts = [f"ogres.{side}.count={ogres // 2}" for side in ("red", "blue")]
    with _watching("3v3", quality, *counts, learn=True) as (app, screen):
        frames, window, whole = round(LESSON_SECONDS / DT), time.thread_time(), time.process_time()
        for _ in range(frames):
            recording.timed_frame(app, DT, render=True)
        window = time.thread_time() - window
        assert screen.coach
        screen.coach.training.pace = 1000
        screen.coach.training.wait()
        if screen.coach.error:
            sys.exit(screen.coach.error)
        return {
            "window_ms": 1000 * window / frames,
            "with_learning_ms": 1000 * (time.process_time() - whole) / frames,
        }


def _frame_rate(quality: str, seconds: float) -> Figures:
    with _watching("3v3", quality) as (app, _):
        frames, began, spent = 0, time.perf_counter(), time.process_time()
        while time.perf_counter() < began + seconds:
            _whole_frame(app)
            frames += 1
        return {
            "fps": frames / (time.perf_counter() - began),
            "cpu_ms": 1000 * (time.process_time() - spent) / frames,
        }


def _whole_frame(app: App) -> None:
    """Offscreen, nothing waits for the drawing unless a pixel is read back."""
    app.frame(DT)
    if "GALLIUM_NOOP" not in os.environ:
        app.base.win.get_screenshot()


def _frames_until(app: App, done: Callable[[], bool], lengths: list[float]) -> None:
    """At up to 60 a second. Their lengths run from start to start, so that no stall goes uncounted."""
    while not done():
        began = time.perf_counter()
        _whole_frame(app)
        time.sleep(max(began + DT - time.perf_counter(), 0))
        lengths.append(time.perf_counter() - began)


def _reloads(saves: int, size: tuple[int, int], *overrides: str) -> Iterator[tuple[float, float, float]]:
    """For each save, the seconds until it is shown and until it is trained, and its longest frame."""
    text = (LEVELS / "3v1.yaml").read_text("utf-8")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "level.yaml")
        path.write_text(text, "utf-8")
        with _watching(path, "low", *overrides, size=size) as (app, screen):
            for save in range(saves):
                # A new count makes the scene be built afresh.
                yield _reload(app, screen, path, text.replace("count: 3", f"count: {2 + save % 2}"))


def _reload(app: App, screen: WatchScreen, path: Path, text: str) -> tuple[float, float, float]:
    coach, title, lengths = screen.coach, f"Saved at {time.time()}", [0.0]  # a new title misses the cache
    assert coach
    path.write_text(text.replace("Three against one", title), "utf-8")
    _frames_until(app, lambda: screen.arena.level.title == title, lengths)
    shown = sum(lengths)
    _frames_until(app, lambda: coach.training.stage == "done", lengths)
    return shown, sum(lengths), max(lengths)


def _reload_time(saves: int) -> Figures:
    shown, trained, longest = zip(*_reloads(saves, SIZE), strict=True)
    return {"shown_s": median(shown), "trained_s": median(trained), "longest_frame_ms": 1000 * max(longest)}


def _memory_growth(saves: int) -> Figures:
    reloads = _reloads(10 + saves, (320, 180), "learning.episodes=20")
    peaks = [resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024 for _ in reloads]
    return {"before_mb": peaks[9], "after_mb": peaks[-1]}


def _first_start() -> Figures:
    with closing(App(TitleScreen, True, SIZE, "low")) as app:
        began, lengths = time.perf_counter(), [0.0]
        recording.still(app)
        _frames_until(app, lambda: app.screen.ready, lengths)
        return {
            "ready_s": time.perf_counter() - began,
            "median_frame_ms": 1000 * median(lengths),
            "longest_frame_ms": 1000 * max(lengths),
        }


def main() -> None:
    parts: dict[str, dict[str, Callable[[], Figures]]] = {
        "cost": {f"{ogres:,} ogres": partial(frame_cost, ogres) for ogres in (6, 1000)},
        "rates": {quality: partial(frame_rate, quality) for quality in QUALITIES},
        "reload": {"drawing skipped": reload_time, "drawn": partial(reload_time, drawing=True)},
        "memory": {"60 reloads": memory_growth},
        "start": {"empty cache": first_start},
    }
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"There is no part {', '.join(unknown)}. Choose from: {', '.join(parts)}.")
    for part in sys.argv[1:] or parts:
        for case, measure in parts[part].items():
            figures = "  ".join(f"{name} {value:.2f}" for name, value in measure().items())
            print(f"{part:<7}{case:<17}{figures}", flush=True)


if __name__ == "__main__":
    main()

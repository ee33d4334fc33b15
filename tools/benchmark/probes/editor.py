"""Painting in the editor, offscreen: what its frames cost, and how soon the ogres follow."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import mean, median

import numpy as np

from ogrefield.level.editing.rewrite import read_data, rewrite
from ogrefield.level.generator import fair_map
from ogrefield.level.starter import MAP_STARTER
from ogrefield.training.evaluation import evaluate
from ogrefield.view import recording
from ogrefield.view.app import App, Screen
from ogrefield.view.display import capture
from ogrefield.view.editor.screen import EditorScreen
from ogrefield.view.sources import read_source
from ogrefield.view.widgets.rect import Point
from tools.benchmark.probes.window import DT, SIZE

STROKES, STROKE_FRAMES = 5, 20
LONGEST_PAUSE = 0.25  # seconds, in case no other thread has work
EPISODES = 20
PATCH = 1  # pixels each way from a tile's middle
CHANGED = 25  # of 255, in the mean of a patch's colours


class Frames:
    """At up to 60 a second, by the clock and by the process's CPU time, so that a busy machine adds none."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.cpu: list[float] = []  # the window's own seconds for each
        self.clock: list[float] = []

    def step(self) -> None:
        began, spent, used = time.perf_counter(), time.thread_time(), time.process_time()
        self._app.frame(DT)
        self.cpu.append(time.thread_time() - spent)
        self.clock.append(time.perf_counter() - began)
        time.sleep(max(began + DT - time.perf_counter(), 0))
        while time.process_time() < used + DT and time.perf_counter() < began + LONGEST_PAUSE:
            time.sleep(DT / 4)

    def until(self, done: Callable[[], object]) -> None:
        while not done():
            self.step()


def strokes(side: int) -> dict[str, float]:
    """Each is a bar of mud, painted while the ogres are still training on the last."""
    waits, spent, scores = [], [], []
    with _editing(side) as (app, editor):
        frames, shown = Frames(app), []
        for number in range(STROKES):
            row = side // 4 + 2 * number
            app.controls.press("mouse1")
            for column in np.linspace(side // 4, 3 * side // 4, STROKE_FRAMES).round().tolist():
                app.controls.pointer = place_of(editor, row, column)
                frames.step()
            app.controls.release("mouse1")
            began, used, before = time.perf_counter(), time.process_time(), editor.arena.level
            frames.until(lambda before=before: editor.arena.level is not before and editor.ready)  # type: ignore[misc]
            waits.append(time.perf_counter() - began)
            spent.append(time.process_time() - used)
            assert editor.arena.match
            assert editor.arena.level is editor.state.level
            shown.append((editor.arena.level, editor.arena.match.brain))
        editor.turn_to("Why")
        frames.until(lambda: editor.findings.explanation)
    for level, brain in shown:
        rival = level.ogres["blue"].model_copy(update={"control": "nearest"})
        tested = evaluate(level.model_copy(update={"ogres": level.ogres | {"blue": rival}}), brain, EPISODES)
        scores.append(tested.wins["war"]["reds"])
    return {
        "usual frame": median(frames.cpu),
        "longest frame": max(frames.cpu),
        "longest frame by the clock": max(frames.clock),
        "wait": max(waits),
        "spent": max(spent),
        "score": mean(scores),
    }


def frames_until_seen(side: int) -> int:
    """From the pointer's crossing a tile until the picture of that tile changes. The pointer has left it."""
    with _editing(side) as (app, editor):
        editor.arena.playback.paused = True
        editor.painter.take("~")
        row = side // 2
        column = next(at for at in range(side // 4, side) if fair_map(0, side, side).split()[row][at] == ".")
        x, y = (round(part * app.ui.scale) for part in place_of(editor, row, column))

        def look() -> np.ndarray:
            app.frame(0)
            return capture(app.base)[y - PATCH : y + PATCH + 1, x - PATCH : x + PATCH + 1].mean(axis=(0, 1))

        app.controls.pointer = place_of(editor, row, column - 6)
        app.controls.press("mouse1")
        before = look()
        app.controls.pointer = place_of(editor, row, column + 6)
        return next(count for count in range(1, 100) if np.abs(look() - before).mean() > CHANGED)


@contextmanager
def _editing(side: int) -> Iterator[tuple[App, EditorScreen]]:
    """A title of its own misses the cache of trained levels."""
    path, text = Path("painted.yaml"), MAP_STARTER.read_text("utf-8")
    path.write_text(
        rewrite(text, read_data(text) | {"title": f"At {time.time()}", "map": fair_map(0, side, side)})
    )
    with closing(App(lambda _: Screen(), True, SIZE, "low")) as app:
        editor = EditorScreen(app, read_source(path))
        app.show(lambda: editor)
        editor.turn_to("Map")
        editor.painter.take(",")
        recording.get_ready(app)
        for _ in range(20):  # the camera settles
            app.frame(0.25, render=False)
        app.frame(DT)
        yield app, editor


def place_of(editor: EditorScreen, row: float, column: float) -> Point:
    tile_map, arena = editor.state.level.tile_map, editor.arena
    assert tile_map
    x, y = (column + 0.5) * tile_map.tile, tile_map.height - (row + 0.5) * tile_map.tile
    across, down = arena.project(np.array([[x, y, arena.scene.height_at(x, y)]]))[0][0].tolist()
    return across, down

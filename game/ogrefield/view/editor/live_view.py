"""The match beside the editor's panels: the latest level's, or one test episode that is being looked into."""

import time
from functools import partial

import numpy as np
from panda3d.core import Point2, Point3

from ogrefield.training.match import Match
from ogrefield.view.app import App
from ogrefield.view.arena import Arena
from ogrefield.view.background_tasks import BackgroundTask
from ogrefield.view.editor.editor_state import EditorState
from ogrefield.view.editor.form import split
from ogrefield.view.editor.trials import Result, Trials
from ogrefield.view.feeds import Feed, LineUp
from ogrefield.view.hud.overlays import Overlays
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Point, Rect

PATIENCE = 1.0  # seconds of compiling, after which a level's land is shown without its match
SPEEDS = {"1×": 1.0, "4×": 4.0, "16×": 16.0}
BANNER = 50  # its height
REFINEMENTS = 4  # of the height at which a ray meets the land


class LiveView:
    def __init__(self, app: App, state: EditorState, trials: Trials) -> None:
        self._app, self._state, self._trials = app, state, trials
        self.arena = Arena(app, trials.loader.match or LineUp(trials.loader.training.level))
        self.watching = ""  # the relation whose failing episode is on show
        self._overlays, self._finding = Overlays(), BackgroundTask[Match]()
        self._next: Feed | None = None  # it waits for the one before, so that no landscapes pile up
        self._is_building = False
        self._compiling_since: tuple[object, float] = (None, 0.0)

    def watch(self, result: Result, name: str, episode: int) -> None:
        self.watching = name
        self._finding.start(
            partial(Match, result.tested.level, result.brain, self._trials.loader.seed, episode)
        )

    def go_live(self) -> None:
        if self.watching:
            self._finding.drop()
            self.watching, self._next, self.arena.playback.speed = "", self._trials.loader.match, 1.0

    def frame(self, dt: float, painting: bool) -> None:
        """While `painting`, the left button is not for the camera or for picking an ogre."""
        ui, controls, arena = self._app.ui, self._app.controls, self.arena
        self._bring_on()
        # The camera's keys would be letters typed in a field.
        if (controls.button or controls.wheel) and not (painting and controls.button == "mouse1"):
            arena.steer_camera(dt)
        is_click = controls.released and not (controls.dragged or painting)
        if is_click and controls.pointer and ui.is_clear(controls.pointer) and controls.pressed_at:
            ogre = arena.ogre_at(controls.pointer)
            self._state.select(None if ogre is None else arena.cast.entry_of(ogre))
        chosen = arena.level.ogre_ranges.get(self._state.selected or "")
        arena.selected, arena.playback.repeats = chosen.start if chosen else None, not self.watching
        arena.frame(dt)
        self._overlays.draw(ui, arena, dt)

    def ground_at(self, point: Point) -> Point | None:
        """East and north, in metres, of the land under a point of the canvas."""
        base, window, near, far = self._app.base, self._app.ui.window, Point3(), Point3()
        base.camLens.extrude(
            Point2(2 * point[0] / window.width - 1, 1 - 2 * point[1] / window.height), near, far
        )
        eye, end = (np.array(base.render.get_relative_point(base.cam, each)) for each in (near, far))
        if end[2] >= eye[2]:
            return None
        height = 0.0
        for _ in range(REFINEMENTS):
            x, y, _ = eye + (end - eye) * (eye[2] - height) / (eye[2] - end[2])
            height = float(self.arena.scene.height_at(*np.clip((x, y), 0, self.arena.level.extent)))
        return float(x), float(y)

    def draw_banner(self, room: Rect) -> None:
        """At the foot of the room, while an episode is being watched."""
        if not self.watching:
            return
        ui, playback, snapshot = self._app.ui, self.arena.playback, self.arena.snapshot
        row, back = split(ui.panel(room.below(room.height - BANNER), colour=theme.SOLID_PANEL), 150)
        row, speeds = split(row, 130)
        words = f"Test episode {snapshot.episode + 1}, in which {self.watching} fails"
        ui.text(words, (row.x, row.y + 6), theme.SMALL, theme.GOLD, room=row.width)
        ui.bar(Rect(row.x, row.bottom - 6, row.width - theme.GAP, 6), snapshot.progress)
        for (label, speed), rect in zip(SPEEDS.items(), speeds.columns(len(SPEEDS), 3), strict=True):
            if ui.button(rect, label, chosen=playback.speed == speed, font=theme.SMALL):
                playback.speed = speed
        if ui.button(back, "Back to the live match", hint="Esc", font=theme.SMALL):
            self.go_live()

    def close(self) -> None:
        self._finding.drop()
        self.arena.close()

    def _bring_on(self) -> None:
        if match := self._trials.follow(self._state.draft):
            self.go_live()
        self._next = match or self._finding.poll() or self._line_up() or self._next
        due = None
        if self._next and not self._is_building:
            due, self._next, self._is_building = self._next, None, True
        if self.arena.bring_on(due):
            self._overlays, self._is_building = Overlays(), False

    def _line_up(self) -> LineUp | None:
        """The first map on a computer takes a while to compile."""
        training, now = self._trials.loader.training, time.monotonic()
        if training is not self._compiling_since[0]:
            self._compiling_since = (training, now)
        if training.stage != "compiling" or now < self._compiling_since[1] + PATIENCE:
            return None
        self._compiling_since = (training, float("inf"))
        return None if training.level is self.arena.level else LineUp(training.level)

"""Behind the title screen the picked mission plays itself, which also gets its code compiled."""

import contextlib
import time
from functools import partial
from pathlib import Path

from ogrefield.campaign.packs import bundled_pack
from ogrefield.errors import InputError
from ogrefield.level import load_level
from ogrefield.training.cache import recall
from ogrefield.training.match import Match
from ogrefield.view.app import App
from ogrefield.view.arena import MOST_IN_A_BACKDROP, Arena
from ogrefield.view.background_tasks import BackgroundTask
from ogrefield.view.cameras import Shot
from ogrefield.view.feeds import LineUp
from ogrefield.view.match_loader import LOADING_SECONDS, report_compiling

DRIFT = 3.0  # degrees a second that the camera circles
YAW, PITCH, DISTANCE, LIFT = -15.0, 13.0, 46.0, 5.0  # degrees and metres
SETTLING = 0.35  # seconds for which a mission must stay picked


class Backdrop:
    def __init__(self, app: App) -> None:
        """It begins on the last small level that was on show, whose landscape is at hand."""
        self._app = app
        if app.last_backdrop:
            level, app.last_landscape = app.last_backdrop
        else:
            level = load_level(app.progress.next_mission(bundled_pack()).path)
        self.arena = Arena(app, LineUp(level))
        self.arena.audible = False
        self._making = BackgroundTask[Match | None]()
        self._picked: Path | None = None
        self._asked: Path | None = None
        self._picked_at = self._asked_at = 0.0
        self._aim()

    @property
    def ready(self) -> bool:
        """Its first match has been made, or can't be."""
        return self.arena.match is not None or (self._asked is not None and not self._making.busy)

    def frame(self, dt: float, picked: Path | None) -> None:
        arena, now = self.arena, time.monotonic()
        if picked and picked != self._picked:
            self._picked_at, self._picked = now if self._picked else 0.0, picked
        # One at a time, since compiling can't be stopped.
        if (
            self._picked
            and self._picked != self._asked
            and now > self._picked_at + SETTLING
            and not self._making.busy
        ):
            self._asked, self._asked_at = self._picked, now
            self._making.start(partial(_match_of, self._picked))
        if arena.bring_on(self._making.poll()):
            self._aim()
        arena.camera.turn(-DRIFT * dt, 0)
        arena.frame(dt)

    def report(self) -> None:
        if self._making.busy and (waited := time.monotonic() - self._asked_at) > LOADING_SECONDS:
            report_compiling(self._app.notices, waited)

    def close(self) -> None:
        self._making.drop()
        self.arena.close()

    def _aim(self) -> None:
        camera, (x, y) = self.arena.camera, self.arena.positions[0].tolist()
        camera.view, camera.shots["follow"] = (
            "follow",
            Shot(x, y, YAW, PITCH, DISTANCE, LIFT, aside=-0.08, above=-0.05),
        )
        camera.cut()


def _match_of(path: Path) -> Match | None:
    """Nothing is trained for it. What is wrong with a level is told when that is opened."""
    with contextlib.suppress(InputError):
        level = load_level(path)
        if level.ogre_count <= MOST_IN_A_BACKDROP:
            return Match(level, recall(level, 0) if level.learns else None, can_rerun=False)
    return None

"""Gets a level's ogres ready in the background, and hands over a match when they are."""

import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from ogrefield.errors import InputError
from ogrefield.level import AnyLevel, Level
from ogrefield.training.background import BackgroundTraining
from ogrefield.training.kinds import AnyBrain
from ogrefield.training.match import Match
from ogrefield.view.background_tasks import BackgroundTask
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.notices import Notices

LESSON_SECONDS = 45.0  # over which learning is spread to be watched, at normal speed
LESSON_SECONDS_ON_A_MAP = 90.0  # where a single errand takes ten or more
PATIENCE = 1.5  # seconds after a change, when its ogres come on even if they are still training
BRAIN_INTERVAL = 0.25  # seconds between handing a match its newest brain
LOADING_SECONDS = 2.0  # compiled code loads within this; any longer and it is being compiled
COMPILING_SECONDS = 15.0


class MatchLoader:
    def __init__(
        self,
        level: AnyLevel,
        seed: int = 0,
        brain: AnyBrain | None = None,
        lesson: bool = False,
        make_match: Callable[..., Any] = Match,
        afresh: bool = True,
    ) -> None:
        """`make_match` takes the level, a brain and the seed. A lesson starts from nothing if `afresh`."""
        self._afresh = afresh
        self.seed, self._make_match = seed, make_match
        self.match: Any = None  # the latest handed over
        self._making = BackgroundTask[Any]()
        self._start(level, brain, lesson)

    def train(self, level: AnyLevel, lesson: bool = False, brain: AnyBrain | None = None) -> None:
        """Drops any training under way. In a `lesson` the ogres come on untrained, and learn slowly.

        Given a `brain`, they use it as it is.
        """
        self.close()
        self._start(level, brain, lesson)

    def _start(self, level: AnyLevel, brain: AnyBrain | None, lesson: bool) -> None:
        self.lesson = lesson and level.learns
        on_a_map = isinstance(level, Level) and level.uses_map_rules
        self.seconds = seconds = (LESSON_SECONDS_ON_A_MAP if on_a_map else LESSON_SECONDS) * self.lesson
        self.training = BackgroundTraining(
            level, self.seed, seconds, None if self.lesson else brain, self._afresh
        )
        self._began = self._brain_given = time.monotonic()
        self._handed_over = False

    def poll(self) -> Any:
        """Call once a frame. Returns a new match, once for each training."""
        training, now = self.training, time.monotonic()
        stage, brain = training.stage, training.brain
        if match := self._making.poll():
            self.match = match
            return match
        if self._handed_over:
            is_due = not self._making.busy and now > self._brain_given + BRAIN_INTERVAL
            if is_due and brain is not self.match.brain:
                self._brain_given = now
                self.match.use_brain(brain)
            return None
        # The bundled brain plays well at once, and improves on screen.
        has_head_start = isinstance(training.level, Level) and training.level.learning.start == "bundled"
        hurried = self.lesson or has_head_start or (self.match is not None and now > self._began + PATIENCE)
        # Training that fails leaves a match that is on alone; if none is, its last good brain will do.
        usable = {"done": True, "training": hurried, "failed": self.match is None}.get(stage)
        if brain is not None and usable:
            self._handed_over = True
            self._making.start(partial(self._make_match, training.level, brain, self.seed))
        return None

    @property
    def error(self) -> str | None:
        error = self.training.error
        if error is None:
            return None
        return str(error) if isinstance(error, InputError) else f"Training failed: {error!r}"

    def report(self, notices: Notices) -> None:
        """Call once a frame, to show progress or what went wrong."""
        training, waited = self.training, time.monotonic() - self._began
        if self.error:
            notices.hold(self.error, theme.BAD)
        elif training.stage == "compiling":
            report_compiling(notices, waited)
        elif training.stage == "training" and not self.lesson:
            notices.hold("Training the ogres", progress=training.progress)

    def close(self) -> None:
        self.training.cancel()
        self._making.drop()


def report_compiling(notices: Notices, waited: float) -> None:
    compiling = "Compiling the simulation. Only the first start has to."
    text = compiling if waited > LOADING_SECONDS else "Waking the ogres"
    notices.hold(text, progress=1 - math.exp(-1.5 * waited / COMPILING_SECONDS))

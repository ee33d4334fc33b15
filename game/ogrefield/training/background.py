"""Compiling and training on another thread, for a window that must keep drawing."""

import threading
import time
from typing import Any, Literal

from ogrefield.level import AnyLevel
from ogrefield.training.cache import recall, remember
from ogrefield.training.cores import usable_cores
from ogrefield.training.kinds import AnyBrain, AnyTrainer, kind_of


class BackgroundTraining:
    """Starts at once. Read its fields from any thread.

    Given `seconds`, it ignores the cache and spreads the learning over about that long, slowly at first, so
    that it can be watched: from nothing, if `afresh`. Given `start`, it trains nothing and only gets the
    compiled code ready.
    """

    def __init__(
        self,
        level: AnyLevel,
        seed: int = 0,
        seconds: float = 0,
        start: AnyBrain | None = None,
        afresh: bool = True,
    ) -> None:
        self.level: Any = level
        self.stage: Literal["compiling", "training", "done", "failed"] = "compiling"
        self.progress = 0.0
        self.brain: Any = None  # the latest; once there is one, making a Match no longer compiles
        self.error: Exception | None = None
        self.pace = 1.0  # multiplies how quickly `seconds` pass; 0 pauses
        self._afresh = afresh
        self._cancelled = threading.Event()
        self._thread = threading.Thread(target=self._work, args=(seed, seconds, start), daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self._cancelled.set()

    def wait(self) -> None:
        self._thread.join()

    def _work(self, seed: int, seconds: float, start: AnyBrain | None) -> None:
        try:
            kind = kind_of(self.level)
            kind.warm_up(self.level)
            self.brain = start or (None if seconds else recall(self.level, seed))
            if not self.brain:
                level = kind.from_nothing(self.level) if seconds and self._afresh else self.level
                self._train(kind.trainer(level, seed, cores=max(usable_cores() - 1, 1)), seconds)
            self.progress, self.stage = 1.0, "done"
        except Exception as error:
            self.error, self.stage = error, "failed"

    def _train(self, trainer: AnyTrainer, seconds: float) -> None:
        self.brain, self.stage = trainer.brain, "training"
        shown, last, full_length = 0.0, time.monotonic(), trainer.planned
        while trainer.brain.episodes < trainer.planned and not self._cancelled.wait(0.05 if seconds else 0):
            now = time.monotonic()
            shown, last = shown + (now - last) * self.pace, now
            share = min(shown / seconds, 1.0) ** 4 if seconds else 1.0
            for self.brain in trainer.stretches(int(share * full_length)):
                self.progress = min(self.brain.episodes / trainer.planned, 1.0)
                if self._cancelled.is_set() or self.progress == 1:
                    break
        if trainer.brain.episodes >= trainer.planned:
            remember(trainer.brain)

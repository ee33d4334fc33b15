"""The match that spectators see: the ogres with their latest brain, in a world apart from their training."""

import math
from collections.abc import Iterable, Iterator

from ogrefield.server.messages import write_progress, write_snapshot
from ogrefield.training.brain import Brain
from ogrefield.training.match import Match
from ogrefield.world.snapshot import TICKS_PER_SECOND

BRAIN_INTERVAL = 0.5  # seconds between taking on the latest brain
INTERVAL = 3 * TICKS_PER_SECOND  # between two episodes
OGRE_TICKS = 100_000  # in one frame at most, which bounds what a high speed costs


class Exhibition:
    def __init__(self, brain: Brain, speed: float) -> None:
        self.latest = brain
        self.speed = speed
        self._match = Match(brain.level, brain, brain.seed, can_rerun=False)
        self._progress = write_progress(brain)
        self._brain_age = math.inf
        self._ticks_due = 0.0

    def following(self, stretches: Iterable[Brain]) -> Iterator[Brain]:
        """The stretches, with each brain noted as the latest. It does no more on training's thread."""
        for brain in stretches:
            self.latest = brain
            yield brain

    def frame(self, seconds: float) -> tuple[bytes, bytes]:
        """Moves on by so long. Returns the messages that tell how training and the match stand."""
        match, brain = self._match, self.latest
        self._brain_age += seconds
        if brain is not match.brain and self._brain_age > BRAIN_INTERVAL:
            match.use_brain(brain)
            self._progress, self._brain_age = write_progress(brain), 0.0
        self._ticks_due += seconds * self.speed * TICKS_PER_SECOND
        if not match.over:
            ticks, self._ticks_due = divmod(self._ticks_due, 1)
            match.advance(int(min(ticks, OGRE_TICKS // match.level.ogre_count)))
        elif self._ticks_due > INTERVAL:
            match.begin(match.episode + 1)
            self._ticks_due = 0.0
        return self._progress, write_snapshot(match.snapshot())

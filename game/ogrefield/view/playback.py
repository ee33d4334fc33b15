"""Turns the window's seconds into a feed's ticks. Speed is only how many there are in a frame."""

import math
import time

from ogrefield.training.match import Match
from ogrefield.view.feeds import Feed
from ogrefield.world.snapshot import TICKS_PER_SECOND
from ogrefield.world.state import STEP_TICKS

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 64, 256, math.inf)
TIME_BOX = 0.012  # seconds of simulating in one frame, at most
OGRE_TICKS = 30_000  # between looks at the clock: about a millisecond
INTERVAL = 3.0  # seconds between two episodes, at normal speed


class Playback:
    def __init__(self, speed: float = 1.0, repeats: bool = True) -> None:
        self.speed = speed
        self.paused = False
        self.repeats = repeats  # a live match goes on to its next episode
        self.fraction = 0.0  # of a tick, by which the picture is ahead of the feed
        self.reached_speed = 1.0
        self._rested = 0.0  # ticks since the episode ended

    def shift_speed(self, notches: int) -> None:
        if notches > 0:
            self.speed = next((speed for speed in SPEEDS if speed > self.speed), self.speed)
        elif notches < 0:
            self.speed = next((speed for speed in SPEEDS[::-1] if speed < self.speed), self.speed)

    def step(self, feed: Feed) -> None:
        """Pauses, and moves on by one action on flat ground."""
        self.paused = True
        if feed.over:
            self._next_episode(feed)
        else:
            feed.advance(STEP_TICKS)

    def run(self, feed: Feed, dt: float) -> None:
        if self.paused or dt <= 0:
            return
        due = min(self.fraction + dt * self.speed * TICKS_PER_SECOND, 1e9)
        whole, self.fraction = int(due), due % 1
        done = self._spend(feed, whole)
        self.reached_speed += (done / TICKS_PER_SECOND / dt - self.reached_speed) * min(2 * dt, 1)

    def _spend(self, feed: Feed, ticks: int) -> int:
        """Returns how many were played. Those that don't fit in the time box are dropped."""
        deadline, stride = time.perf_counter() + TIME_BOX, max(OGRE_TICKS // feed.level.ogre_count, 1)
        played = 0
        while ticks > 0:
            if feed.over:
                rest = min(ticks, math.ceil(INTERVAL * TICKS_PER_SECOND - self._rested))
                self._rested, ticks = self._rested + rest, ticks - rest
                if ticks == 0 or not self._next_episode(feed):
                    break
            before = feed.tick
            feed.advance(min(ticks, stride))
            played, ticks, self._rested = played + feed.tick - before, ticks - min(ticks, stride), 0
            if time.perf_counter() > deadline:
                break
        return played

    def _next_episode(self, feed: Feed) -> bool:
        if self.repeats and isinstance(feed, Match):
            feed.begin(feed.episode + 1)
        return not feed.over

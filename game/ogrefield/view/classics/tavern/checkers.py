"""The thirty checkers. Whatever changes the position, each one flies to where it now belongs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from panda3d.core import Vec3

from ogrefield.classics.tavern.rules import OFF, OPENING
from ogrefield.view.classics.tavern.layout import spot

FLIGHT_SECONDS = 0.45
ARC = 1.5  # of the board's units, at the top of a flight


@dataclass
class Checker:
    start: Vec3
    end: Vec3
    flown: float = 1.0  # from 0 to 1

    @property
    def at(self) -> Vec3:
        eased = self.flown**2 * (3 - 2 * self.flown)
        return self.start + (self.end - self.start) * eased + Vec3(0, 0, ARC * math.sin(math.pi * self.flown))


class Checkers:
    """One side's."""

    def __init__(self, side: int) -> None:
        self._side = side
        spots = ([Vec3(*spot(side, place, n)) for n in range(count)] for place, count in enumerate(OPENING))
        self.stacks = [[Checker(at, at) for at in stack] for stack in spots]

    def arrange(self, counts: Sequence[int]) -> None:
        pairs = list(zip(self.stacks, counts, strict=True))
        lifted = [stack.pop() for stack, count in pairs for _ in range(len(stack) - count)]
        for place, (stack, count) in enumerate(pairs, OFF):
            while len(stack) < count:
                stack.append(Checker(lifted.pop(0).at, Vec3(*spot(self._side, place, len(stack))), 0))

    def fly(self, seconds: float) -> None:
        for stack in self.stacks:
            for checker in stack:
                checker.flown = min(checker.flown + seconds / FLIGHT_SECONDS, 1)

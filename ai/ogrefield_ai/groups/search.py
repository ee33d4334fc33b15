"""A quick, repeatable search for the whole scores at which a function is lowest."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

Point = list[float]
MOST_PAIRED = 8  # with more names than this, they aren't moved two at a time
PAIR_STEPS = (1, -1, 2, -2, 3, -3)


class Search:
    """Descends from each start in turn, until the cost is low `enough` or its `tries` are spent."""

    def __init__(
        self,
        cost: Callable[[Sequence[float]], float],
        ranges: Sequence[tuple[float, float]],
        enough: float,
        tries: int,
    ) -> None:
        self._cost, self._ranges, self._enough, self.tries = cost, ranges, enough, tries

    def lowest(self, starts: Iterable[Sequence[float]]) -> tuple[float, Point]:
        best: tuple[float, Point] = math.inf, []
        for start in starts:
            found = self._descend(self._inside(start))
            if found[0] < best[0]:
                best = found
            if self._done(best[0]):
                break
        return best

    def _done(self, cost: float) -> bool:
        return cost <= self._enough or self.tries <= 0

    def _inside(self, point: Iterable[float]) -> Point:
        pairs = zip(point, self._ranges, strict=True)
        return [float(min(max(round(score), low), high)) for score, (low, high) in pairs]

    def _descend(self, point: Point) -> tuple[float, Point]:
        cost, moved = self._cost(point), True
        while moved:
            moved = False
            for move in _moves(point):
                if self._done(cost):
                    return cost, point
                stride = 1
                while True:  # doubling for as long as it pays
                    self.tries -= 1
                    trial = self._inside(score + stride * move.get(at, 0) for at, score in enumerate(point))
                    if trial == point or (after := self._cost(trial)) >= cost - 1e-11 * abs(cost):
                        break
                    cost, point, moved, stride = after, trial, True, stride * 2
                if moved and len(move) > 1:  # back to the simple moves, which are fewer
                    break
        return cost, point


def _moves(point: Point) -> Iterator[Mapping[int, float]]:
    places = range(len(point))
    for place in places:
        yield from ({place: 1}, {place: -1})
    yield from (dict.fromkeys(places, 1), dict.fromkeys(places, -1), dict(enumerate(point)))
    if len(point) <= MOST_PAIRED:
        for other_step, (one, other) in itertools.product(PAIR_STEPS, itertools.permutations(places, 2)):
            if abs(other_step) > 1 or one < other:
                yield from ({one: 1, other: other_step}, {one: -1, other: -other_step})

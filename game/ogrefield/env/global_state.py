"""A snapshot as one flat array of numbers within bounds."""

import math

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ogrefield.level import Level
from ogrefield.world.snapshot import ARRAYS, TICKS_PER_SECOND, Snapshot, row_counts

LIMIT = 10_000  # either way, for what the rules don't bound, such as a score
LEFT_OUT = ("origin", "began", "serials", "scores")  # of the past, mere labels, or among the measures


class GlobalState:
    def __init__(self, level: Level) -> None:
        counts = row_counts(level)
        self._shapes = {
            name: array.shape(counts[array.per]) for name, array in ARRAYS.items() if name not in LEFT_OUT
        }
        bounds = np.clip([(0, 1), *(ARRAYS[name].bounds(level) for name in self._shapes)], -LIMIT, LIMIT)
        sizes = [1, *(math.prod(shape) for shape in self._shapes.values())]
        self.space = spaces.Box(*np.repeat(bounds.astype(np.float32), sizes, axis=0).T)

    def names(self) -> list[str]:
        shapes = self._shapes.items()
        return [
            "progress",
            *(f"{name}{list(index)}" for name, shape in shapes for index in np.ndindex(shape)),
        ]

    def of(self, snapshot: Snapshot) -> NDArray[np.float32]:
        arrays = {name: getattr(snapshot, name) for name in self._shapes}
        arrays["ends"] = (snapshot.ends - snapshot.tick) / TICKS_PER_SECOND
        flat = np.concatenate([[snapshot.progress], *(array.ravel() for array in arrays.values())])
        return flat.clip(self.space.low, self.space.high).astype(np.float32)

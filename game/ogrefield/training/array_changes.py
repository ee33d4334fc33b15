"""One of a snapshot's arrays all through a replay, kept as its changes."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

LAST_TICK = np.iinfo(np.int32).max


class Changes(NamedTuple):
    """When, which row, and to what, in the order of time. Every row is there at tick 0."""

    ticks: NDArray[np.int32]
    rows: NDArray[np.int32]
    values: NDArray[Any]

    def apply(self, array: NDArray[Any], after: int, until: int) -> None:
        """Takes the array from how it was at one tick to how it is at a later one."""
        first, end = self.ticks.searchsorted(np.array([after, until], np.int32), side="right")
        if first < end:  # only a row's latest change counts
            touched, from_end = np.unique(self.rows[first:end][::-1], return_index=True)
            array[touched] = self.values[end - 1 - from_end]

    def at(self, ticks: NDArray[Any], rows: NDArray[Any]) -> NDArray[Any]:
        """What each of those rows held at the tick that goes with it."""
        keys = self.rows.astype(np.int64) << 32 | self.ticks
        order = np.argsort(keys, kind="stable")
        wanted = rows.astype(np.int64) << 32 | np.clip(ticks, 0, LAST_TICK)
        return self.values[order[keys[order].searchsorted(wanted, side="right") - 1]]

    def after_start(self) -> "Changes":
        return Changes(*(part[self.ticks > 0] for part in self))


def changes_to(array: NDArray[Any], before: NDArray[Any] | None, tick: int) -> Changes:
    changed = np.ones(array.shape, bool) if before is None else array != before
    rows = np.flatnonzero(changed.any(axis=1) if changed.ndim > 1 else changed).astype(np.int32)
    return Changes(np.full(len(rows), tick, np.int32), rows, array[rows])

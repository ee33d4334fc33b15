"""A saved match. It holds what happened, not how to make it happen, so it outlasts changes to the rules."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ogrefield.files import write_atomically
from ogrefield.level import Level, dump_level, parse_level
from ogrefield.tensors import demand, demand_layout, is_within, pack_tensors, read_tensors, refusing_damage
from ogrefield.training.snapshots import array_layout, demand_in_range
from ogrefield.world.snapshot import Snapshot
from ogrefield.world.terrain import SAMPLES, make_heights

VERSION = 1
SUFFIX = ".replay"
HIGHEST_HILL = 1000  # metres
_PARTS = ("ticks", "rows", "values")


def save_replay(path: Path, level: Level, snapshots: Iterable[Snapshot], player: int | None = None) -> None:
    """Takes a snapshot for each tick, and stores each array's changes: when, which row, and to what."""
    changes: dict[str, list[tuple[NDArray[Any], ...]]] = {name: [] for name in array_layout(level)}
    progress, before = [], None
    for tick, now in enumerate(snapshots):
        progress.append(now.progress)
        for name in changes:
            array = getattr(now, name)
            changed = array != getattr(before, name) if before else np.ones(array.shape, bool)
            rows = np.flatnonzero(changed.any(axis=1) if changed.ndim > 1 else changed).astype(np.int32)
            if len(rows) or not before:
                changes[name].append((np.full(len(rows), tick, np.int32), rows, array[rows]))
        before = now
    tensors = {"progress": np.array(progress), "heights": make_heights(level.field.hills, level.field.seed)}
    for name, parts in changes.items():
        for part, column in zip(_PARTS, zip(*parts, strict=True), strict=True):
            tensors[f"{name}.{part}"] = np.concatenate(column)
    about = {"level": dump_level(level), "player": player}
    write_atomically(path, pack_tensors("replay", VERSION, about, tensors))


class Replay:
    """Reads like a Match, and can also `seek`."""

    tick: int
    _arrays: dict[str, NDArray[Any]]

    def __init__(self, path: Path) -> None:
        about, self._tensors = read_tensors(path, "replay", VERSION)
        with refusing_damage(path, "replay"):
            self.level = parse_level(about["level"], str(path))
            self.player: int | None = about["player"]
            self.heights = self._tensors["heights"]
            self.length = len(self._tensors["progress"]) - 1  # the last tick
            self._check()
        self._rewind()
        self.seek(0)

    @property
    def over(self) -> bool:
        return self.tick == self.length

    def advance(self, ticks: int) -> None:
        self.seek(self.tick + ticks)

    def seek(self, tick: int) -> None:
        tick = min(max(tick, 0), self.length)
        if tick < self.tick:
            self._rewind()
        for name, array in self._arrays.items():
            ticks, rows, values = self._changes(name)
            first, end = ticks.searchsorted(np.array([self.tick, tick], np.int32), side="right")
            # Only a row's latest change counts.
            touched, from_end = np.unique(rows[first:end][::-1], return_index=True)
            array[touched] = values[end - 1 - from_end]
        self.tick = tick

    def snapshot(self) -> Snapshot:
        arrays = {name: array.copy() for name, array in self._arrays.items()}
        return Snapshot(0, self.tick, float(self._tensors["progress"][self.tick]), self.over, **arrays)

    def _rewind(self) -> None:
        self.tick = -1
        self._arrays = {name: np.zeros(*layout) for name, layout in array_layout(self.level).items()}

    def _changes(self, name: str) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        return self._tensors[f"{name}.ticks"], self._tensors[f"{name}.rows"], self._tensors[f"{name}.values"]

    def _check(self) -> None:
        """Raises unless every number in the file is safe to draw from."""
        level, arrays, progress = self.level, array_layout(self.level), self._tensors["progress"]
        layout: dict[str, Any] = {
            "progress": ((max(self.length, 0) + 1,), np.float64),
            "heights": ((SAMPLES, SAMPLES), np.float32),
        }
        for name, ((_, *width), dtype) in arrays.items():
            count = len(self._changes(name)[0])
            layout |= {f"{name}.{part}": ((count,), np.int32) for part in ("ticks", "rows")}
            layout[f"{name}.values"] = (count, *width), dtype
        demand_layout(self._tensors, layout)
        demand(self.player is None or (type(self.player) is int and 0 <= self.player < level.ogre_count))
        demand(is_within(self.heights, -HIGHEST_HILL, HIGHEST_HILL))
        demand_in_range(level, {"progress": progress} | {name: self._changes(name)[2] for name in arrays})
        for name, (shape, _) in arrays.items():
            ticks, rows, _ = self._changes(name)
            demand(is_within(ticks, 0, self.length) and (ticks[:-1] <= ticks[1:]).all())
            demand(is_within(rows, 0, shape[0] - 1))

"""A saved match. It holds what happened, not how to make it happen, so it outlasts changes to the rules."""

import dataclasses
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.files import damaged, read_tensors, write_tensors
from game.level import Level, dump_level, parse_level
from game.world.snapshot import Snapshot
from game.world.terrain import SAMPLES, make_heights

VERSION = 1
SUFFIX = ".replay"
_SCALARS = ("episode", "tick", "progress", "over")
_ARRAYS = tuple(field.name for field in dataclasses.fields(Snapshot) if field.name not in _SCALARS)


def array_shape(level: Level, name: str) -> tuple[int, ...]:
    """Of the array of that name, in the level's snapshots."""
    sizes = {"pickups": level.pickups.count, "serials": level.pickups.count}
    sizes |= {"totals": len(level.groups), "utilities": len(level.groups)}
    width = (2,) if name in ("origin", "destination", "heading", "pickups") else ()
    return (sizes.get(name, level.ogre_count), *width)


def save_replay(path: Path, level: Level, snapshots: Iterable[Snapshot], player: int | None = None) -> None:
    """Takes a snapshot for each tick, and stores each array's changes: when, which row, and to what."""
    changes: dict[str, list[tuple[NDArray[Any], ...]]] = {name: [] for name in _ARRAYS}
    progress, before = [], None
    for tick, now in enumerate(snapshots):
        progress.append(now.progress)
        for name in _ARRAYS:
            array = getattr(now, name)
            changed = array != getattr(before, name) if before else np.ones(array.shape, bool)
            rows = np.flatnonzero(changed.any(axis=1) if changed.ndim > 1 else changed).astype(np.int32)
            if len(rows) or not before:
                changes[name].append((np.full(len(rows), tick, np.int32), rows, array[rows]))
        before = now
    tensors = {"progress": np.array(progress), "heights": make_heights(level.field.hills, level.field.seed)}
    for name, parts in changes.items():
        for part, column in zip(("ticks", "rows", "values"), zip(*parts, strict=True), strict=True):
            tensors[f"{name}.{part}"] = np.concatenate(column)
    write_tensors(path, "replay", VERSION, {"level": dump_level(level), "player": player}, tensors)


class Replay:
    """Reads like a Match, and can also `seek`."""

    tick: int
    _arrays: dict[str, NDArray[Any]]

    def __init__(self, path: Path) -> None:
        about, self._tensors = read_tensors(path, "replay", VERSION)
        try:
            self.level = parse_level(about["level"], str(path))
            self.player: int | None = about["player"]
            self.heights = self._tensors["heights"].reshape(SAMPLES, SAMPLES).astype(np.float32)
            self.length = len(self._tensors["progress"]) - 1  # the last tick
            self._check()
        except (KeyError, ValueError, TypeError, IndexError, AttributeError):
            raise damaged(path, "replay") from None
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
        self._arrays = {name: self._blank(name) for name in _ARRAYS}

    def _changes(self, name: str) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        return self._tensors[f"{name}.ticks"], self._tensors[f"{name}.rows"], self._tensors[f"{name}.values"]

    def _blank(self, name: str) -> NDArray[Any]:
        return np.zeros(array_shape(self.level, name), self._changes(name)[2].dtype)

    def _check(self) -> None:
        """Raises unless every number in the file is safe to draw from."""
        level, tensors = self.level, self._tensors
        sound = self.length >= 0 and tensors["progress"].ndim == 1
        sound &= self.player is None or (type(self.player) is int and 0 <= self.player < level.ogre_count)
        sound &= all(np.isfinite(tensor).all() for tensor in tensors.values())
        for name in _ARRAYS:
            ticks, rows, values = self._changes(name)
            sound &= self._blank(name)[rows].shape == values.shape and ticks.shape == rows.shape == (
                len(rows),
            )
        for name, count in (("target", level.pickups.count), ("victim", level.ogre_count)):
            values = self._changes(name)[2]
            sound &= values.dtype.kind == "i" and bool(((values >= -1) & (values < count)).all())
        if not sound:
            raise ValueError

"""A saved match. It holds what happened, not how to make it happen, so it outlasts changes to the rules."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ogrefield.agents.maps.orders import ORDER
from ogrefield.files import write_atomically
from ogrefield.level import Level, dump_level, parse_level
from ogrefield.tensors import (
    Tensors,
    demand,
    demand_layout,
    is_within,
    pack_tensors,
    read_header,
    read_tensors,
    refusing_damage,
)
from ogrefield.training.array_changes import Changes, changes_to
from ogrefield.training.snapshots import demand_in_range, event_columns, take_events
from ogrefield.world.events import EVENT_NAMES, code_for
from ogrefield.world.snapshot import ARRAYS, EVENT, RECENT_TICKS, Snapshot, row_counts
from ogrefield.world.terrain import SAMPLES, make_heights

VERSION = 2
SUFFIX = ".replay"
HIGHEST_HILL = 1000  # metres


def save_replay(path: Path, level: Level, snapshots: Iterable[Snapshot], player: int | None = None) -> None:
    """Takes a snapshot for each tick, and stores the events and each array's changes."""
    changes: dict[str, list[Changes]] = {name: [] for name in ARRAYS}
    progress, batches, latest, before = [], [np.zeros(0, EVENT)], -1, None
    for tick, now in enumerate(snapshots):
        progress.append(now.progress)
        for name, parts in changes.items():
            part = changes_to(getattr(now, name), getattr(before, name, None), tick)
            if len(part.rows) or not before:
                parts.append(part)
        if len(new := now.events[now.events["serial"] > latest]):
            batches.append(new)
            latest = new["serial"][-1]
        before = now
    events = np.concatenate(batches)
    codes, events["kind"] = np.unique(events["kind"], return_inverse=True)
    tensors = {"progress": np.array(progress), "heights": make_heights(level.field.hills, level.field.seed)}
    for name, parts in changes.items():
        for field, column in zip(Changes._fields, zip(*parts, strict=True), strict=True):
            tensors[f"{name}.{field}"] = np.concatenate(column)
    about = {"level": dump_level(level), "player": player, "arrays": list(ARRAYS)}
    about["event_kinds"] = [EVENT_NAMES[code] for code in codes.tolist()]
    write_atomically(path, pack_tensors("replay", VERSION, about, tensors | event_columns(events)))


class Replay:
    """Reads like a Match, and can also `seek`. Opening one checks that all of it is safe to draw."""

    tick: int
    events: NDArray[np.void]  # all of them
    _arrays: dict[str, NDArray[Any]]

    def __init__(self, path: Path) -> None:
        about, tensors = read_tensors(path, "replay", VERSION)
        with refusing_damage(path, "replay"):
            self.level = level = parse_level(about["level"], str(path))
            self.player: int | None = about["player"]
            demand(self.player is None or (type(self.player) is int and 0 <= self.player < level.ogre_count))
            self._counts = row_counts(level)
            self.heights, self._progress = tensors.pop("heights"), tensors.pop("progress")
            self.length = len(self._progress) - 1  # the last tick
            self._check_heights_and_progress()
            if read_header(path, "replay")["version"] == 1:
                self._read_format_1(tensors)
            else:
                self._changes = {name: self._take_changes(tensors, name) for name in about["arrays"]}
                self.events = take_events(tensors, level)
                codes = np.array([code_for(name) for name in about["event_kinds"]], np.int64)
                self.events["kind"] = codes[self.events["kind"]]
            self._orders = self.events[self.events["kind"] == ORDER.code]
            demand(not tensors and is_within(self._orders["amount"], 0, len(level.orders) - 1))
        self._event_ticks = self.events["tick"].copy()  # side by side, to be searched
        self._rewind()
        self.seek(0)

    @property
    def over(self) -> bool:
        return self.tick == self.length

    @property
    def clan_order(self) -> str | None:
        """The one that stood at this tick."""
        given = self._orders[self._orders["tick"] < self.tick]["amount"]
        return list(self.level.orders)[int(given[-1])] if len(given) else self.level.first_order

    def advance(self, ticks: int) -> None:
        self.seek(self.tick + ticks)

    def seek(self, tick: int) -> None:
        tick = min(max(tick, 0), self.length)
        if tick < self.tick:
            self._rewind()
        for name, changes in self._changes.items():
            changes.apply(self._arrays[name], self.tick, tick)
        self.tick = tick

    def snapshot(self) -> Snapshot:
        # The first snapshot is from before anyone moves, and so before tick 0's events.
        until = self.tick or -1
        first, end = self._event_ticks.searchsorted([self.tick - RECENT_TICKS, until], side="right")
        arrays = {name: array.copy() for name, array in self._arrays.items()}
        progress = float(self._progress[self.tick])
        return Snapshot(0, self.tick, progress, self.over, self.events[first:end].copy(), **arrays)

    def _rewind(self) -> None:
        self.tick, blank = -1, Snapshot.with_blanks(self._counts)
        self._arrays = {name: getattr(blank, name) for name in ARRAYS}

    def _read_format_1(self, tensors: Tensors) -> None:
        from ogrefield.training import replay_format_1 as old  # which loads scipy

        tensors["scores.values"] = tensors["scores.values"].astype(np.float64)
        self._changes = {name: self._take_changes(tensors, name) for name in old.ARRAYS}
        self.events = old.find_events(self._changes, self.length)
        self._changes["measures"] = old.find_measures(self.events, self.level.ogre_count)

    def _check_heights_and_progress(self) -> None:
        layout = {
            "progress": ((max(self.length, 0) + 1,), np.float64),
            "heights": ((SAMPLES, SAMPLES), np.float32),
        }
        demand_layout({"progress": self._progress, "heights": self.heights}, layout)
        demand(is_within(self.heights, -HIGHEST_HILL, HIGHEST_HILL) and is_within(self._progress, 0, 1))

    def _take_changes(self, tensors: Tensors, name: str) -> Changes:
        array, changes = ARRAYS[name], Changes(*(tensors.pop(f"{name}.{part}") for part in Changes._fields))
        ticks, rows, values = changes
        layout: dict[str, Any] = dict.fromkeys(("ticks", "rows"), ((len(ticks),), np.int32))
        demand_layout(changes._asdict(), layout | {"values": (array.shape(len(ticks)), array.dtype)})
        demand(is_within(ticks, 0, self.length) and (ticks[:-1] <= ticks[1:]).all())
        demand(is_within(rows, 0, self._counts[array.per] - 1))
        demand_in_range(self.level, {name: values})
        return changes

"""Copying snapshots out of a world."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ogrefield.compiler import COMPILER
from ogrefield.world.events import event_at
from ogrefield.world.lands import show_land
from ogrefield.world.measures import SCORE
from ogrefield.world.mechanics import mechanic_of
from ogrefield.world.snapshot import ARRAYS, EVENT, RECENT_TICKS, Doing, Snapshot
from ogrefield.world.state import NONE, World
from ogrefield.world.turns import progress
from ogrefield_ai.compiled.pinned import Pinned
from ogrefield_ai.groups.utilities import utility


class Onlooker:
    """It finds the world's columns once, since that takes far longer than copying a few ogres."""

    def __init__(self, world: World) -> None:
        self._world, self._address = world, Pinned(COMPILER, world)
        ogres = np.asarray(world.ogres)
        self._utilities, self._victims = np.zeros(len(world.hierarchy.groups)), np.zeros(len(ogres), np.int32)
        self._read = COMPILER.entry(_read, self._address, self._utilities, self._victims)
        self._events = np.asarray(world.events)[list(EVENT.names or ())]
        columns = {
            "origin": _pairs(ogres, "from_x", "from_y"),
            "destination": _pairs(ogres, "x", "y"),
            "heading": _pairs(ogres, "heading_x", "heading_y"),
            **{name: ogres[name] for name in ("began", "ends", "doing", "measures")},
            "scores": ogres["measures"][:, SCORE],
            "totals": np.asarray(world.hierarchy.groups)["total"],
            "utilities": self._utilities,
            "victim": self._victims,
        }
        changing = self._changing_fields()
        blank = Snapshot.with_blanks({"ogre": len(ogres), "pickup": len(changing["serials"])})
        self._columns = [
            (name, columns.get(name, getattr(blank, name)), array.dtype)
            for name, array in ARRAYS.items()
            if name not in changing
        ]

    def snapshot(self) -> Snapshot:
        episode, tick, share, over, first, end = self._read(self._address, self._utilities, self._victims)
        events = self._events.take(np.arange(first, end) % len(self._events))
        copies: dict[str, Any] = {name: column.astype(dtype) for name, column, dtype in self._columns}
        return Snapshot(episode, tick, share, over, events.astype(EVENT), **copies, **self._changing_fields())

    def _changing_fields(self) -> dict[str, Any]:
        """Those that are worked out afresh each time."""
        fields = show_land(self._world.land, self._world)
        for state in self._world.mechanics:
            fields |= mechanic_of(state).show(state, self._world)
        return fields


def _pairs(rows: Any, x: str, y: str) -> NDArray[np.float64]:
    """A window on two fields, as [row, xy]. Unlike one from `as_strided`, it still is one when pickled."""
    first, second = (rows.dtype.fields[name][1] for name in (x, y))
    return np.ndarray((len(rows), 2), np.float64, rows, first, (rows.itemsize, second - first))


def _read(
    world: World, utilities: NDArray[np.float64], victims: NDArray[np.int32]
) -> tuple[int, int, float, bool, int, int]:
    """An entry point. Returns the episode, tick and progress, whether it is over, and a span of events."""
    for index, group in enumerate(world.hierarchy.groups):
        utilities[index] = utility(world.hierarchy, group)
    for who, ogre in enumerate(world.ogres):
        victims[who] = ogre.subject if ogre.doing in (Doing.SHOOTING.value, Doing.STRIKING.value) else NONE
    clock = world.clock
    first, oldest = clock.events, max(clock.events - len(world.events), 0)
    while first > oldest and event_at(world, first - 1).tick > clock.tick - RECENT_TICKS:
        first -= 1
    return clock.episode, clock.tick, progress(world), clock.over, first, clock.events


def events_since(world: World, serial: int) -> NDArray[np.void]:
    """As many of them as the world still has."""
    ring, end = np.asarray(world.events), int(world.clock.events)
    return ring.take(np.arange(max(serial, end - len(ring)), end) % len(ring))

"""Copying a snapshot out of a world."""

import bisect
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ogrefield.world.lands import show_land
from ogrefield.world.measures import SCORE
from ogrefield.world.mechanics import mechanic_of
from ogrefield.world.snapshot import EVENT, RECENT_TICKS, Doing, Snapshot
from ogrefield.world.state import NONE, World
from ogrefield.world.turns import progress
from ogrefield_ai.groups.utilities import utility


def read_utilities(world: World, utilities: NDArray[np.float64]) -> None:
    """An entry point for the compiler."""
    for index, group in enumerate(world.hierarchy.groups):
        utilities[index] = utility(world.hierarchy, group)


def take_snapshot(world: World, utilities: NDArray[np.float64]) -> Snapshot:
    clock, land = world.clock, show_land(world.land, world)
    # Plain structured arrays: a recarray's columns take ten times as long to reach.
    ogres = np.asarray(world.ogres)
    attacking = (ogres["doing"] == Doing.SHOOTING.value) | (ogres["doing"] == Doing.STRIKING.value)

    def pair(x: str, y: str) -> NDArray[np.float32]:
        both = np.empty((len(ogres), 2), np.float32)
        both[:, 0], both[:, 1] = ogres[x], ogres[y]
        return both

    return Snapshot.with_blanks(
        {"ogre": len(ogres), "pickup": len(land["serials"]), "group": len(utilities)},
        episode=int(clock.episode),
        tick=int(clock.tick),
        progress=float(progress(world)),
        over=bool(clock.over),
        origin=pair("from_x", "from_y"),
        destination=pair("x", "y"),
        began=ogres["began"].copy(),
        ends=ogres["ends"].copy(),
        heading=pair("heading_x", "heading_y"),
        doing=ogres["doing"].astype(np.int32),
        victim=np.where(attacking, ogres["subject"], NONE).astype(np.int32),
        scores=ogres["measures"][:, SCORE].copy(),
        totals=np.asarray(world.hierarchy.groups)["total"].copy(),
        utilities=utilities,
        measures=ogres["measures"].copy(),
        events=_recent_events(world),
        **land,
        **_mechanics_fields(world),
    )


def events_since(world: World, serial: int) -> NDArray[np.void]:
    """As many of them as the world still has."""
    ring, end = np.asarray(world.events), int(world.clock.events)
    return ring.take(np.arange(max(serial, end - len(ring)), end) % len(ring))


def _recent_events(world: World) -> NDArray[np.void]:
    ticks, end = np.asarray(world.events)["tick"], int(world.clock.events)
    kept = range(max(end - len(ticks), 0), end)
    old = bisect.bisect(kept, world.clock.tick - RECENT_TICKS, key=lambda serial: ticks[serial % len(ticks)])
    return events_since(world, kept.start + old)[list(EVENT.names or ())].astype(EVENT)


def _mechanics_fields(world: World) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for state in world.mechanics:
        if state.slots.active:
            fields |= mechanic_of(state).show(state, world)
    return fields

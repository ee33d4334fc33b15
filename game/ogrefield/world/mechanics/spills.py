"""What a hit does besides stunning: part of the load is spilt, and the victim is safe for a while."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Clubs, Level
from ogrefield.world.events import emit, event_kind
from ogrefield.world.hooks import Mechanic, Slots, after_hit
from ogrefield.world.maps.actions import change_load, interrupt
from ogrefield.world.maps.loot_index import put_down
from ogrefield.world.maps.walls import length, step
from ogrefield.world.state import NONE, World, ticks_in
from ogrefield_ai.compiled.kernels import rare_kernel
from ogrefield_ai.compiled.records import Record
from ogrefield_ai.compiled.streams import uniform

SPILL = event_kind("spill")  # by its actor. Its subject is the heap's row among the pickups
THROW = 4.0  # metres


class Settings(Record):
    share: float
    safe_ticks: int


class Spilling(NamedTuple):
    slots: Slots
    settings: Settings


def is_armed(level: Level) -> bool:
    return level.uses_map_rules and bool(level.clubs or level.crossbows)


def _build(level: Level, world: World) -> Spilling:
    clubs = level.clubs or Clubs()
    return Spilling(Slots.one(), Settings.one(share=clubs.spill, safe_ticks=ticks_in(clubs.safe)))


def _show(spilling: Spilling, world: World) -> dict[str, NDArray[Any]]:
    return {"safe": np.asarray(world.ogres)["safe_until"] > world.clock.tick}


@after_hit.of(Spilling)
def _reel(spilling: Spilling, world: World, who: int, victim: int) -> None:
    world.ogres[victim].safe_until = world.clock.tick + spilling.settings.safe_ticks
    interrupt(world, victim)
    worth = spilling.settings.share * world.land.bodies[victim].load
    if worth > 0:
        _spill(world, victim, worth)


@rare_kernel
def _spill(world: World, victim: int, worth: float) -> None:
    """As a new heap, or if there are too many of those, on to the nearest."""
    land, ogre, angle = world.land, world.ogres[victim], math.tau * uniform(world.stream)
    x, y, _ = step(land.routes.grid, ogre.x, ogre.y, THROW * math.cos(angle), THROW * math.sin(angle))
    heaps, chosen, least = land.kinds[len(land.kinds) - 1], NONE, math.inf
    for row in range(heaps.first_row, heaps.end_row):
        distance = length(land.loot[row].x - x, land.loot[row].y - y) if land.loot[row].worth > 0 else -1.0
        if distance < least:
            chosen, least = row, distance
    heap = land.loot[chosen]
    if heap.worth > 0:
        heap.worth += worth
    else:
        put_down(land, world.clock, chosen, x, y, worth)
    heap.spilt_by = victim
    emit(world, SPILL, victim, chosen, worth, heap.x, heap.y)
    change_load(world, victim, -worth)


MECHANIC = Mechanic("spill", Spilling, is_used=is_armed, build=_build, show=_show)

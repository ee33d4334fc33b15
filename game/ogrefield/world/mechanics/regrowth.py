"""Patches that grow back the faster the more of them is left, and never once they are stripped."""

from typing import NamedTuple

from ogrefield.world.events import emit, event_kind
from ogrefield.world.hooks import Mechanic, Slots
from ogrefield.world.maps.actions import each_second
from ogrefield.world.maps.loot_index import put_down
from ogrefield.world.state import NONE, World
from ogrefield_ai.compiled.streams import uniform

REGROW = event_kind("regrow")  # its subject is the pickup's row
GROWTH = 0.15  # a bare bush's chance in a second, times the share of its patch that is left


class Regrowth(NamedTuple):
    slots: Slots


@each_second.of(Regrowth)
def _grow(regrowth: Regrowth, world: World) -> None:
    land = world.land
    for kind in land.kinds:
        for row in range(kind.first_row, kind.end_row if kind.regrows else kind.first_row):
            loot = land.loot[row]
            if loot.worth == 0 and uniform(world.stream) * loot.bushes < GROWTH * land.loot[loot.patch].left:
                put_down(land, world.clock, row, loot.x, loot.y, kind.worth)
                emit(world, REGROW, NONE, row, kind.worth, loot.x, loot.y)


MECHANIC = Mechanic(
    "regrows",
    Regrowth,
    is_used=lambda level: any(kind.regrows for kind in level.pickup_kinds.values()),
    build=lambda *_: Regrowth(Slots.one()),
)

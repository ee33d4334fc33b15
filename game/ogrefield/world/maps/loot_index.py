"""Where loot lies: putting it down, taking it up, and finding the nearest. Each kind has its own grid."""

import math

from ogrefield.world.maps.land import Found, Kind, MapLand
from ogrefield.world.maps.paths import path_length
from ogrefield.world.maps.walls import length
from ogrefield.world.state import NONE, Clock
from ogrefield_ai.compiled.kernels import kernel, rare_kernel


@kernel
def _cell_side(land: MapLand, kind: Kind) -> float:
    extent = land.routes.grid.extent
    return max(extent.width, extent.height) * extent.tile / kind.across


@kernel
def _cell_of(land: MapLand, row: int) -> int:
    loot = land.loot[row]
    kind = land.kinds[loot.kind]
    side = _cell_side(land, kind)
    return kind.first_cell + int(loot.y / side) * kind.across + int(loot.x / side)


@rare_kernel
def put_down(land: MapLand, clock: Clock, row: int, x: float, y: float, worth: float) -> None:
    loot = land.loot[row]
    loot.x, loot.y, loot.worth, loot.spilt_by = x, y, worth, NONE
    loot.serial, clock.placed = clock.placed * len(land.loot) + row, clock.placed + 1
    cell = _cell_of(land, row)
    loot.following, land.loot_cells[cell] = land.loot_cells[cell], row
    land.loot[loot.patch].left += 1


@kernel
def take_up(land: MapLand, row: int) -> None:
    loot, cell = land.loot[row], _cell_of(land, row)
    loot.worth = 0.0
    land.loot[loot.patch].left -= 1
    before = land.loot_cells[cell]
    if before == row:
        land.loot_cells[cell] = loot.following
        return
    while land.loot[before].following != row:
        before = land.loot[before].following
    land.loot[before].following = loot.following


@rare_kernel
def find_loot(land: MapLand, kind: Kind, x: float, y: float, wanted: int, radius: float) -> None:
    """Leaves in `land.found` the nearest of a kind, one from each patch.

    With no limit to the radius, that is by path. Otherwise it is as the crow flies.
    """
    found, side, last = land.found, _cell_side(land, kind), kind.across - 1
    found.many, column, row, farthest = 0, int(x / side), int(y / side), radius
    for ring in range(kind.across):
        if (ring - 1) * side > farthest:
            return
        for north in range(max(row - ring, 0), min(row + ring, last) + 1):
            for east in range(column - ring, column + ring + 1, 1 if abs(north - row) == ring else 2 * ring):
                each = (
                    land.loot_cells[kind.first_cell + north * kind.across + east]
                    if 0 <= east <= last
                    else NONE
                )
                while each != NONE:
                    loot = land.loot[each]
                    distance = length(loot.x - x, loot.y - y)
                    if distance < farthest and radius == math.inf:
                        distance = path_length(land.routes, x, y, loot.x, loot.y)
                    if distance < farthest:
                        _insert(land, found, each, distance, wanted)
                        farthest = found.distances[wanted - 1] if found.many == wanted else radius
                    each = loot.following


@kernel
def _insert(land: MapLand, found: Found, row: int, distance: float, wanted: int) -> None:
    place = 0
    while place < found.many and land.loot[found.loot[place]].patch != land.loot[row].patch:
        place += 1
    if place == found.many:
        found.many = min(found.many + 1, wanted)
    elif found.distances[place] <= distance:
        return
    while place > 0 and distance < found.distances[place - 1]:
        found.loot[place], found.distances[place] = found.loot[place - 1], found.distances[place - 1]
        place -= 1
    found.loot[place], found.distances[place] = row, distance

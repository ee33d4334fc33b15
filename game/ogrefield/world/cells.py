"""The spatial index: a grid of cells that holds the pickups and the ogres. A small level is one cell."""

import math
from typing import Any

import numpy as np

from ogrefield.world.state import CELL_SLOTS, NONE, NOWHERE, Cell, Rules, World
from ogrefield_ai.compiled.hints import keep_branch
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.simd import load, next_lowest, ranked_value


@kernel
def _column(rules: Rules, metres: float) -> int:
    if rules.cells_across == 1:
        keep_branch()
        return 0
    return min(max(int(metres * rules.cells_per_metre), 0), rules.cells_across - 1)


@kernel
def cell_at(rules: Rules, x: float, y: float) -> int:
    return _column(rules, y) * rules.cells_across + _column(rules, x)


@kernel
def span(rules: Rules, metres: float, radius: float) -> range:
    return range(_column(rules, metres - radius), _column(rules, metres + radius) + 1)


@kernel
def spot_of(world: World, pickup: int) -> tuple[float, float]:
    spots = world.cells[pickup // CELL_SLOTS].spots
    return np.float64(spots[0, pickup % CELL_SLOTS]), np.float64(spots[1, pickup % CELL_SLOTS])


@kernel
def squared_distances(cell: Cell, x: float, y: float) -> Any:
    dx, dy = load(cell.spots, 0) - x, load(cell.spots, 1) - y
    return dx * dx + dy * dy


@rare_kernel
def nearest_pickup(world: World, x: float, y: float, radius: float) -> tuple[int, float]:
    """The nearest within the radius and its squared distance, or NONE and the radius squared."""
    nearest, least = NONE, radius**2
    for row in span(world.rules, y, radius):
        for column in span(world.rules, x, radius):
            index = row * world.rules.cells_across + column
            rank = next_lowest(squared_distances(world.cells[index], x, y), -1)
            if ranked_value(rank) < least:
                nearest, least = index * CELL_SLOTS + rank % CELL_SLOTS, ranked_value(rank)
    return nearest, least


@kernel
def neighbour_distance(world: World, pickup: int) -> float:
    """From a pickup to the next nearest in its cell: a cheap guess at what could be had after it."""
    cell = world.cells[pickup // CELL_SLOTS]
    x, y = spot_of(world, pickup)
    itself = pickup % CELL_SLOTS  # its own rank, at no distance
    return math.sqrt(ranked_value(next_lowest(squared_distances(cell, x, y), itself)))


@rare_kernel
def nearest_ogre(
    world: World, x: float, y: float, radius: float, but: int, but_team: int
) -> tuple[int, float]:
    """Like `nearest_pickup`, passing over one ogre and one team. Either may be NONE."""
    nearest, least = NONE, radius**2
    for row in span(world.rules, y, radius):
        for column in span(world.rules, x, radius):
            who = world.cells[row * world.rules.cells_across + column].first_ogre
            while who != NONE:
                ogre = world.ogres[who]
                square = (ogre.x - x) ** 2 + (ogre.y - y) ** 2
                if square < least and who != but and ogre.team != but_team:
                    nearest, least = who, square
                who = ogre.next_in_cell
    return nearest, least


@rare_kernel
def empty_cells(world: World) -> None:
    for cell in world.cells:
        cell.count, cell.first_ogre = 0, NONE
        for slot in range(CELL_SLOTS):
            cell.spots[0, slot] = cell.spots[1, slot] = NOWHERE
            cell.serials[slot], cell.free_slots[slot] = NONE, slot


@kernel
def add_pickup(world: World, x: float, y: float, row: int) -> None:
    index = cell_at(world.rules, x, y)
    cell = world.cells[index]
    slot = cell.free_slots[cell.count]
    world.clock.newest = world.pickups[row] = index * CELL_SLOTS + slot
    cell.count += 1
    cell.spots[0, slot], cell.spots[1, slot] = x, y
    cell.serials[slot], cell.suitors[slot] = world.clock.placed * world.rules.pickups + row, NONE
    world.clock.placed += 1


@kernel
def remove_pickup(world: World, pickup: int) -> int:
    """Returns its row in snapshots, which its replacement takes over."""
    cell, slot = world.cells[pickup // CELL_SLOTS], pickup % CELL_SLOTS
    cell.count -= 1
    cell.free_slots[cell.count] = slot
    cell.spots[0, slot] = cell.spots[1, slot] = NOWHERE
    serial, cell.serials[slot] = cell.serials[slot], NONE
    return serial % world.rules.pickups


@rare_kernel
def list_ogre(world: World, who: int) -> None:
    ogre = world.ogres[who]
    ogre.cell = cell_at(world.rules, ogre.x, ogre.y)
    cell = world.cells[ogre.cell]
    ogre.previous_in_cell, ogre.next_in_cell = NONE, cell.first_ogre
    if cell.first_ogre != NONE:
        world.ogres[cell.first_ogre].previous_in_cell = who
    cell.first_ogre = who


@kernel
def relist_ogre(world: World, who: int) -> None:
    """After it has moved."""
    ogre = world.ogres[who]
    if world.rules.cells_across == 1 or cell_at(world.rules, ogre.x, ogre.y) == ogre.cell:
        return
    if ogre.previous_in_cell == NONE:
        world.cells[ogre.cell].first_ogre = ogre.next_in_cell
    else:
        world.ogres[ogre.previous_in_cell].next_in_cell = ogre.next_in_cell
    if ogre.next_in_cell != NONE:
        world.ogres[ogre.next_in_cell].previous_in_cell = ogre.previous_in_cell
    list_ogre(world, who)

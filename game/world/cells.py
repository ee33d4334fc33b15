"""The spatial index: a grid of cells that holds the pickups and the ogres. A small level is one cell."""

import math
from typing import Any

import numpy as np

from ai.compiled.hints import either, keep_branch, prefetch
from ai.compiled.kernels import kernel, rare_kernel
from ai.compiled.lanes import join, load, next_lowest, ranked_lane, ranked_value
from game.world.state import CELL_SLOTS, NONE, NOWHERE, Cell, Ogre, Rules, World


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
def _span(rules: Rules, metres: float, radius: float) -> range:
    return range(_column(rules, metres - radius), _column(rules, metres + radius) + 1)


@kernel
def spot_of(world: World, pickup: int) -> tuple[float, float]:
    spots = world.cells[pickup // CELL_SLOTS].spots
    return np.float64(spots[0, pickup % CELL_SLOTS]), np.float64(spots[1, pickup % CELL_SLOTS])


@kernel
def _squared_distances(cell: Cell, x: float, y: float) -> Any:
    dx, dy = load(cell.spots, 0) - x, load(cell.spots, 1) - y
    return dx * dx + dy * dy


@kernel
def look(world: World, ogre: Ogre) -> None:
    """Fills the ogre's view with its nearest pickups."""
    rules = world.rules
    wanted = ogre.seen = min(ogre.sight, rules.pickups)
    if rules.cells_across == 1:
        _view_nearest(ogre, _squared_distances(world.cells[0], ogre.x, ogre.y))
        return
    # The four cells round the nearest corner hold all within half a cell, which is nearly always enough.
    south = _south_west(rules, ogre)
    north = south + rules.cells_across
    _view_nearest(ogre, join(_two_cells(world, ogre, south), _two_cells(world, ogre, north)))
    for place in range(wanted):
        lane = ogre.near[place]
        ogre.near[place] = either(lane < 2 * CELL_SLOTS, south, north - 2) * CELL_SLOTS + lane
    if ogre.near_distance[wanted - 1] * rules.cells_per_metre > 0.5:
        _look_across_cells(world, ogre, wanted)


@kernel
def _south_west(rules: Rules, ogre: Ogre) -> int:
    """The first of the four cells round the corner that is nearest to the ogre."""
    column = min(max(int(ogre.x * rules.cells_per_metre - 0.5), 0), rules.cells_across - 2)
    row = min(max(int(ogre.y * rules.cells_per_metre - 0.5), 0), rules.cells_across - 2)
    return row * rules.cells_across + column


@kernel
def _two_cells(world: World, ogre: Ogre, first: int) -> Any:
    west, east = world.cells[first], world.cells[first + 1]
    return join(_squared_distances(west, ogre.x, ogre.y), _squared_distances(east, ogre.x, ogre.y))


@kernel
def _view_nearest(ogre: Ogre, squares: Any) -> None:
    rank = -1
    for place in range(ogre.seen):
        rank = next_lowest(squares, rank)
        ogre.near[place], ogre.near_distance[place] = (
            ranked_lane(squares, rank),
            math.sqrt(ranked_value(rank)),
        )


@kernel
def prefetch_cells(world: World, ogre: Ogre) -> None:
    """Those that the ogre will look at."""
    if world.rules.cells_across > 1:
        first = _south_west(world.rules, ogre)
        for index in (first, first + world.rules.cells_across):
            prefetch(world.cells[index].spots)
            prefetch(world.cells[index + 1].spots)


@rare_kernel
def _look_across_cells(world: World, ogre: Ogre, wanted: int) -> None:
    rules, radius = world.rules, world.rules.search_radius
    while True:
        ogre.near_distance[:wanted] = radius**2
        for row in _span(rules, ogre.y, radius):
            for column in _span(rules, ogre.x, radius):
                _merge_into_view(world, ogre, wanted, row * rules.cells_across + column)
        if ogre.near_distance[wanted - 1] < radius**2:
            break
        radius *= 1.5
    for place in range(wanted):
        ogre.near_distance[place] = math.sqrt(ogre.near_distance[place])


@kernel
def _merge_into_view(world: World, ogre: Ogre, wanted: int, index: int) -> None:
    """An insertion sort by squared distance."""
    cell = world.cells[index]
    squares = _squared_distances(cell, ogre.x, ogre.y)
    rank = -1
    for _ in range(wanted):
        rank = next_lowest(squares, rank)
        square = ranked_value(rank)
        place = wanted - 1
        if square >= ogre.near_distance[place]:
            return
        while place > 0 and square < ogre.near_distance[place - 1]:
            ogre.near[place], ogre.near_distance[place] = ogre.near[place - 1], ogre.near_distance[place - 1]
            place -= 1
        ogre.near[place], ogre.near_distance[place] = index * CELL_SLOTS + rank % CELL_SLOTS, square


@rare_kernel
def nearest_pickup(world: World, x: float, y: float, radius: float) -> tuple[int, float]:
    """The nearest within the radius and its squared distance, or NONE and the radius squared."""
    nearest, least = NONE, radius**2
    for row in _span(world.rules, y, radius):
        for column in _span(world.rules, x, radius):
            index = row * world.rules.cells_across + column
            rank = next_lowest(_squared_distances(world.cells[index], x, y), -1)
            if ranked_value(rank) < least:
                nearest, least = index * CELL_SLOTS + rank % CELL_SLOTS, ranked_value(rank)
    return nearest, least


@kernel
def neighbour_distance(world: World, pickup: int) -> float:
    """From a pickup to the next nearest in its cell: a cheap guess at what could be had after it."""
    cell = world.cells[pickup // CELL_SLOTS]
    x, y = spot_of(world, pickup)
    itself = pickup % CELL_SLOTS  # its own rank, at no distance
    return math.sqrt(ranked_value(next_lowest(_squared_distances(cell, x, y), itself)))


@rare_kernel
def nearest_ogre(
    world: World, x: float, y: float, radius: float, but: int, but_team: int
) -> tuple[int, float]:
    """Like `nearest_pickup`, passing over one ogre and one team. Either may be NONE."""
    nearest, least = NONE, radius**2
    for row in _span(world.rules, y, radius):
        for column in _span(world.rules, x, radius):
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

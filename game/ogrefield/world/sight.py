"""Finding the pickups that are nearest to an ogre."""

import math
from typing import Any

from ogrefield.world.cells import span, squared_distances
from ogrefield.world.state import CELL_SLOTS, Ogre, Rules, World
from ogrefield_ai.compiled.hints import either, prefetch
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.simd import join, next_lowest, ranked_lane, ranked_value


@kernel
def look(world: World, ogre: Ogre) -> None:
    """Fills the ogre's view with its nearest pickups."""
    rules = world.rules
    wanted = ogre.seen = min(ogre.sight, rules.pickups)
    if rules.cells_across == 1:
        _view_nearest(ogre, squared_distances(world.cells[0], ogre.x, ogre.y))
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
    return join(squared_distances(west, ogre.x, ogre.y), squared_distances(east, ogre.x, ogre.y))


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
        for row in span(rules, ogre.y, radius):
            for column in span(rules, ogre.x, radius):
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
    squares = squared_distances(cell, ogre.x, ogre.y)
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

"""Distance and direction between any two points of a map. On open ground both are the straight line's."""

import math

import numpy as np

from ogrefield.world.maps.routes import BUCKETS, MOVES, UNIT, Field, Routes
from ogrefield.world.maps.tiles import Tile, middle_of, tile_at
from ogrefield.world.maps.walls import length, line_slowness
from ogrefield_ai.compiled.kernels import kernel, rare_kernel

# An entry's bits, from the top: the detour, the first move of the path, and a waypoint.
WAYPOINT_BITS, MOVE_BITS = 10, 4
DETOUR_SHIFT = WAYPOINT_BITS + MOVE_BITS
BLANK, BEYOND = 0, (1 << 32) - 1
LONGEST_DETOUR = (1 << 32 - DETOUR_SHIFT) - 2
SHORT_DETOUR = 255
NOT_CHOSEN, STRAIGHT = 1, 2  # in place of a waypoint, which is its offset in rows and columns, each plus 16
FARTHEST_WAYPOINT = 15  # tiles
CLEARANCE = 0.25  # of a tile, to each side of the line to a waypoint
UNREACHED = 1 << 26


@kernel
def path_length(routes: Routes, x: float, y: float, to_x: float, to_y: float) -> float:
    """In metres of grass, mud counting double. At least the straight line, and infinite if cut off."""
    grid = routes.grid
    here, there = tile_at(grid, x, y), tile_at(grid, to_x, to_y)
    known = routes.detours[here, there] if len(routes.detours) else BLANK
    detour = _find_detour(routes, here, there) if known == BLANK else known - 1.0
    return length(to_x - x, to_y - y) + detour * (grid.extent.tile * (1 / UNIT))


@kernel
def waypoint(routes: Routes, x: float, y: float, to_x: float, to_y: float) -> tuple[float, float]:
    """The point to head straight for, on the way to another."""
    grid = routes.grid
    here, there = tile_at(grid, x, y), tile_at(grid, to_x, to_y)
    entry, hub = _known_entry(routes, here, there), there
    if entry % (1 << WAYPOINT_BITS) <= NOT_CHOSEN or entry == BEYOND:
        entry, hub = _find_waypoint(routes, here, there)
    code = entry % (1 << WAYPOINT_BITS)
    if code == STRAIGHT:
        return (to_x, to_y) if hub == there else middle_of(grid, hub)
    return middle_of(grid, here + (code // 32 - 16) * grid.extent.width + code % 32 - 16)


@kernel
def _known_entry(routes: Routes, here: int, there: int) -> int:
    """A small map's entries are one square table. On a large map this is always blank."""
    return int(np.int64(routes.entries[there * len(routes.costs) + here])) if len(routes.detours) else BLANK


@rare_kernel
def _find_detour(routes: Routes, here: int, there: int) -> float:
    tiles = routes.grid.tiles
    if tiles[here].region != tiles[there].region:
        return math.inf
    detour = _entry(routes, routes.fields[_finest_field(routes, here, there)], tiles[here]) >> DETOUR_SHIFT
    if len(routes.detours) and detour < SHORT_DETOUR:
        routes.detours[here, there] = detour + 1
    return float(detour)


@rare_kernel
def _find_waypoint(routes: Routes, here: int, there: int) -> tuple[int, int]:
    """An entry that has one, and the hub that it leads to."""
    if routes.grid.tiles[here].region != routes.grid.tiles[there].region:
        return STRAIGHT, there
    field = routes.fields[_finest_field(routes, here, there)]
    place = _place(field, routes.grid.tiles[here])
    entry = _entry(routes, field, routes.grid.tiles[here])
    if entry % (1 << WAYPOINT_BITS) == NOT_CHOSEN:
        entry = routes.entries[place] = _with_waypoint(routes, field, here)
    return entry, field.hub


@kernel
def _finest_field(routes: Routes, here: int, there: int) -> int:
    """That leads from one tile towards another of its region."""
    tile, tier = routes.grid.tiles[here], 0
    while True:
        field = routes.fields[routes.field_of[there, tier]]
        column, row = tile.column - field.west, tile.row - field.south
        if 0 <= column < field.width and 0 <= row < field.height and _entry(routes, field, tile) != BEYOND:
            return routes.field_of[there, tier]
        tier += 1


@kernel
def _place(field: Field, tile: Tile) -> int:
    return field.start + (tile.row - field.south) * field.width + tile.column - field.west


@kernel
def _entry(routes: Routes, field: Field, tile: Tile) -> int:
    if routes.entries[_place(field, tile)] == BLANK:
        _fill(routes, field)
    return int(np.int64(routes.entries[_place(field, tile)]))


@rare_kernel
def _fill(routes: Routes, field: Field) -> None:
    tiles, columns = routes.grid.tiles, routes.grid.extent.width
    for row in range(field.south, field.south + field.height):
        for column in range(field.west, field.west + field.width):
            routes.best[row * columns + column] = UNREACHED << MOVE_BITS
    _search(routes, field)
    hub = tiles[field.hub]
    for row in range(field.south, field.south + field.height):
        for column in range(field.west, field.west + field.width):
            cost, move = divmod(routes.best[row * columns + column], 1 << MOVE_BITS)
            detour = min(cost - _open_cost(column - hub.column, row - hub.row), LONGEST_DETOUR)
            entry = detour << DETOUR_SHIFT | move << WAYPOINT_BITS | NOT_CHOSEN
            routes.entries[_place(field, tiles[row * columns + column])] = (
                BEYOND if cost == UNREACHED else entry
            )


@kernel
def _search(routes: Routes, field: Field) -> None:
    """Dijkstra's, with Dial's buckets. Leaves in `best` each tile's cost, and the move that reached it."""
    best, buckets, columns = routes.best, routes.buckets, routes.grid.extent.width
    best[field.hub], buckets[0, 0], buckets[0, 1] = 0, 1, field.hub
    rank, waiting = 0, 1
    while waiting:
        bucket = buckets[rank % BUCKETS]
        for index in range(1, bucket[0] + 1):
            tile = bucket[index]
            so_far = best[tile] >> MOVE_BITS
            if so_far // UNIT != rank:  # a shorter way was found since
                continue
            for move in range(len(MOVES)):
                cost, other = (
                    so_far + routes.costs[tile, move],
                    tile + MOVES[move, 1] * columns + MOVES[move, 0],
                )
                if so_far < cost <= field.limit and cost < best[other] >> MOVE_BITS:
                    if cost // UNIT != (best[other] >> MOVE_BITS) // UNIT:
                        later = buckets[cost // UNIT % BUCKETS]
                        later[0] += 1
                        later[later[0]], waiting = other, waiting + 1
                    best[other] = cost << MOVE_BITS | move
        rank, waiting, bucket[0] = rank + 1, waiting - bucket[0], 0


@kernel
def _open_cost(columns: int, rows: int) -> int:
    """What the search would find with nothing in the way, so that the rest is detour."""
    long, short = max(abs(columns), abs(rows)), min(abs(columns), abs(rows))
    return max(12 * long + 3 * short, 10 * long + 7 * short)


@rare_kernel
def _with_waypoint(routes: Routes, field: Field, start: int) -> int:
    """The tile's entry, with the farthest tile of its path that it is no slower to walk straight to."""
    grid, first = routes.grid, routes.grid.tiles[start]
    entry = _entry(routes, field, first)
    hub = grid.tiles[field.hub]
    whole = (entry >> DETOUR_SHIFT) + _open_cost(first.column - hub.column, first.row - hub.row)
    code, tile, cost = STRAIGHT, start, 0
    if start != field.hub and not _is_short_cut(routes, start, field.hub, whole):
        while tile != field.hub:
            move = (_entry(routes, field, grid.tiles[tile]) >> WAYPOINT_BITS) % len(MOVES)
            tile -= MOVES[move, 1] * grid.extent.width + MOVES[move, 0]
            cost += routes.costs[tile, move]
            east, north = grid.tiles[tile].column - first.column, grid.tiles[tile].row - first.row
            if max(abs(east), abs(north)) > FARTHEST_WAYPOINT:
                break
            if code == STRAIGHT or _is_short_cut(routes, start, tile, cost):
                code = (north + 16) * 32 + east + 16
    return entry >> WAYPOINT_BITS << WAYPOINT_BITS | code


@rare_kernel
def _is_short_cut(routes: Routes, start: int, end: int, cost: int) -> bool:
    grid = routes.grid
    (x, y), (to_x, to_y) = middle_of(grid, start), middle_of(grid, end)
    tiles = length(to_x - x, to_y - y) * grid.extent.per_metre
    aside_x, aside_y = (y - to_y) * CLEARANCE / tiles, (to_x - x) * CLEARANCE / tiles
    left = line_slowness(grid, x + aside_x, y + aside_y, to_x + aside_x, to_y + aside_y, False)
    right = line_slowness(grid, x - aside_x, y - aside_y, to_x - aside_x, to_y - aside_y, False)
    return (left + right) / 2 * tiles * UNIT <= cost + 0.5

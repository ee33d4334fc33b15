"""Straight lines over a map: what they cost to walk, what can be seen along them, and sliding past walls."""

import math

from ogrefield.world.maps import tiles
from ogrefield.world.maps.tiles import MARGIN, Grid, tile_at
from ogrefield_ai.compiled.kernels import kernel, rare_kernel

TINY = 1e-9


@kernel
def length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


@rare_kernel
def line_slowness(grid: Grid, x: float, y: float, to_x: float, to_y: float, sight: bool) -> float:
    """The mean slowness between two points on the map. Infinite if a walker, or else sight, is stopped."""
    extent = grid.extent
    index, last = tile_at(grid, x, y), tile_at(grid, to_x, to_y)
    first, end = grid.tiles[index], grid.tiles[last]
    # Amanatides and Woo's walk over a grid: the share of the line at which it next leaves a column, or a row.
    columns, rows = abs(end.column - first.column), abs(end.row - first.row)
    per_x, per_y = 1 / (abs(to_x - x) + TINY), 1 / (abs(to_y - y) + TINY)
    next_column = abs((first.column + (to_x > x)) * extent.tile - x) * per_x
    next_row = abs((first.row + (to_y > y)) * extent.tile - y) * per_y
    total, done = 0.0, 0.0
    while index != last:
        slowness = 1.0 if sight else grid.tiles[index].slowness
        if rows == 0 or (columns > 0 and next_column < next_row):
            leaves, next_column, columns = next_column, next_column + extent.tile * per_x, columns - 1
            index += 1 if to_x > x else -1
        else:
            leaves, next_row, rows = next_row, next_row + extent.tile * per_y, rows - 1
            index += extent.width if to_y > y else -extent.width
        total, done = total + (leaves - done) * slowness, leaves
        if grid.tiles[index].opaque if sight else grid.tiles[index].region == 0:
            return math.inf
    return total + (1 - done) * (1.0 if sight else end.slowness)


@kernel
def in_sight(grid: Grid, x: float, y: float, to_x: float, to_y: float) -> bool:
    return not grid.extent.has_rock or line_slowness(grid, x, y, to_x, to_y, True) < math.inf


@kernel
def in_touch(grid: Grid, x: float, y: float, to_x: float, to_y: float, reach: float) -> bool:
    """Within reach, with neither rock nor water between."""
    near = (to_x - x) ** 2 + (to_y - y) ** 2 <= reach**2
    return near and line_slowness(grid, x, y, to_x, to_y, False) < math.inf


@kernel
def off_the_walls(grid: Grid, x: float, y: float) -> tuple[float, float]:
    """The nearest point of the same tile that keeps the margin from its neighbours."""
    tile, side = grid.tiles[tile_at(grid, x, y)], grid.extent.tile
    if tile.walls == 0:
        return x, y
    west, south = tile.column * side, tile.row * side
    x = max(x, west + (MARGIN if tile.walls & tiles.WEST else 0.0))
    x = min(x, west + side - (MARGIN if tile.walls & tiles.EAST else 0.0))
    y = max(y, south + (MARGIN if tile.walls & tiles.SOUTH else 0.0))
    y = min(y, south + side - (MARGIN if tile.walls & tiles.NORTH else 0.0))
    eastern, northern = int(x - west > side / 2), int(y - south > side / 2)
    if tile.walls & (tiles.SOUTH_WEST << (eastern + 2 * northern)):
        corner_x, corner_y = west + eastern * side, south + northern * side
        gap = length(x - corner_x, y - corner_y)
        if gap < MARGIN:
            scale = MARGIN / (gap + TINY)
            return corner_x + (x - corner_x) * scale, corner_y + (y - corner_y) * scale
    return x, y


@rare_kernel
def straight_step(grid: Grid, x: float, y: float, dx: float, dy: float) -> tuple[float, float, float]:
    """Where a step ends, clear of the walls, and the slowness of its ground: infinite if it is blocked."""
    extent = grid.extent
    to_x = min(max(x + dx, MARGIN), extent.width * extent.tile - MARGIN)
    to_y = min(max(y + dy, MARGIN), extent.height * extent.tile - MARGIN)
    here, there = grid.tiles[tile_at(grid, x, y)], grid.tiles[tile_at(grid, to_x, to_y)]
    if there.region == 0:
        return x, y, math.inf
    to_x, to_y = off_the_walls(grid, to_x, to_y)
    columns, rows = abs(there.column - here.column), abs(there.row - here.row)
    if columns + rows <= 1 or (here.walls == 0 and max(columns, rows) <= 1):
        return to_x, to_y, (here.slowness + there.slowness) * 0.5
    return to_x, to_y, line_slowness(grid, x, y, to_x, to_y, False)


@rare_kernel
def slide(grid: Grid, x: float, y: float, dx: float, dy: float) -> tuple[float, float, float]:
    """In place of a blocked step: the open one along a wall that gains most. Returns as `straight_step`."""
    stride, best, most = length(dx, dy), (x, y, 1.0), 0.0
    for attempt in range(4):
        along = stride if attempt < 2 else stride / 3
        east, north = (math.copysign(along, dx), 0.0) if attempt % 2 else (0.0, math.copysign(along, dy))
        to_x, to_y, slowness = straight_step(grid, x, y, east, north)
        gain = (to_x - x) * dx + (to_y - y) * dy
        if slowness < math.inf and gain > most:
            best, most = (to_x, to_y, slowness), gain
    return best


@kernel
def step(grid: Grid, x: float, y: float, dx: float, dy: float) -> tuple[float, float, float]:
    """Straight if it can be, and otherwise along the wall."""
    to_x, to_y, slowness = straight_step(grid, x, y, dx, dy)
    return (to_x, to_y, slowness) if slowness < math.inf else slide(grid, x, y, dx, dy)

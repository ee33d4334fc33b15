"""Where ogres start, and where loot appears."""

import math

from ogrefield.world.cells import nearest_ogre
from ogrefield.world.maps.company import find_nearby, has_room
from ogrefield.world.maps.land import Kind, MapLand
from ogrefield.world.maps.loot_index import find_loot, put_down
from ogrefield.world.maps.tiles import MARGIN, tile_at
from ogrefield.world.maps.walls import length, off_the_walls, step
from ogrefield.world.state import NONE, STEP, World
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.streams import Stream, below, uniform

TRIES = 20  # at a clear spot, after which the last will do
WIDEST_BODY = 3.0  # metres in radius
MOST_STEPS_OUT = 2000  # of a zone that is too full to start in
PATCH_RADIUS = 9.0  # metres
BUSH_SPACING = 2.5


@rare_kernel
def _any_spot(land: MapLand, stream: Stream, first: int, count: int) -> tuple[float, float]:
    grid = land.routes.grid
    tile, side = grid.tiles[land.spots[first + below(stream, count)]], grid.extent.tile
    x, y = (tile.column + uniform(stream)) * side, (tile.row + uniform(stream)) * side
    return off_the_walls(grid, x, y)


@rare_kernel
def starting_spot(world: World, who: int) -> tuple[float, float]:
    """In its zone and clear of those already placed. From a full zone, it wanders until it has room."""
    land, body, x, y, angle = world.land, world.land.bodies[who], 0.0, 0.0, 0.0
    for attempt in range(TRIES + MOST_STEPS_OUT):
        if attempt < TRIES:
            x, y = _any_spot(land, world.stream, body.first_start, body.starts)
            angle = math.tau * uniform(world.stream)
        else:
            to_x, to_y, _ = step(land.routes.grid, x, y, STEP * math.cos(angle), STEP * math.sin(angle))
            angle += (uniform(world.stream) - 0.5) * (
                0.3 if length(to_x - x, to_y - y) > MARGIN else math.tau
            )
            x, y = to_x, to_y
        nearby = find_nearby(world, x, y, body.radius + WIDEST_BODY, who)
        body.squeezed = land.settings.solid and not has_room(world, body.radius, x, y, nearby)
        if not body.squeezed:
            break
    return x, y


@rare_kernel
def loot_spot(world: World, kind: Kind, spacing: float) -> tuple[float, float]:
    """A spot in the kind's zones: if one is soon found, clear of ogres and of others of the kind."""
    land, x, y = world.land, 0.0, 0.0
    for _ in range(TRIES):
        x, y = _any_spot(land, world.stream, kind.first_spot, kind.spots)
        find_loot(land, kind, x, y, 1, spacing)
        if land.found.many == 0 and nearest_ogre(world, x, y, world.rules.clearance, NONE, NONE)[0] == NONE:
            break
    return x, y


@rare_kernel
def scatter_loot(world: World) -> None:
    land = world.land
    land.loot_cells[:] = NONE
    for loot in land.loot:
        loot.x, loot.y, loot.worth, loot.left, loot.serial = 0.0, 0.0, 0.0, 0, 0
    for row in range(land.kinds[len(land.kinds) - 1].first_row):
        kind = land.kinds[land.loot[row].kind]
        if land.loot[row].patch == row:
            x, y = loot_spot(world, kind, max(world.rules.spacing, 2 * PATCH_RADIUS * kind.regrows))
        else:
            x, y = _spot_in_patch(land, world.stream, row)
        put_down(land, world.clock, row, x, y, kind.worth)


@kernel
def _spot_in_patch(land: MapLand, stream: Stream, row: int) -> tuple[float, float]:
    """A short walk from the patch's first, and in the same zone."""
    grid, first = land.routes.grid, land.loot[land.loot[row].patch]
    letter, best = grid.tiles[tile_at(grid, first.x, first.y)].letter, (first.x, first.y)
    for _ in range(TRIES):
        angle, reach = math.tau * uniform(stream), PATCH_RADIUS * uniform(stream)
        x, y, _ = step(grid, first.x, first.y, reach * math.cos(angle), reach * math.sin(angle))
        if grid.tiles[tile_at(grid, x, y)].letter == letter:
            best = x, y
            find_loot(land, land.kinds[first.kind], x, y, 1, BUSH_SPACING)
            if land.found.many == 0:
                break
    return best

"""Where pickups appear, and who is heading for them."""

import math

from ai.compiled.kernels import kernel, rare_kernel
from ai.compiled.streams import uniform
from game.world.cells import add_pickup, cell_at, nearest_ogre, nearest_pickup, remove_pickup
from game.world.state import CELL_SLOTS, NONE, STEP, STEP_TICKS, Ogre, World

TRIES = 200  # at a legal spot, before the clearest of them will do


@rare_kernel
def find_spot(world: World) -> tuple[float, float]:
    """A random spot, far enough from the other pickups and from every ogre."""
    rules = world.rules
    best_x = best_y = 0.0
    least_intrusion = math.inf
    tries = 0
    while least_intrusion > 0 and tries < TRIES:
        x, y = uniform(world.stream) * rules.size, uniform(world.stream) * rules.size
        if world.cells[cell_at(rules, x, y)].count == CELL_SLOTS:
            continue
        tries += 1
        intrusion = _intrusion(nearest_pickup(world, x, y, rules.spacing)[1], rules.spacing)
        if intrusion < least_intrusion:
            square = nearest_ogre(world, x, y, rules.clearance, NONE, NONE)[1]
            intrusion = max(intrusion, _intrusion(square, rules.clearance))
        if intrusion < least_intrusion:
            best_x, best_y, least_intrusion = x, y, intrusion
    return best_x, best_y


@kernel
def _intrusion(square: float, radius: float) -> float:
    """From 0, at the radius or beyond, to 1 at its centre."""
    return 1 - square / radius**2 if square < radius**2 else 0.0


@kernel
def place_pickup(world: World, row: int) -> None:
    x, y = find_spot(world)
    add_pickup(world, x, y, row)


@rare_kernel
def collect(world: World, ogre: Ogre) -> None:
    """Gives the ogre the nearest pickup in reach of where its move ends, if there is one."""
    pickup, _ = nearest_pickup(world, ogre.x, ogre.y, world.rules.reach)
    if pickup != NONE:
        ogre.score += 1
        ogre.collected, ogre.target, ogre.under_way = True, NONE, False
        world.clock.taken += 1
        place_pickup(world, remove_pickup(world, pickup))


@kernel
def rival_for(world: World, pickup: int, who: int) -> tuple[int, float]:
    """The closest other ogre that is heading for a pickup, and its distance now; or NONE and infinity."""
    suitor = world.cells[pickup // CELL_SLOTS].suitors[pickup % CELL_SLOTS]
    if suitor == NONE or suitor == who or world.ogres[suitor].target != pickup:  # noqa: SIM109
        return NONE, math.inf
    rival = world.ogres[suitor]
    return suitor, rival.target_distance + (rival.ends - world.clock.tick) * rival.speed * (STEP / STEP_TICKS)


@kernel
def head_for(world: World, who: int, place: int, stride: float) -> None:
    """Makes one of the pickups in the ogre's view its target, as it sets off to come a stride nearer."""
    ogre = world.ogres[who]
    pickup = ogre.target = ogre.near[place]
    cell = world.cells[pickup // CELL_SLOTS]
    ogre.target_serial = cell.serials[pickup % CELL_SLOTS]
    ogre.target_distance, ogre.holding_back = ogre.near_distance[place] - stride, stride == 0
    if ogre.near_distance[place] < rival_for(world, pickup, who)[1]:
        cell.suitors[pickup % CELL_SLOTS] = who

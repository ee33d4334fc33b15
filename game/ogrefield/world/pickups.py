"""Where pickups appear, and who is heading for them."""

import math

from ogrefield.world.cells import add_pickup, cell_at, nearest_ogre, nearest_pickup, remove_pickup, spot_of
from ogrefield.world.events import emit, event_kind
from ogrefield.world.measures import SCORE
from ogrefield.world.state import CELL_SLOTS, NONE, STEP, STEP_TICKS, World
from ogrefield_ai.compiled.hints import either
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.streams import uniform

PICKUP = event_kind("pickup", actor=SCORE)  # its subject is a closer ogre that was heading for it
APPEAR = event_kind("appear")  # its subject is the new pickup's row
TRIES = 100  # at a legal spot, and then as many again, of which the clearest will do


@rare_kernel
def find_spot(world: World) -> tuple[float, float]:
    """A random spot, far enough from the other pickups and from every ogre."""
    rules = world.rules
    for _ in range(TRIES):
        x, y = _any_spot(world)
        spaced = nearest_pickup(world, x, y, rules.spacing)[0] == NONE
        if spaced and nearest_ogre(world, x, y, rules.clearance, NONE, NONE)[0] == NONE:
            return x, y
    return _clearest_spot(world)


@kernel
def _any_spot(world: World) -> tuple[float, float]:
    while True:
        x, y = uniform(world.stream) * world.rules.size, uniform(world.stream) * world.rules.size
        if world.cells[cell_at(world.rules, x, y)].count < CELL_SLOTS:
            return x, y


@rare_kernel
def _clearest_spot(world: World) -> tuple[float, float]:
    rules, best, least = world.rules, (0.0, 0.0), math.inf
    for _ in range(TRIES):
        x, y = _any_spot(world)
        intrusion = _intrusion(nearest_pickup(world, x, y, rules.spacing)[1], rules.spacing)
        if intrusion < least:
            square = nearest_ogre(world, x, y, rules.clearance, NONE, NONE)[1]
            intrusion = max(intrusion, _intrusion(square, rules.clearance))
        if intrusion < least:
            best, least = (x, y), intrusion
    return best


@kernel
def _intrusion(square: float, radius: float) -> float:
    """From 0, at the radius or beyond, to 1 at its centre."""
    return 1 - square / radius**2 if square < radius**2 else 0.0


@kernel
def place_pickup(world: World, row: int) -> None:
    x, y = find_spot(world)
    add_pickup(world, x, y, row)


@rare_kernel
def collect(world: World, who: int) -> None:
    """Gives the ogre the nearest pickup in reach of where its move ends, if there is one."""
    ogre = world.ogres[who]
    pickup, _ = nearest_pickup(world, ogre.x, ogre.y, world.rules.reach)
    if pickup != NONE:
        x, y = spot_of(world, pickup)
        emit(world, PICKUP, who, rival_for(world, pickup, who)[0], 1.0, x, y)
        ogre.collected, ogre.target, ogre.under_way = True, NONE, False
        row = remove_pickup(world, pickup)
        place_pickup(world, row)
        if world.rules.measuring:  # only a spectator needs to know
            x, y = spot_of(world, world.clock.newest)
            emit(world, APPEAR, NONE, row, 0.0, x, y)


@kernel
def rival_for(world: World, pickup: int, who: int) -> tuple[int, float]:
    """The closest other ogre that is heading for a pickup, and its distance now; or NONE and infinity."""
    suitor = world.cells[pickup // CELL_SLOTS].suitors[pickup % CELL_SLOTS]
    rival = world.ogres[max(suitor, 0)]
    heading = (suitor != NONE) & (suitor != who) & (rival.target == pickup)
    distance = rival.target_distance + (rival.ends - world.clock.tick) * rival.speed * (STEP / STEP_TICKS)
    return either(heading, suitor, NONE), either(heading, distance, math.inf)


@kernel
def head_for(world: World, who: int, place: int, stride: float, wanted: bool) -> None:
    """If it is wanted, makes a pickup in view the ogre's target, as it sets off to come a stride nearer."""
    ogre = world.ogres[who]
    pickup, distance = ogre.near[place], ogre.near_distance[place]
    cell, slot = world.cells[pickup // CELL_SLOTS], pickup % CELL_SLOTS
    closest = wanted & (distance < rival_for(world, pickup, who)[1])
    cell.suitors[slot] = either(closest, who, cell.suitors[slot])
    ogre.target, ogre.target_serial = either(wanted, pickup, NONE), cell.serials[slot]
    ogre.target_distance, ogre.holding_back = distance - stride, stride == 0

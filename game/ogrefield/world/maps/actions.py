"""What the map's mechanics write their actions with. An action lasts: it is kept to for several steps."""

import math
from typing import Any

from ogrefield.world.hooks import Hook
from ogrefield.world.maps.land import FIRST_INTENT, Body, MapLand
from ogrefield.world.maps.paths import path_length, waypoint
from ogrefield.world.maps.tiles import middle_of, tile_at
from ogrefield.world.maps.walls import TINY, length
from ogrefield.world.options import Move, Options, offer
from ogrefield.world.state import NONE, Ogre, World
from ogrefield_ai.compiled.kernels import kernel, rare_kernel

BURDEN = 0.35  # a full sack makes a step take this much longer


@Hook
def each_second(mechanics: Any, world: World) -> None:
    """On the game's clock, while the episode lasts."""


@Hook
def on_the_spot(mechanics: Any, world: World, who: int, move: Move) -> None:
    """Once a move has begun, and the ogre is where it ends."""


@Hook
def is_pointless(mechanics: Any, world: World, who: int, move: Move) -> float:
    """1 if the action is its own, and there is no keeping to it any longer."""
    return 0.0


@kernel
def offer_goal(options: Options, action: int, move: Move, x: float, y: float, distance: float) -> int:
    """Like `offer`, for an action that leads to a place so far off by path."""
    row = offer(options, action, move, 0.0, 0.0, distance)
    option = options.rows[row]
    option.intent, option.x, option.y = move.verb - FIRST_INTENT, x, y
    option.other, option.worth, option.affected = NONE, 0.0, NONE
    return row


@kernel
def offer_ogre(options: Options, action: int, move: Move, other: Ogre, distance: float, worth: float) -> int:
    """For an action whose subject is an ogre."""
    row = offer_goal(options, action, move, other.x, other.y, distance)
    options.rows[row].other, options.rows[row].worth = move.subject, worth
    return row


@kernel
def expect(options: Options, row: int, affected: int, measure: int, amount: float) -> None:
    """What the action would do to an ogre's measure, if it came off."""
    option = options.rows[row]
    option.affected, option.measure, option.amount = affected, measure, amount


@rare_kernel
def way_into(land: MapLand, zone: int, x: float, y: float) -> tuple[float, float, float]:
    """The nearest part of a camp or hold, by its row in `gates`, and how far off: infinitely, if cut off."""
    grid = land.routes.grid
    here = tile_at(grid, x, y)
    gate = land.gates[zone, here]
    if gate < 0 or gate == here:
        return x, y, math.inf if gate < 0 else 0.0
    to_x, to_y = middle_of(grid, gate)
    return to_x, to_y, path_length(land.routes, x, y, to_x, to_y) - grid.extent.tile / 2


@kernel
def is_inside(land: MapLand, zone: int, ogre: Ogre) -> bool:
    here = tile_at(land.routes.grid, ogre.x, ogre.y)
    return land.gates[zone, here] == here


@kernel
def go_to(land: MapLand, x: float, y: float) -> None:
    """Makes the verb that is beginning a step along the path to a place. One that goes nowhere stands."""
    land.plan.walks, land.plan.by_path, land.plan.x, land.plan.y = True, True, x, y


@kernel
def go_into(land: MapLand, zone: int, ogre: Ogre) -> None:
    here = tile_at(land.routes.grid, ogre.x, ogre.y)
    if land.gates[zone, here] >= 0 and land.gates[zone, here] != here:
        x, y = middle_of(land.routes.grid, land.gates[zone, here])
        go_to(land, x, y)


@kernel
def go_along(land: MapLand, ogre: Ogre, dx: float, dy: float) -> None:
    """Likewise, straight towards a place so far east and north."""
    land.plan.walks, land.plan.by_path, land.plan.x, land.plan.y = True, False, ogre.x + dx, ogre.y + dy


@kernel
def bearing_to(land: MapLand, ogre: Ogre, x: float, y: float) -> tuple[float, float]:
    x, y = waypoint(land.routes, ogre.x, ogre.y, x, y)
    scale = 1 / (length(x - ogre.x, y - ogre.y) + TINY)
    return (x - ogre.x) * scale, (y - ogre.y) * scale


@kernel
def is_full(body: Body) -> bool:
    """Its last pickup may take it over the limit."""
    return body.load >= body.capacity


@kernel
def burden(body: Body) -> float:
    return 1 + BURDEN * min(body.load / body.capacity, 1.0)


@kernel
def interrupt(world: World, who: int) -> None:
    """Something has happened to the ogre, so it chooses afresh."""
    world.land.bodies[who].steps_left = 0


@kernel
def change_load(world: World, who: int, worth: float) -> None:
    world.land.bodies[who].load += worth
    interrupt(world, who)


@kernel
def add_to_hoard(land: MapLand, who: int, worth: float) -> None:
    """Goes with every gain in the score of an ogre that has a camp."""
    body = land.bodies[who]
    if body.camp != NONE:
        camp = land.camps[body.camp]
        camp.hoard, body.banked = camp.hoard + worth, body.banked + worth
        if camp.richest == NONE or body.banked > land.bodies[camp.richest].banked:
            camp.richest = who

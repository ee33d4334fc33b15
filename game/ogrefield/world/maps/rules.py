"""How a world with a MapLand begins an episode, makes a move and is shown."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ogrefield.world import lands, moves
from ogrefield.world.hooks import begin_verb
from ogrefield.world.maps.actions import each_second, go_along, interrupt, is_pointless, on_the_spot
from ogrefield.world.maps.land import FIRST_INTENT, MapLand
from ogrefield.world.maps.loot_index import put_down, take_up
from ogrefield.world.maps.placing import loot_spot, scatter_loot, starting_spot
from ogrefield.world.maps.walking import walk
from ogrefield.world.moves import Verb, reel
from ogrefield.world.options import Move
from ogrefield.world.snapshot import INTENTS, TICKS_PER_SECOND
from ogrefield.world.state import NONE, STEP, World

WAITING_STEPS = 2  # for which an ogre keeps to standing still, or as many as its move's subject


@lands.starting_spot.of(MapLand)
def _start(land: MapLand, world: World, who: int) -> tuple[float, float]:
    body = land.bodies[who]
    body.load = body.banked = body.held_up = 0.0
    body.kept_verb, body.steps_left, body.rival_close = NONE, 0, False
    return starting_spot(world, who)


@lands.place_pickups.of(MapLand)
def _place_pickups(land: MapLand, world: World) -> None:
    land.settings.next_second = TICKS_PER_SECOND
    scatter_loot(world)


@lands.before_turn.of(MapLand)
def _before_turn(land: MapLand, world: World) -> None:
    while land.settings.next_second <= min(world.clock.tick, world.rules.ticks):
        land.settings.next_second += TICKS_PER_SECOND
        each_second(world.mechanics, world)


@lands.before_sensing.of(MapLand)
def _before_sensing(land: MapLand, world: World, who: int) -> None:
    """Nothing, since it looks about only when it has a choice to make."""


@lands.kept_move.of(MapLand)
def _kept_move(land: MapLand, world: World, who: int) -> Move:
    body = land.bodies[who]
    move = Move(body.kept_verb, body.kept_subject)
    if body.steps_left > 0 and is_pointless(world.mechanics, world, who, move) == 0:
        return move
    body.steps_left = 0
    return Move(NONE, 0)


@lands.choose_afresh.of(MapLand)
def _choose_afresh(land: MapLand, world: World, who: int) -> None:
    interrupt(world, who)


@moves.begin_move.of(MapLand)
def _begin_move(land: MapLand, world: World, who: int, move: Move) -> None:
    ogre, body = world.ogres[who], land.bodies[who]
    if body.steps_left == 0:
        lasts = FIRST_INTENT <= move.verb < FIRST_INTENT + len(INTENTS)
        waits = max(WAITING_STEPS, move.subject) if move.verb == Verb.STAND else 1
        body.steps_left = land.settings.keeps_for if lasts else waits
    body.kept_verb, body.kept_subject, body.steps_left = move.verb, move.subject, body.steps_left - 1
    if move.verb == Verb.REEL:
        reel(world, who)
        return
    land.plan.walks, ogre.doing = False, NONE
    begin_verb(world.mechanics, world, who, move)
    if ogre.doing == NONE:  # or else the verb has kept it busy
        walk(world, who, move.verb == Verb.STEER)
    on_the_spot(world.mechanics, world, who, move)


@moves.step_along.of(MapLand)
def _step_along(land: MapLand, world: World, who: int, dx: float, dy: float) -> None:
    go_along(land, world.ogres[who], 2 * STEP * dx, 2 * STEP * dy)


@lands.rival_in_range.of(MapLand)
def _rival_in_range(land: MapLand, world: World, who: int, reach: float) -> int:
    """Of those that the ogre has just noticed."""
    ogre, nearest, least = world.ogres[who], NONE, reach**2
    for place in range(land.rivals.many):
        rival = world.ogres[land.rivals.ogres[place]]
        square = (rival.x - ogre.x) ** 2 + (rival.y - ogre.y) ** 2
        if square < least and rival.safe_until <= world.clock.tick:
            nearest, least = land.rivals.ogres[place], square
    return nearest


@lands.change_camp.of(MapLand)
def _change_camp(land: MapLand, world: World, who: int) -> None:
    """What it has banked stays behind, and its load goes with it."""
    body = land.bodies[who]
    left, body.steps_left = body.camp, 0
    if left == body.other_camp:
        return
    body.camp, body.other_camp, body.banked = body.other_camp, left, 0.0
    for index, camp in enumerate(land.camps):
        camp.richest = NONE
        for other, member in enumerate(land.bodies):
            if member.camp == index and (
                camp.richest == NONE or member.banked > land.bodies[camp.richest].banked
            ):
                camp.richest = other


@lands.lift_newest.of(MapLand)
def _lift_newest(land: MapLand, world: World) -> int:
    take_up(land, world.clock.newest)
    return world.clock.newest


@lands.spot_for.of(MapLand)
def _spot_for(land: MapLand, world: World, row: int) -> tuple[float, float]:
    return loot_spot(world, land.kinds[land.loot[row].kind], world.rules.spacing)


@lands.put_pickup.of(MapLand)
def _put_pickup(land: MapLand, world: World, row: int, x: float, y: float) -> None:
    put_down(land, world.clock, row, x, y, land.kinds[land.loot[row].kind].worth)


@lands.pickup_spot.of(MapLand)
def _pickup_spot(land: MapLand, world: World, pickup: int) -> tuple[float, float]:
    return land.loot[pickup].x, land.loot[pickup].y


@lands.show_land.of(MapLand)
def _show(land: MapLand, world: World) -> dict[str, NDArray[Any]]:
    ogres, bodies, loot = np.asarray(world.ogres), np.asarray(land.bodies), np.asarray(land.loot)
    targets, intents, extent = ogres["target"], bodies["kept_verb"] - FIRST_INTENT, land.routes.grid.extent
    still_there = (targets != NONE) & (loot["serial"][targets] == ogres["target_serial"])
    tiles = (ogres["y"] // extent.tile * extent.width + ogres["x"] // extent.tile).astype(int)
    return {
        "pickups": np.stack((loot["x"], loot["y"]), axis=1, dtype=np.float32),
        "serials": loot["serial"].copy(),
        "kinds": np.where(loot["kind"] == len(land.kinds) - 1, NONE, loot["kind"]).astype(np.int32),
        "worths": loot["worth"].astype(np.float32),
        "target": np.where(still_there & (loot["worth"][targets] > 0), targets, NONE).astype(np.int32),
        "loads": bodies["load"].astype(np.float32),
        "hidden": np.asarray(land.routes.grid.tiles)["hides"][tiles],
        "intents": np.where((intents >= 0) & (intents < len(INTENTS)), intents, NONE).astype(np.int32),
    }

"""Camps: an ogre that has one scores only by carrying its loot home."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.world.events import emit, event_kind
from ogrefield.world.hooks import Mechanic, Names, Slots, begin_verb, offer_actions, reset
from ogrefield.world.maps.actions import (
    add_to_hoard,
    change_load,
    expect,
    go_into,
    is_inside,
    offer_goal,
    on_the_spot,
    way_into,
)
from ogrefield.world.maps.land import GUARD, HOME
from ogrefield.world.measures import SCORE
from ogrefield.world.options import Move, Options
from ogrefield.world.pickups import PICKUP
from ogrefield.world.state import NONE, World
from ogrefield_ai.compiled.kernels import rare_kernel

BANK = event_kind("bank", actor=SCORE)
GO_HOME, STAND_GUARD = range(2)


class Camping(NamedTuple):
    slots: Slots


def _show(camping: Camping, world: World) -> dict[str, NDArray[Any]]:
    return {"hoards": np.asarray(world.land.camps)["hoard"].clip(0).astype(np.float32)}


@reset.of(Camping)
def _reset(camping: Camping, world: World) -> None:
    for camp in world.land.camps:
        camp.hoard, camp.richest, camp.raided_until = 0.0, NONE, 0


@offer_actions.of(Camping)
def _offer(camping: Camping, world: World, who: int, options: Options) -> None:
    land, ogre, body, first = world.land, world.ogres[who], world.land.bodies[who], camping.slots.first_action
    if body.camp == NONE:
        return
    x, y, distance = way_into(land, body.camp, ogre.x, ogre.y)
    if distance == math.inf:
        return
    if body.load > 0:
        row = offer_goal(options, first + GO_HOME, Move(HOME, body.camp), x, y, distance)
        options.rows[row].worth = body.load
        expect(options, row, who, SCORE, body.load)
    if land.camps[body.camp].raids:
        row = offer_goal(options, first + STAND_GUARD, Move(GUARD, body.camp), x, y, distance)
        options.rows[row].worth = land.camps[body.camp].hoard


@begin_verb.of(Camping)
def _go_home(camping: Camping, world: World, who: int, move: Move) -> None:
    if move.verb == HOME or move.verb == GUARD:
        go_into(world.land, move.subject, world.ogres[who])


@on_the_spot.of(Camping)
def _arrive(camping: Camping, world: World, who: int, move: Move) -> None:
    body = world.land.bodies[who]
    # An ogre has a load but no camp only if it has just defected to a team without one.
    if body.load > 0 and (body.camp == NONE or is_inside(world.land, body.camp, world.ogres[who])):
        _bank(world, who)


@rare_kernel
def _bank(world: World, who: int) -> None:
    ogre, body = world.ogres[who], world.land.bodies[who]
    emit(world, PICKUP if body.camp == NONE else BANK, who, NONE, body.load, ogre.x, ogre.y)
    add_to_hoard(world.land, who, body.load)
    change_load(world, who, -body.load)
    ogre.under_way = False


MECHANIC = Mechanic(
    "camps",
    Camping,
    is_used=lambda level: bool(level.camps),
    build=lambda *_: Camping(Slots.one()),
    names=lambda _: Names(actions=("home", "guard")),
    show=_show,
)

"""Holds: each second, a zone pays the one side that stands in it. Those who are there share the pay."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Level
from ogrefield.world.events import emit, event_kind
from ogrefield.world.hooks import Mechanic, Names, Slots, begin_verb, offer_actions, reset
from ogrefield.world.maps.actions import (
    add_to_hoard,
    each_second,
    expect,
    go_into,
    is_inside,
    offer_goal,
    way_into,
)
from ogrefield.world.maps.company import are_rivals
from ogrefield.world.maps.land import HOLD
from ogrefield.world.measures import HELD, SCORE
from ogrefield.world.moves import is_stunned
from ogrefield.world.options import Move, Options
from ogrefield.world.state import NONE, World
from ogrefield_ai.compiled.records import Record, Rows

CAPTURE = event_kind("capture")
PAY = event_kind("hold", actor=SCORE)
HOLDING = event_kind("held", actor=HELD)
CONTESTED = -2
STAY = 10.0  # seconds, whose pay is what going there is said to be worth


class Hold(Record):
    pay: float
    holder: int  # one of those who hold it, NONE or CONTESTED


class Holding(NamedTuple):
    slots: Slots
    holds: Rows[Hold]


def _build(level: Level, world: World) -> Holding:
    return Holding(Slots.one(), Hold.rows(len(level.holds), pay=list(level.holds.values())))


def _show(holding: Holding, world: World) -> dict[str, NDArray[Any]]:
    return {"holders": np.asarray(holding.holds)["holder"].astype(np.int32)}


@reset.of(Holding)
def _reset(holding: Holding, world: World) -> None:
    for hold in holding.holds:
        hold.holder = NONE


@offer_actions.of(Holding)
def _offer(holding: Holding, world: World, who: int, options: Options) -> None:
    """The nearest hold, and the nearest other that its side doesn't have."""
    land, ogre, first = world.land, world.ogres[who], NONE
    for action in range(2):
        nearest, way = NONE, (0.0, 0.0, math.inf)
        for index, hold in enumerate(holding.holds):
            if action == 0 or (index != first and (hold.holder < 0 or are_rivals(world, who, hold.holder))):
                x, y, distance = way_into(land, len(land.camps) + index, ogre.x, ogre.y)
                if distance < way[2]:
                    nearest, way = index, (x, y, distance)
        if nearest != NONE:
            first, hold = nearest, holding.holds[nearest]
            row = offer_goal(options, holding.slots.first_action + action, Move(HOLD, nearest), *way)
            options.rows[row].worth = STAY * hold.pay
            options.rows[row].other = hold.holder if hold.holder >= 0 and hold.holder != who else NONE
            expect(options, row, who, SCORE, STAY * hold.pay)


@begin_verb.of(Holding)
def _go(holding: Holding, world: World, who: int, move: Move) -> None:
    if move.verb == HOLD:
        go_into(world.land, len(world.land.camps) + move.subject, world.ogres[who])


@each_second.of(Holding)
def _pay(holding: Holding, world: World) -> None:
    land = world.land
    for index, hold in enumerate(holding.holds):
        count, contested, before = 0, False, hold.holder
        for who, ogre in enumerate(world.ogres):
            if is_inside(land, len(land.camps) + index, ogre) and not is_stunned(world, ogre):
                land.nearby[count], count = who, count + 1
                contested |= are_rivals(world, who, land.nearby[0])
        hold.holder = CONTESTED if contested else land.nearby[0] if count else NONE
        for place in range(0 if contested else count):
            who = land.nearby[place]
            x, y = world.ogres[who].x, world.ogres[who].y
            if place == 0 and (before < 0 or are_rivals(world, who, before)):
                emit(world, CAPTURE, who, NONE, 0.0, x, y)
            emit(world, PAY, who, NONE, hold.pay / count, x, y)
            emit(world, HOLDING, who, NONE, 1.0, x, y)
            add_to_hoard(land, who, hold.pay / count)


MECHANIC = Mechanic(
    "holds",
    Holding,
    is_used=lambda level: bool(level.holds),
    build=_build,
    names=lambda _: Names(actions=("hold", "take another hold")),
    show=_show,
)

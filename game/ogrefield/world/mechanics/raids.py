"""Raids: an ogre that stands in a rival's camp slowly takes from its score."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.world.events import emit, event_kind
from ogrefield.world.hooks import Mechanic, Names, Slots, after_hit, begin_verb, offer_actions, reset
from ogrefield.world.maps.actions import (
    expect,
    go_into,
    interrupt,
    is_full,
    is_inside,
    is_pointless,
    offer_goal,
    on_the_spot,
    way_into,
)
from ogrefield.world.maps.company import are_rivals
from ogrefield.world.maps.land import RAID
from ogrefield.world.measures import SCORE, STOLEN
from ogrefield.world.mechanics.loot import give
from ogrefield.world.moves import Verb
from ogrefield.world.options import Move, Options
from ogrefield.world.snapshot import Doing
from ogrefield.world.state import NONE, STEP_TICKS, World
from ogrefield_ai.compiled.kernels import kernel, rare_kernel

THEFT = event_kind("raid", actor=STOLEN, subject=SCORE, subject_gains=-1)
RAID_TICKS = 7 * STEP_TICKS  # to take as much as the cheapest pickup
ALARM_TICKS = 2 * STEP_TICKS  # for which a camp's ogres know of a raid that has stopped
EMPTY = 1e-9  # a hoard, allowing for rounding


class Raiding(NamedTuple):
    slots: Slots
    ticks: NDArray[np.int64]  # that each ogre has spent on its next theft


@reset.of(Raiding)
def _reset(raiding: Raiding, world: World) -> None:
    raiding.ticks[:] = 0


@kernel
def _may_raid(world: World, who: int, index: int) -> bool:
    camp, body = world.land.camps[index], world.land.bodies[who]
    worth_it = camp.raids and camp.hoard > EMPTY and camp.richest != NONE and not is_full(body)
    return worth_it and body.camp != index and are_rivals(world, who, camp.richest)


@offer_actions.of(Raiding)
def _offer(raiding: Raiding, world: World, who: int, options: Options) -> None:
    """The nearest camp that has anything to take, and the richest if that is another."""
    land, ogre = world.land, world.ogres[who]
    nearest, richest, least = NONE, NONE, math.inf
    for index, camp in enumerate(land.camps):
        distance = way_into(land, index, ogre.x, ogre.y)[2] if _may_raid(world, who, index) else math.inf
        if distance < least:
            nearest, least = index, distance
        if distance < math.inf and (richest == NONE or camp.hoard > land.camps[richest].hoard):
            richest = index
    for action in range((nearest != NONE) + (richest != nearest)):
        index = richest if action else nearest
        x, y, distance = way_into(land, index, ogre.x, ogre.y)
        row = offer_goal(options, raiding.slots.first_action + action, Move(RAID, index), x, y, distance)
        options.rows[row].worth = land.camps[index].hoard
        expect(options, row, land.camps[index].richest, SCORE, -land.settings.unit)


@begin_verb.of(Raiding)
def _set_off(raiding: Raiding, world: World, who: int, move: Move) -> None:
    if move.verb == RAID:
        go_into(world.land, move.subject, world.ogres[who])


@is_pointless.of(Raiding)
def _is_over(raiding: Raiding, world: World, who: int, move: Move) -> float:
    return 1.0 if move.verb == RAID and not _may_raid(world, who, move.subject) else 0.0


@on_the_spot.of(Raiding)
def _rummage(raiding: Raiding, world: World, who: int, move: Move) -> None:
    ogre = world.ogres[who]
    if ogre.doing != Doing.STANDING or not (move.verb == RAID or move.verb == Verb.STEER):
        return
    for index, camp in enumerate(world.land.camps):
        if is_inside(world.land, index, ogre) and _may_raid(world, who, index):
            ogre.doing, camp.raided_until = Doing.RAIDING.value, ogre.ends + ALARM_TICKS
            raiding.ticks[who] += ogre.ends - ogre.began
            if raiding.ticks[who] >= RAID_TICKS:
                raiding.ticks[who] -= RAID_TICKS
                _steal(world, who, index)
            return


@after_hit.of(Raiding)
def _lose_progress(raiding: Raiding, world: World, who: int, victim: int) -> None:
    raiding.ticks[victim] = 0


@rare_kernel
def _steal(world: World, who: int, index: int) -> None:
    """The loss falls on whichever of the camp's ogres has most in the hoard."""
    land, ogre, camp = world.land, world.ogres[who], world.land.camps[index]
    owner = camp.richest
    banked = land.bodies[owner].banked  # or nothing, if the rest was left by a defector
    worth = min(land.settings.unit, camp.hoard, banked if banked > EMPTY else math.inf)
    camp.hoard, land.bodies[owner].banked = camp.hoard - worth, banked - worth
    emit(world, THEFT, who, owner, worth, ogre.x, ogre.y)
    give(world, who, worth, ogre.x, ogre.y)
    for other, body in enumerate(land.bodies):
        if body.camp == index:
            interrupt(world, other)
            camp.richest = other if body.banked > land.bodies[camp.richest].banked else camp.richest


MECHANIC = Mechanic(
    "raids",
    Raiding,
    is_used=lambda level: any(camp.raids for camp in level.camps.values()),
    build=lambda level, _: Raiding(Slots.one(), np.zeros(level.ogre_count, np.int64)),
    names=lambda _: Names(actions=("raid", "raid the richest")),
)

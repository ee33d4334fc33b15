"""Kinds of loot: fetching it, and lifting together what is too heavy for one.

An ogre takes only what it is going for, so it can walk past a bush. The player takes whatever it touches.
"""

import math
from typing import NamedTuple

from ogrefield.level import Level
from ogrefield.world.events import emit, event_kind
from ogrefield.world.hooks import Mechanic, Names, Slots, begin_verb, offer_actions
from ogrefield.world.maps.actions import (
    change_load,
    expect,
    go_to,
    interrupt,
    is_full,
    is_pointless,
    offer_goal,
    on_the_spot,
)
from ogrefield.world.maps.company import are_rivals, find_nearby
from ogrefield.world.maps.land import BODY_RADIUS, CHOICES, FETCH
from ogrefield.world.maps.loot_index import find_loot, put_down, take_up
from ogrefield.world.maps.paths import path_length
from ogrefield.world.maps.placing import WIDEST_BODY, loot_spot
from ogrefield.world.maps.walls import in_touch
from ogrefield.world.measures import SCORE, STOLEN
from ogrefield.world.moves import Verb, is_stunned
from ogrefield.world.options import Move, Options
from ogrefield.world.pickups import APPEAR, PICKUP
from ogrefield.world.snapshot import Doing
from ogrefield.world.state import NONE, World
from ogrefield_ai.compiled.kernels import kernel, rare_kernel

TAKE = event_kind("take")  # into a sack
LOOT = event_kind("loot", actor=STOLEN)  # what the subject spilt
ORDINALS = ("nearest", "second nearest", "third nearest")
SPILL, JOIN = "spill", "join"


class Fetching(NamedTuple):
    slots: Slots


def _names(level: Level) -> Names:
    pickups = [f"{ordinal} {kind}" for kind in level.pickup_kinds for ordinal in ORDINALS]
    return Names(actions=(*pickups, SPILL, JOIN))


@offer_actions.of(Fetching)
def _offer(fetching: Fetching, world: World, who: int, options: Options) -> None:
    land, ogre, first = world.land, world.ogres[who], fetching.slots.first_action
    if is_full(land.bodies[who]):
        return
    spills = len(land.kinds) - 1
    for index, kind in enumerate(land.kinds):
        find_loot(land, kind, ogre.x, ogre.y, 1 if index == spills else CHOICES, math.inf)
        for place in range(land.found.many):
            row, distance = land.found.loot[place], land.found.distances[place]
            _offer_loot(world, who, options, first + index * CHOICES + place, row, distance)
    for place in range(land.mates.many):
        row = world.ogres[land.mates.ogres[place]].target
        if row != NONE and land.loot[row].worth > 0 and land.kinds[land.loot[row].kind].needs > 1:
            distance = path_length(land.routes, ogre.x, ogre.y, land.loot[row].x, land.loot[row].y)
            if distance < math.inf:
                _offer_loot(world, who, options, first + spills * CHOICES + 1, row, distance)
                break


@kernel
def _offer_loot(world: World, who: int, options: Options, action: int, row: int, distance: float) -> None:
    loot = world.land.loot[row]
    offered = offer_goal(options, action, Move(FETCH, row), loot.x, loot.y, distance)
    options.rows[offered].worth = loot.worth / world.land.kinds[loot.kind].needs
    expect(options, offered, who, SCORE, options.rows[offered].worth)


@begin_verb.of(Fetching)
def _fetch(fetching: Fetching, world: World, who: int, move: Move) -> None:
    if move.verb == FETCH:
        ogre, loot = world.ogres[who], world.land.loot[move.subject]
        ogre.target, ogre.target_serial = move.subject, loot.serial
        if not _reaches(world, who, move.subject):
            go_to(world.land, loot.x, loot.y)


@is_pointless.of(Fetching)
def _is_gone(fetching: Fetching, world: World, who: int, move: Move) -> float:
    if move.verb != FETCH:
        return 0.0
    loot = world.land.loot[move.subject]
    return 1.0 if loot.worth == 0 or loot.serial != world.ogres[who].target_serial else 0.0


@kernel
def _reach(world: World, who: int) -> float:
    return world.rules.reach + max(world.land.bodies[who].radius - BODY_RADIUS, 0.0)


@rare_kernel
def _reaches(world: World, who: int, row: int) -> bool:
    ogre, loot = world.ogres[who], world.land.loot[row]
    return in_touch(world.land.routes.grid, ogre.x, ogre.y, loot.x, loot.y, _reach(world, who))


@on_the_spot.of(Fetching)
def _touch(fetching: Fetching, world: World, who: int, move: Move) -> None:
    if move.verb == FETCH and _reaches(world, who, move.subject):
        _lift(world, who, move.subject)
    elif move.verb == Verb.STEER:
        land, ogre = world.land, world.ogres[who]
        for kind in land.kinds:
            find_loot(land, kind, ogre.x, ogre.y, 1, _reach(world, who))
            if land.found.many and not ogre.collected and _reaches(world, who, land.found.loot[0]):
                _lift(world, who, land.found.loot[0])


@rare_kernel
def _lift(world: World, who: int, row: int) -> None:
    land, ogre, loot = world.land, world.ogres[who], world.land.loot[row]
    kind = land.kinds[loot.kind]
    if is_full(land.bodies[who]) or loot.worth == 0:
        return
    helpers = _find_helpers(world, who, row) if kind.needs > 1 else 0
    if helpers < kind.needs - 1:
        ogre.target, ogre.target_serial = row, loot.serial
        if ogre.doing == Doing.STANDING:
            ogre.doing = Doing.LIFTING.value
        return
    for lifter in range(kind.needs):
        give(world, land.nearby[lifter - 1] if lifter else who, loot.worth / kind.needs, loot.x, loot.y)
    if loot.spilt_by != NONE and are_rivals(world, who, loot.spilt_by):
        emit(world, LOOT, who, loot.spilt_by, loot.worth, loot.x, loot.y)
    take_up(land, row)
    ogre.target, ogre.under_way = NONE, False
    if kind.worth > 0 and not kind.regrows:
        x, y = loot_spot(world, kind, world.rules.spacing)
        put_down(land, world.clock, row, x, y, kind.worth)
        ogre.collected, world.clock.newest = True, row
        if world.rules.measuring:  # only a spectator needs to know
            emit(world, APPEAR, NONE, row, 0.0, x, y)


@kernel
def _find_helpers(world: World, who: int, row: int) -> int:
    """Leaves them first in `land.nearby`."""
    land, loot, helpers = world.land, world.land.loot[row], 0
    for index in range(find_nearby(world, loot.x, loot.y, world.rules.reach + WIDEST_BODY, who)):
        other = land.nearby[index]
        able = not (is_full(land.bodies[other]) or is_stunned(world, world.ogres[other]))
        if able and not are_rivals(world, who, other) and _reaches(world, other, row):
            land.nearby[helpers], helpers = other, helpers + 1
    return helpers


@rare_kernel
def give(world: World, who: int, worth: float, x: float, y: float) -> None:
    """An ogre with a camp must carry it home. Any other scores at once."""
    carries = world.land.bodies[who].camp != NONE
    emit(world, TAKE if carries else PICKUP, who, NONE, worth, x, y)
    interrupt(world, who)
    world.ogres[who].under_way = False
    if carries:
        change_load(world, who, worth)


MECHANIC = Mechanic(
    "pickups.kinds",
    Fetching,
    is_used=lambda level: level.uses_map_rules,
    build=lambda *_: Fetching(Slots.one()),
    names=_names,
)

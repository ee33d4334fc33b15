"""Clubs: an ogre closes on a rival and swings. The blow lands as the action ends, unless it is hit first."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Clubs, Level
from ogrefield.world.events import emit, event_kind
from ogrefield.world.hits import land_hit
from ogrefield.world.hooks import (
    Mechanic,
    Names,
    Slots,
    begin_verb,
    end_verb,
    offer_actions,
    reset,
)
from ogrefield.world.maps.actions import expect, go_to, interrupt, is_pointless, offer_ogre
from ogrefield.world.maps.company import are_rivals, can_see, path_between
from ogrefield.world.maps.land import ATTACK, BODY_RADIUS
from ogrefield.world.maps.walls import TINY, in_touch, length
from ogrefield.world.measures import HITS, HURT, SCORE
from ogrefield.world.moves import is_stunned, stay
from ogrefield.world.options import Move, Options
from ogrefield.world.snapshot import Doing
from ogrefield.world.state import NONE, World, ticks_in
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Record

SWING = event_kind("swing")
BLOW = event_kind("club", actor=HITS, subject=HURT)
STRIKE, CHASE = range(2)
SOON = ticks_in(3)  # a rival that is safe for longer than this is passed over
SHORTEST_REACH = 2.5 * BODY_RADIUS  # since bodies keep apart


class Settings(Record):
    reach: float
    spill: float
    stun_ticks: int
    reload_ticks: int


class Clubbing(NamedTuple):
    slots: Slots
    settings: Settings


def _build(level: Level, world: World) -> Clubbing:
    clubs = level.clubs or Clubs()
    settings = Settings.one(
        reach=max(clubs.reach, SHORTEST_REACH),
        spill=clubs.spill,
        stun_ticks=ticks_in(clubs.stun),
        reload_ticks=ticks_in(clubs.reload),
    )
    return Clubbing(Slots.one(), settings)


def _show(clubbing: Clubbing, world: World) -> dict[str, NDArray[Any]]:
    bodies = np.asarray(world.land.bodies)
    return {"club_ready": bodies["has_club"] & (bodies["ready_at"] <= world.clock.tick)}


@reset.of(Clubbing)
def _reset(clubbing: Clubbing, world: World) -> None:
    for body in world.land.bodies:
        body.ready_at = 0


@offer_actions.of(Clubbing)
def _offer(clubbing: Clubbing, world: World, who: int, options: Options) -> None:
    land, nearest = world.land, NONE
    if not land.bodies[who].has_club:
        return
    for place in range(land.rivals.many):
        if world.ogres[land.rivals.ogres[place]].safe_until <= world.clock.tick + SOON:
            nearest = land.rivals.ogres[place]
            break
    for action in range(2):
        victim = land.rivals.richest if action == CHASE else nearest
        distance = math.inf if victim == NONE else path_between(world, who, victim)
        if distance < math.inf:
            spilt, name = (
                clubbing.settings.spill * land.bodies[victim].load,
                clubbing.slots.first_action + action,
            )
            row = offer_ogre(options, name, Move(ATTACK, victim), world.ogres[victim], distance, spilt)
            options.rows[row].attacks = _can_swing(clubbing, world, who, victim)
            expect(options, row, victim, SCORE, -max(spilt, land.settings.unit / 2))


@kernel
def _in_reach(clubbing: Clubbing, world: World, who: int, victim: int) -> bool:
    land, ogre, other = world.land, world.ogres[who], world.ogres[victim]
    reach = clubbing.settings.reach + land.bodies[who].radius + land.bodies[victim].radius - 2 * BODY_RADIUS
    return in_touch(land.routes.grid, ogre.x, ogre.y, other.x, other.y, reach)


@kernel
def _can_swing(clubbing: Clubbing, world: World, who: int, victim: int) -> bool:
    ready = max(world.land.bodies[who].ready_at, world.ogres[victim].safe_until) <= world.clock.tick
    return ready and _in_reach(clubbing, world, who, victim)


@begin_verb.of(Clubbing)
def _attack(clubbing: Clubbing, world: World, who: int, move: Move) -> None:
    if move.verb != ATTACK:
        return
    if _can_swing(clubbing, world, who, move.subject):
        _swing(clubbing, world, who, move.subject)
    elif not _in_reach(clubbing, world, who, move.subject):
        go_to(world.land, world.ogres[move.subject].x, world.ogres[move.subject].y)


@rare_kernel
def _swing(clubbing: Clubbing, world: World, who: int, victim: int) -> None:
    ogre, other = world.ogres[who], world.ogres[victim]
    gap = length(other.x - ogre.x + TINY, other.y - ogre.y)
    ogre.heading_x, ogre.heading_y = (other.x - ogre.x + TINY) / gap, (other.y - ogre.y) / gap
    stay(world, who, Doing.STRIKING.value)
    interrupt(world, who)
    world.land.bodies[who].ready_at, ogre.under_way = ogre.ends + clubbing.settings.reload_ticks, False
    emit(world, SWING, who, victim, 0.0, ogre.x, ogre.y)


@is_pointless.of(Clubbing)
def _has_escaped(clubbing: Clubbing, world: World, who: int, move: Move) -> float:
    if move.verb != ATTACK:
        return 0.0
    exposed = world.ogres[move.subject].safe_until <= world.clock.tick + SOON
    return (
        0.0 if exposed and are_rivals(world, who, move.subject) and can_see(world, who, move.subject) else 1.0
    )


@end_verb.of(Clubbing)
def _land(clubbing: Clubbing, world: World, who: int, move: Move) -> None:
    ogre = world.ogres[who]
    if move.verb == ATTACK and ogre.doing == Doing.STRIKING and not is_stunned(world, ogre):
        land_hit(world, BLOW, who, move.subject, clubbing.settings.stun_ticks)


MECHANIC = Mechanic(
    "clubs",
    Clubbing,
    is_used=lambda level: level.clubs is not None,
    build=_build,
    names=lambda _: Names(actions=("strike", "chase")),
    show=_show,
)

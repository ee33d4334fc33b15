"""Where there are weapons: keeping beside a mate, and running from a rival."""

import math
from typing import NamedTuple

from ogrefield.world.hooks import Mechanic, Names, Slots, begin_verb, offer_actions
from ogrefield.world.maps.actions import expect, go_along, go_to, is_pointless, offer_ogre
from ogrefield.world.maps.company import can_see, path_between
from ogrefield.world.maps.land import ESCORT, FLEE
from ogrefield.world.maps.walls import TINY, length
from ogrefield.world.measures import HURT
from ogrefield.world.mechanics.spills import is_armed
from ogrefield.world.options import Move, Options
from ogrefield.world.state import NONE, STEP, World

ESCORT_CARRIER, PROTECT, RUN = range(3)
BESIDE = 4.0  # metres between bodies
FAR_ENOUGH = 40.0  # metres from a rival


class Escorting(NamedTuple):
    slots: Slots


@offer_actions.of(Escorting)
def _offer(escorting: Escorting, world: World, who: int, options: Options) -> None:
    """To escort the richest mate, to protect the largest or else the nearest, and to flee a rival."""
    mates, rivals = world.land.mates, world.land.rivals
    ward = mates.ogres[0] if mates.largest == NONE and mates.many else mates.largest
    threat = rivals.ogres[0] if rivals.many and rivals.distances[0] < FAR_ENOUGH else NONE
    for action in range(3):
        other = threat if action == RUN else ward if action == PROTECT else mates.richest
        distance = math.inf if other == NONE else path_between(world, who, other)
        if distance < math.inf:
            move, exposed = (Move(FLEE, other), who) if action == RUN else (Move(ESCORT, other), other)
            name, load = escorting.slots.first_action + action, world.land.bodies[exposed].load
            row = offer_ogre(options, name, move, world.ogres[other], distance, load)
            expect(options, row, exposed, HURT, -1.0)


@begin_verb.of(Escorting)
def _follow(escorting: Escorting, world: World, who: int, move: Move) -> None:
    if move.verb != ESCORT and move.verb != FLEE:
        return
    land, ogre, other = world.land, world.ogres[who], world.ogres[move.subject]
    gap = length(ogre.x - other.x + TINY, ogre.y - other.y)
    if move.verb == FLEE:
        go_along(land, ogre, (ogre.x - other.x + TINY) * 2 * STEP / gap, (ogre.y - other.y) * 2 * STEP / gap)
    elif gap > BESIDE + land.bodies[who].radius + land.bodies[move.subject].radius:
        go_to(land, other.x, other.y)


@is_pointless.of(Escorting)
def _has_got_away(escorting: Escorting, world: World, who: int, move: Move) -> float:
    if move.verb != FLEE:
        return 0.0
    return (
        0.0
        if path_between(world, who, move.subject) < FAR_ENOUGH and can_see(world, who, move.subject)
        else 1.0
    )


MECHANIC = Mechanic(
    "escorts",
    Escorting,
    is_used=is_armed,
    build=lambda *_: Escorting(Slots.one()),
    names=lambda _: Names(actions=("escort", "protect", "flee")),
)

"""Crossbows: a shot takes one action, never misses, and stuns the nearest rival in range."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Crossbows, Level
from ogrefield.world.events import code_for, emit, event_kind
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
from ogrefield.world.lands import rival_in_range
from ogrefield.world.measures import HITS, HURT, SCORE
from ogrefield.world.moves import stay
from ogrefield.world.options import Move, Options, forecast, offer_wait
from ogrefield.world.snapshot import Doing
from ogrefield.world.state import NONE, STEP_TICKS, World, ticks_in
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Record, Rows

SHOOT = code_for("shoot")
SHOT = event_kind("shot", subject=SCORE, subject_gains=-1, forecast=True)  # of the pickups that it will cost
STUN = event_kind("stun", actor=HITS, subject=HURT)
SHOOTS, SHOT_WORTH = range(2)
PICKUPS_PER_TICK = 0.11 / STEP_TICKS  # what a forager makes at the usual density
MOST_PICKUPS_LOST = 3.0  # that a forecast allows for. Dearer shots would drown out the foraging


class Settings(Record):
    range: float
    stun_ticks: int
    reload_ticks: int


class Archer(Record):
    armed: bool
    loaded_at: int


class Archery(NamedTuple):
    slots: Slots
    settings: Settings
    archers: Rows[Archer]


def _build(level: Level, world: World) -> Archery:
    bows = level.crossbows or Crossbows()
    settings = Settings.one(
        range=bows.range, stun_ticks=ticks_in(bows.stun), reload_ticks=ticks_in(bows.reload)
    )
    armed = [entry.crossbow for entry in level.ogres.values() for _ in range(entry.count)]
    return Archery(Slots.one(), settings, Archer.rows(len(armed), armed=armed))


def _show(archery: Archery, world: World) -> dict[str, NDArray[Any]]:
    archers = np.asarray(archery.archers)
    return {"loaded": archers["armed"] & (archers["loaded_at"] <= world.clock.tick)}


@reset.of(Archery)
def _reset(archery: Archery, world: World) -> None:
    for archer in archery.archers:
        archer.loaded_at = 0


@offer_actions.of(Archery)
def _offer(archery: Archery, world: World, who: int, options: Options) -> None:
    archer, slots = archery.archers[who], archery.slots
    if not archer.armed or world.clock.tick < archer.loaded_at:
        return
    victim = rival_in_range(world.land, world, who, archery.settings.range)
    if victim != NONE:
        row = offer_wait(options, slots.first_action, Move(SHOOT, victim), 0.0, 0.0, 0.0)
        options.rows[row].attacks = True
        options.observation.features[row, slots.first_feature + SHOOTS] = 1
        lost = _pickups_lost(archery, world, victim)
        forecast(options.rows[row], slots.first_feature + SHOT_WORTH, victim, SCORE, -lost)


@kernel
def _pickups_lost(archery: Archery, world: World, victim: int) -> float:
    tick, other = world.clock.tick, world.ogres[victim]
    ticks = max(tick + archery.settings.stun_ticks - max(other.stunned_until, tick), 0)
    return min(ticks * PICKUPS_PER_TICK * other.speed, MOST_PICKUPS_LOST)


@begin_verb.of(Archery)
def _begin(archery: Archery, world: World, who: int, move: Move) -> None:
    if move.verb == SHOOT:
        _shoot(archery, world, who, move.subject)


@rare_kernel
def _shoot(archery: Archery, world: World, who: int, victim: int) -> None:
    ogre, other = world.ogres[who], world.ogres[victim]
    angle = math.atan2(other.y - ogre.y, other.x - ogre.x)
    ogre.heading_x, ogre.heading_y, ogre.under_way = math.cos(angle), math.sin(angle), False
    stay(world, who, Doing.SHOOTING.value)
    archery.archers[who].loaded_at = ogre.ends + archery.settings.reload_ticks
    emit(world, SHOT, who, victim, _pickups_lost(archery, world, victim), ogre.x, ogre.y)


@end_verb.of(Archery)
def _land(archery: Archery, world: World, who: int, move: Move) -> None:
    if move.verb == SHOOT:
        land_hit(world, STUN, who, move.subject, archery.settings.stun_ticks)


MECHANIC = Mechanic(
    "crossbows",
    Archery,
    is_used=lambda level: level.crossbows is not None,
    build=_build,
    names=lambda _: Names(features=("shoots", "shot worth"), actions=("shoot",)),
    show=_show,
)

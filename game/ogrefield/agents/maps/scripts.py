"""Ogres that don't learn, on a map. Each picks from the actions that a learner would have."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.agents.controls import Control
from ogrefield.agents.default.layout import default_layout
from ogrefield.agents.maps.features import WAIT, Feature
from ogrefield.agents.maps.survey import ACTIONS, EVERYTHING, PEACEFUL, survey
from ogrefield.agents.maps.tactician import ROLES, Tactics, best_row
from ogrefield.agents.maps.thresholds import TUNED
from ogrefield.agents.scripts import Scripts, StandIn, leads, scripted_move
from ogrefield.level import Level
from ogrefield.world.maps.actions import burden
from ogrefield.world.maps.land import FETCH, HOME
from ogrefield.world.moves import Verb
from ogrefield.world.options import Move, Options, move_in
from ogrefield.world.state import NONE, STEP, STEP_TICKS, World
from ogrefield.world.turns import ticks_left
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Rows
from ogrefield_ai.compiled.streams import Stream, below, uniform

ORDERS = ("spill", "join", "home", "chase", "strike", "raid", "guard", "escort", "protect", "flee", "hold")
SPARE_TICKS = 12 * STEP_TICKS  # with less than this to spare, a gatherer takes home what it has
LAST_RESORT = 1e6  # metres


class MapScripts(NamedTuple):
    stand_in: StandIn
    options: Options
    stream: Stream
    tactics: Rows[Tactics]
    open_to_player: NDArray[np.bool_]  # for each of the level's actions, as of its latest move


def for_a_map(scripts: Scripts, world: World) -> MapScripts:
    camps = world.land.bodies.camp
    sides = np.where(camps == NONE, world.ogres.team, camps + len(world.hierarchy.groups))
    order = np.argsort(sides, kind="stable")
    tactics = Tactics.rows(len(sides), **TUNED)
    tactics.role[order] = (np.arange(len(sides)) - np.searchsorted(sides[order], sides[order])) % len(ROLES)
    return MapScripts(
        scripts.stand_in, scripts.options, scripts.stream, tactics, np.zeros(len(scripts.options.rows), bool)
    )


def orders_of(level: Level) -> dict[str, int]:
    """The actions that the player may order, each with its number. A kind's name stands for its nearest."""
    actions = default_layout(level).actions if level.uses_map_rules else ()
    kinds = {kind: actions.index(f"nearest {kind}") for kind in level.pickup_kinds if actions}
    verbs = {name: actions.index(name) for name in ORDERS if name in actions}
    return {f"nearest {kind}" if kind in verbs else kind: action for kind, action in kinds.items()} | verbs


@scripted_move.of(MapScripts)
def _scripted_move(scripts: MapScripts, world: World, who: int, control: int) -> Move:
    options, row = scripts.options, WAIT
    careful = control == Control.UNCONTESTED or control == Control.POLITE or control == Control.CAREFUL
    attention = PEACEFUL if control == Control.NEAREST else ACTIONS
    survey(world, who, options, EVERYTHING if careful or control == Control.TACTICIAN else attention)
    if control == Control.PLAYER:
        return _players_move(scripts, world, who)
    if control == Control.TACTICIAN:
        row = best_row(scripts.tactics[who], options)
    elif control == Control.RANDOM:
        row = below(scripts.stream, options.observation.actions)
    elif control == Control.STAND_IN and _attack_in(options) != NONE:
        row = _attack_in(options)
    elif control == Control.STAND_IN and uniform(scripts.stream) < scripts.stand_in.dithering:
        row = WAIT
    elif control != Control.POLITE or not leads(world, who):
        row = _gather(world, who, options, careful)
    return move_in(options, row)


@rare_kernel
def _gather(world: World, who: int, options: Options, careful: bool) -> int:
    """The nearest loot that it can lift, or home when it is full, or time is short, or there is none."""
    land, best, least = world.land, WAIT, math.inf
    for row in range(options.observation.actions):
        option, distance = options.rows[row], math.inf
        if option.verb == HOME:
            walk = option.distance * (STEP_TICKS / STEP) * burden(land.bodies[who]) / world.ogres[who].speed
            distance = -1.0 if ticks_left(world) - walk < SPARE_TICKS else LAST_RESORT
        elif option.verb == FETCH:
            distance = option.distance
            if land.kinds[land.loot[option.subject].kind].needs > 1 and not _mate_is_going(
                world, option.subject
            ):
                distance = 2 * LAST_RESORT + option.subject  # so that all who are idle pick the same
            elif careful and _is_contested(options.observation.features[row]):
                distance += LAST_RESORT / 2
        if distance < least:
            best, least = row, distance
    return best


@kernel
def _mate_is_going(world: World, loot: int) -> bool:
    mates, going = world.land.mates, False
    for place in range(mates.many):
        going |= world.ogres[mates.ogres[place]].target == loot
    return going


@kernel
def _is_contested(features: NDArray[np.float32]) -> bool:
    return features[Feature.LIFTERS_LACKING.value] < 0 or features[Feature.RIVAL_AHEAD.value] > 0


@kernel
def _attack_in(options: Options) -> int:
    """The row of a blow or a shot that it could make now, or NONE. Clubs are offered first."""
    for row in range(options.observation.actions):
        if options.rows[row].attacks:
            return row
    return NONE


@rare_kernel
def _players_move(scripts: MapScripts, world: World, who: int) -> Move:
    """An order stands until the stick moves, or its action is no longer open."""
    ogre, options, row = world.ogres[who], scripts.options, NONE
    scripts.open_to_player[:] = False
    for each in range(options.observation.actions):
        scripts.open_to_player[options.observation.names[each]] = True
        row = each if options.observation.names[each] == ogre.order != WAIT else row
    if row == NONE or ogre.steer_x != 0 or ogre.steer_y != 0:
        row, ogre.order = NONE, WAIT
    if ogre.trigger and _attack_in(options) != NONE:
        row = _attack_in(options)
    return Move(Verb.STEER.value, 0) if row == NONE else move_in(options, row)

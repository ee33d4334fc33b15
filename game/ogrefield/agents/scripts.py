"""Ogres that don't learn: the scripts, the player, and the player's stand-in."""

from typing import Any, NamedTuple

import numpy as np

from ogrefield.agents.careful.lookahead import may_collect
from ogrefield.agents.careful.plan import Plan, make_plan
from ogrefield.agents.controls import Control, Controller
from ogrefield.agents.default.layout import default_layout, options_for
from ogrefield.level import Level
from ogrefield.world.hooks import offer_actions
from ogrefield.world.moves import Verb
from ogrefield.world.options import Move, Options, move_in
from ogrefield.world.pickups import rival_for
from ogrefield.world.state import NONE, SIGHT, STEP, World
from ogrefield_ai.compiled.kernels import Generic, kernel, rare_kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.compiled.streams import Stream, below, restart, uniform
from ogrefield_ai.groups.combining import Combine
from ogrefield_ai.groups.utilities import ROUNDING, lead_in, ties_of

SCRIPT_SIGHT = {
    Control.UNCONTESTED: SIGHT,
    Control.POLITE: SIGHT,
    Control.CAREFUL: SIGHT,
    Control.TACTICIAN: SIGHT,
}  # the others need only the nearest
# Each episode, the stand-in is a different player: this much slower or faster, and this often dithering.
SLOWEST_STAND_IN, FASTEST_STAND_IN = 0.25, 1.5
MOST_DITHERING = 0.5


class StandIn(Record):
    who: int  # or NONE
    speed: float  # as the level gives it
    dithering: float


class Scripts(NamedTuple):
    stand_in: StandIn
    options: Options  # that the mechanics offer a script
    stream: Stream
    plan: Plan


def make_scripts(level: Level, world: World, controllers: Rows[Controller], stream: Stream) -> Scripts:
    stand_in = StandIn.one(who=NONE)
    for who in np.flatnonzero(controllers.control == Control.STAND_IN):
        stand_in.who, stand_in.speed = int(who), world.ogres[who].speed
    return Scripts(stand_in, options_for(level, default_layout(level)), stream, make_plan(level, world))


@kernel
def begin_scripts(scripts: Scripts, world: World, episode: int) -> None:
    stand_in = scripts.stand_in
    restart(scripts.stream, episode)
    if stand_in.who != NONE:
        pace = SLOWEST_STAND_IN + uniform(scripts.stream) * (FASTEST_STAND_IN - SLOWEST_STAND_IN)
        world.ogres[stand_in.who].speed = stand_in.speed * pace
        stand_in.dithering = uniform(scripts.stream) * MOST_DITHERING


@Generic
def scripted_move(scripts: Any, world: World, who: int, control: int) -> Move:
    return _on_an_open_field(scripts, world, who, control)


@rare_kernel
def _on_an_open_field(scripts: Scripts, world: World, who: int, control: int) -> Move:
    ogre, stream = world.ogres[who], scripts.stream
    if control == Control.RANDOM:
        return Move(Verb.AWAY.value if below(stream, 2) else Verb.TOWARDS.value, 0)
    if control == Control.UNCONTESTED:
        return Move(Verb.TOWARDS.value, _uncontested(world, who))
    if control == Control.TACTICIAN:
        move = _attack_or(scripts.options, world, who, True, Verb.TOWARDS.value)
        return Move(move.verb, _uncontested(world, who)) if move.verb == Verb.TOWARDS else move
    if control == Control.POLITE:
        might_collect = ogre.near_distance[0] <= world.rules.reach + STEP * (1 + world.rules.noise)
        waits = might_collect and leads(world, who)
        return Move(Verb.STAND.value if waits else Verb.TOWARDS.value, _uncontested(world, who))
    if control == Control.CAREFUL:
        return _careful(scripts.plan, world, who)
    if control == Control.STAND_IN:
        dithers = uniform(stream) < scripts.stand_in.dithering
        return _attack_or(
            scripts.options, world, who, not dithers, Verb.STAND.value if dithers else Verb.TOWARDS.value
        )
    if control == Control.PLAYER:
        return _attack_or(scripts.options, world, who, ogre.trigger, Verb.STEER.value)
    return Move(Verb.TOWARDS.value, 0)


@kernel
def _attack_or(options: Options, world: World, who: int, trigger: bool, verb: int) -> Move:
    options.observation.actions = 0
    if trigger:
        offer_actions(world.mechanics, world, who, options)
    for row in range(options.observation.actions):
        if options.rows[row].attacks:
            return move_in(options, row)
    return Move(verb, 0)


@kernel
def _uncontested(world: World, who: int) -> int:
    """The nearest pickup that no closer ogre is heading for; failing that, the nearest."""
    ogre = world.ogres[who]
    for place in range(ogre.seen):
        if ogre.near_distance[place] < rival_for(world, ogre.near[place], who)[1]:
            return place
    return 0


@kernel
def _careful(plan: Plan, world: World, who: int) -> Move:
    """It holds back by circling, which keeps its claim, unless that might take it to another pickup."""
    ogre, place = world.ogres[who], _uncontested(world, who)
    within_a_step = world.rules.reach + STEP * (1 + world.rules.noise)
    if ogre.near_distance[0] > within_a_step or may_collect(plan, world, who):
        return Move(Verb.TOWARDS.value, place)
    is_alone = ogre.seen < 2 or ogre.near_distance[1] > within_a_step
    return Move(Verb.CIRCLE.value if is_alone else Verb.STAND.value, 0)


@kernel
def leads(world: World, who: int) -> bool:
    """Whether its branch of the nearest `balance` is above that group's mean."""
    hierarchy = world.hierarchy
    for index in ties_of(hierarchy, who):
        tie = hierarchy.ties[index]
        if hierarchy.groups[tie.group].combine == Combine.BALANCE:
            return lead_in(hierarchy, tie) > ROUNDING
    return False

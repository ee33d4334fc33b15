"""The moves open to every ogre, whoever picks them. Most are deictic: they name a pickup in its view.

A move takes effect as it begins, and the ogre is then busy for as long as it lasts. So the first ogre to
begin a move that ends in reach of a pickup wins it, and nobody sets off after one that is already lost.
"""

import math
from enum import IntEnum
from typing import Any

from ogrefield.world.cells import relist_ogre, spot_of
from ogrefield.world.ground import drag, height_at
from ogrefield.world.hooks import are_any, begin_verb
from ogrefield.world.measures import SCORE
from ogrefield.world.options import Move
from ogrefield.world.pickups import collect, head_for
from ogrefield.world.snapshot import Doing
from ogrefield.world.sprint import take_breath
from ogrefield.world.state import NONE, STEP, STEP_TICKS, Ogre, World
from ogrefield.world.turns import keep_busy
from ogrefield_ai.compiled.hints import either
from ogrefield_ai.compiled.kernels import Generic, kernel, rare_kernel
from ogrefield_ai.compiled.streams import uniform
from ogrefield_ai.groups.utilities import note_reward

CIRCLE_MARGIN = 1.6  # metres beyond reach: safely out of it, and one short step from it
REVERSAL_COSINE = -0.5  # 120 degrees
STILL = 0.1  # of a stride: an ogre that the edge holds to less is standing still
TINY = 1e-9


class Verb(IntEnum):
    """Those of every level. A mechanic numbers its own with `code_for`."""

    STAND = 0
    TOWARDS = 1
    AWAY = 2
    CIRCLE = 3
    STEER = 4  # the player's move, which lasts one tick
    REEL = 5  # all that a stunned ogre can do. It takes time, but no action from the pool


@kernel
def act(world: World, who: int, move: Move) -> None:
    """Begins a move. `advance` ends it."""
    ogre = world.ogres[who]
    score, ogre.target, ogre.reversed = ogre.measures[SCORE], NONE, False
    if are_any(world.mechanics):
        ogre.verb, ogre.subject = move
    begin_move(world.land, world, who, move)
    note_reward(world.hierarchy, who, ogre.measures[SCORE] - score)


@Generic
def begin_move(land: Any, world: World, who: int, move: Move) -> None:
    """This body is the open field's, as is `step_along`'s."""
    if move.verb in (Verb.TOWARDS.value, Verb.AWAY.value, Verb.CIRCLE.value):
        _step_by_pickup(world, who, move)
    elif move.verb == Verb.STAND:
        stay(world, who, Doing.STANDING.value)
    elif move.verb == Verb.STEER:
        _steer(world, who)
    elif move.verb == Verb.REEL:
        reel(world, who)
    else:
        begin_verb(world.mechanics, world, who, move)


@Generic
def step_along(land: Any, world: World, who: int, dx: float, dy: float) -> None:
    """For a mechanic's verb: a step along a unit vector."""
    step(world, who, dx, dy, random_stride(world))


@kernel
def reel(world: World, who: int) -> None:
    keep_busy(world, who, Doing.STUNNED.value, float(world.ogres[who].stunned_until - world.clock.tick))


@kernel
def stay(world: World, who: int, doing: int) -> None:
    """An action on the spot."""
    spend(world, world.ogres[who], 1.0, True)
    keep_busy(world, who, doing, STEP_TICKS / world.ogres[who].speed)


@kernel
def bearing(world: World, ogre: Ogre, place: int) -> tuple[float, float]:
    """The unit vector from an ogre to a pickup in its view."""
    x, y = spot_of(world, ogre.near[place])
    scale = 1 / (ogre.near_distance[place] + 2 * TINY)
    return (x - ogre.x + 2 * TINY) * scale, (y - ogre.y) * scale


@kernel
def circling(world: World, ogre: Ogre, place: int) -> tuple[float, float]:
    """The direction of a step on to a ring round a pickup: the same way round, unless the edge blocks it."""
    dx, dy = bearing(world, ogre, place)
    distance, radius = ogre.near_distance[place] + TINY, world.rules.reach + CIRCLE_MARGIN
    cosine = min(max((distance**2 + STEP**2 - radius**2) / (2 * distance * STEP), -1.0), 1.0)
    sine = math.copysign(math.sqrt(1 - cosine**2), dx * ogre.heading_y - dy * ogre.heading_x)
    x, y = ogre.x + STEP * (dx * cosine - dy * sine), ogre.y + STEP * (dy * cosine + dx * sine)
    if min(x, y) < 0 or max(x, y) > world.rules.size:
        sine = -sine
    return dx * cosine - dy * sine, dy * cosine + dx * sine


@kernel
def turns_back(ogre: Ogre, dx: float, dy: float) -> bool:
    return ogre.under_way & (dx * ogre.heading_x + dy * ogre.heading_y < REVERSAL_COSINE)


@kernel
def random_stride(world: World) -> float:
    return STEP * (1 + world.rules.noise * (2 * uniform(world.stream) - 1))


@kernel
def _step_by_pickup(world: World, who: int, move: Move) -> None:
    ogre, stride = world.ogres[who], random_stride(world)
    if move.verb == Verb.CIRCLE:
        dx, dy = circling(world, ogre, move.subject)
        head_for(world, who, move.subject, 0.0, True)
    else:
        towards = move.verb == Verb.TOWARDS
        dx, dy = bearing(world, ogre, move.subject)
        dx, dy = either(towards, dx, -dx), either(towards, dy, -dy)
        stride = min(stride, either(towards, ogre.near_distance[move.subject], math.inf))
        if world.rules.tracking:
            head_for(world, who, move.subject, stride, towards)
    step(world, who, dx, dy, stride)


@kernel
def step(world: World, who: int, dx: float, dy: float, stride: float) -> None:
    """An action that walks so many metres along a unit vector."""
    climb = _walk(world, who, dx, dy, stride, 1.0)
    keep_busy(world, who, Doing.WALKING.value, STEP_TICKS / world.ogres[who].speed * drag(climb))


@kernel
def _walk(world: World, who: int, dx: float, dy: float, stride: float, share: float) -> float:
    """Moves the ogre, for that share of an action, and returns the metres that it climbs."""
    ogre = world.ogres[who]
    x = min(max(ogre.from_x + dx * stride, 0.0), world.rules.size)
    y = min(max(ogre.from_y + dy * stride, 0.0), world.rules.size)
    climb = move_to(world, who, x, y, dx, dy)
    spend(world, ogre, share, world.rules.measuring and _covered(ogre) < STILL * stride)
    if ogre.near_distance[0] < world.rules.reach + stride:
        collect(world, who)
    return climb


@kernel
def move_to(world: World, who: int, x: float, y: float, dx: float, dy: float) -> float:
    """Puts the ogre where its step along that unit vector ends, and returns the metres that it climbs."""
    ogre = world.ogres[who]
    ogre.x, ogre.y = x, y
    before, ogre.height = ogre.height, height_at(world.heights, x, y)
    climb = ogre.height - before
    relist_ogre(world, who)
    if world.rules.tracking:
        ogre.reversed = turns_back(ogre, dx, dy)
        ogre.reversals += ogre.reversed
        ogre.heading_x, ogre.heading_y, ogre.under_way = dx, dy, True
    return climb


@kernel
def _covered(ogre: Ogre) -> float:
    return math.sqrt((ogre.x - ogre.from_x) ** 2 + (ogre.y - ogre.from_y) ** 2)


@kernel
def spend(world: World, ogre: Ogre, share: float, idle: bool) -> None:
    world.clock.spent += share
    ogre.idle_actions += share * idle


@rare_kernel
def _steer(world: World, who: int) -> None:
    """One tick's worth of a step, over the same ground at the same speed as anyone's."""
    ogre = world.ogres[who]
    share = ogre.speed / STEP_TICKS
    push, pace = math.hypot(ogre.steer_x, ogre.steer_y), take_breath(ogre)
    if push == 0:
        spend(world, ogre, share, True)
        keep_busy(world, who, Doing.STANDING.value, 1.0)
        return
    dx, dy = ogre.steer_x / push, ogre.steer_y / push
    ahead = height_at(world.heights, abs(ogre.x + dx * STEP), abs(ogre.y + dy * STEP))
    share /= drag(ahead - ogre.height)
    _walk(world, who, dx, dy, min(push, 1.0) * pace * STEP * share, share)
    keep_busy(world, who, Doing.WALKING.value, 1.0)


@kernel
def is_stunned(world: World, ogre: Ogre) -> bool:
    return ogre.stunned_until > world.clock.tick

"""The moves open to every ogre, whoever picks them. Most are deictic: they name a pickup in its view.

A move takes effect as it begins, and the ogre is then busy for as long as it lasts. So the first ogre to
begin a move that ends in reach of a pickup wins it, and nobody sets off after one that is already lost.
"""

import math
from enum import IntEnum
from typing import NamedTuple

from ogrefield.world.cells import nearest_ogre, relist_ogre, spot_of
from ogrefield.world.ground import drag, height_at
from ogrefield.world.pickups import collect, head_for
from ogrefield.world.snapshot import Doing
from ogrefield.world.state import NONE, STEP, STEP_TICKS, Ogre, World
from ogrefield.world.turns import keep_busy
from ogrefield_ai.compiled.hints import either
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.streams import uniform
from ogrefield_ai.groups.utilities import report

CIRCLE_MARGIN = 1.6  # metres beyond reach: safely out of it, and one short step from it
REVERSAL_COSINE = -0.5  # 120 degrees
STILL = 0.1  # of a stride: an ogre that the edge holds to less is standing still
TINY = 1e-9


class Verb(IntEnum):
    STAND = 0
    TOWARDS = 1
    AWAY = 2
    CIRCLE = 3
    SHOOT = 4
    STEER = 5  # the player's move, which lasts one tick
    APPROACH = 6  # another ogre
    AVOID = 7
    CLIMB = 8
    DESCEND = 9


class Move(NamedTuple):
    verb: int
    subject: int  # a pickup's place in the ogre's view, or another ogre


@kernel
def act(world: World, who: int, move: Move) -> None:
    ogre = world.ogres[who]
    ogre.target = NONE
    if move.verb == Verb.STEER:
        _steer(world, who)
    elif move.verb == Verb.SHOOT:
        _shoot(world, who, move.subject)
    elif move.verb == Verb.STAND:
        _spend(world, ogre, 1.0, True)
        keep_busy(world, who, Doing.STANDING, STEP_TICKS / ogre.speed)
    else:
        _step(world, who, move)
    report(world.hierarchy, who, 1.0 if ogre.collected else 0.0)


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


@rare_kernel
def wandering(world: World, ogre: Ogre, move: Move) -> tuple[float, float]:
    """The direction of a step that has nothing to do with pickups."""
    if move.verb <= Verb.AVOID:
        dx, dy = world.ogres[move.subject].x - ogre.x, world.ogres[move.subject].y - ogre.y
    else:
        dx = height_at(world.heights, ogre.x + STEP, ogre.y) - height_at(
            world.heights, abs(ogre.x - STEP), ogre.y
        )
        dy = height_at(world.heights, ogre.x, ogre.y + STEP) - height_at(
            world.heights, ogre.x, abs(ogre.y - STEP)
        )
    sign = 1.0 if move.verb == Verb.APPROACH or move.verb == Verb.CLIMB else -1.0
    scale = sign / math.hypot(dx + TINY, dy)
    return (dx + TINY) * scale, dy * scale


@kernel
def turns_back(ogre: Ogre, dx: float, dy: float) -> bool:
    return ogre.under_way & (dx * ogre.heading_x + dy * ogre.heading_y < REVERSAL_COSINE)


@kernel
def _step(world: World, who: int, move: Move) -> None:
    ogre = world.ogres[who]
    stride = STEP * (1 + world.rules.noise * (2 * uniform(world.stream) - 1))
    if move.verb >= Verb.APPROACH:
        dx, dy = wandering(world, ogre, move)
    elif move.verb == Verb.CIRCLE:
        dx, dy = circling(world, ogre, move.subject)
        head_for(world, who, move.subject, 0.0, True)
    else:
        towards = move.verb == Verb.TOWARDS
        dx, dy = bearing(world, ogre, move.subject)
        dx, dy = either(towards, dx, -dx), either(towards, dy, -dy)
        stride = min(stride, either(towards, ogre.near_distance[move.subject], math.inf))
        if world.rules.tracking:
            head_for(world, who, move.subject, stride, towards)
    climb = _walk(world, who, dx, dy, stride, 1.0)
    keep_busy(world, who, Doing.WALKING, STEP_TICKS / ogre.speed * drag(climb))


@kernel
def _walk(world: World, who: int, dx: float, dy: float, stride: float, share: float) -> float:
    """Moves the ogre, for that share of an action, and returns the metres that it climbs."""
    ogre = world.ogres[who]
    x = ogre.x = min(max(ogre.from_x + dx * stride, 0.0), world.rules.size)
    y = ogre.y = min(max(ogre.from_y + dy * stride, 0.0), world.rules.size)
    before, ogre.height = ogre.height, height_at(world.heights, x, y)
    climb = ogre.height - before
    relist_ogre(world, who)
    _spend(world, ogre, share, world.rules.measuring and _covered(ogre) < STILL * stride)
    if world.rules.tracking:
        ogre.reversals += turns_back(ogre, dx, dy)
        ogre.heading_x, ogre.heading_y, ogre.under_way = dx, dy, True
    if ogre.near_distance[0] < world.rules.reach + stride:
        collect(world, ogre)
    return climb


@kernel
def _covered(ogre: Ogre) -> float:
    return math.sqrt((ogre.x - ogre.from_x) ** 2 + (ogre.y - ogre.from_y) ** 2)


@kernel
def _spend(world: World, ogre: Ogre, share: float, idle: bool) -> None:
    world.clock.spent += share
    ogre.idle_actions += share * idle


@rare_kernel
def _steer(world: World, who: int) -> None:
    """One tick's worth of a step, over the same ground at the same speed as anyone's."""
    ogre = world.ogres[who]
    share = ogre.speed / STEP_TICKS
    push = math.hypot(ogre.steer_x, ogre.steer_y)
    if push == 0:
        _spend(world, ogre, share, True)
        keep_busy(world, who, Doing.STANDING, 1.0)
        return
    dx, dy = ogre.steer_x / push, ogre.steer_y / push
    ahead = height_at(world.heights, abs(ogre.x + dx * STEP), abs(ogre.y + dy * STEP))
    share /= drag(ahead - ogre.height)
    _walk(world, who, dx, dy, min(push, 1.0) * STEP * share, share)
    keep_busy(world, who, Doing.WALKING, 1.0)


@kernel
def can_shoot(world: World, ogre: Ogre) -> bool:
    return ogre.armed and world.clock.tick >= ogre.loaded_at


@kernel
def quarry(world: World, who: int) -> int:
    """Whom the ogre could shoot now: its nearest rival in range, or NONE."""
    ogre = world.ogres[who]
    if not can_shoot(world, ogre):
        return NONE
    return nearest_ogre(world, ogre.x, ogre.y, world.rules.bolt_range, who, ogre.team)[0]


@rare_kernel
def _shoot(world: World, who: int, victim: int) -> None:
    """The bolt lands, and stuns, when the action ends."""
    ogre, other = world.ogres[who], world.ogres[victim]
    angle = math.atan2(other.y - ogre.y, other.x - ogre.x)
    ogre.heading_x, ogre.heading_y, ogre.under_way = math.cos(angle), math.sin(angle), False
    ogre.victim = victim
    _spend(world, ogre, 1.0, True)
    keep_busy(world, who, Doing.SHOOTING, STEP_TICKS / ogre.speed)
    ogre.loaded_at = ogre.ends + world.rules.reload_ticks


@kernel
def is_stunned(world: World, ogre: Ogre) -> bool:
    return ogre.stunned_until > world.clock.tick


@rare_kernel
def reel(world: World, who: int) -> None:
    """All that a stunned ogre can do. It takes time, but no action from the pool."""
    world.ogres[who].target = NONE
    report(world.hierarchy, who, 0.0)
    keep_busy(world, who, Doing.STUNNED, float(world.ogres[who].stunned_until - world.clock.tick))

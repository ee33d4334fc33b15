"""Walking on a map: along paths, past walls, and round other ogres.

Only the ends of steps are kept apart. An ogre that finds no room for a few steps pushes through, and steps
aside as soon as it can, so that a jam always clears.
"""

import math

import numpy as np

from ogrefield.world.ground import drag, height_at
from ogrefield.world.maps.actions import burden, go_along, interrupt
from ogrefield.world.maps.company import CLOSE, are_rivals, can_see, find_nearby, has_room
from ogrefield.world.maps.paths import waypoint
from ogrefield.world.maps.tiles import tile_at
from ogrefield.world.maps.walls import TINY, length, step
from ogrefield.world.moves import move_to, random_stride, spend
from ogrefield.world.snapshot import Doing
from ogrefield.world.sprint import take_breath
from ogrefield.world.state import STEP, STEP_TICKS, World
from ogrefield.world.turns import keep_busy
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.streams import uniform

# Steps to try in turn, as shares of a stride ahead and to the left. Everyone tries the right first.
DODGES = np.array([(1, 0), (0.8, -0.6), (0.8, 0.6), (1.6, 0), (0.35, -0.9), (0.35, 0.9), (0.5, 0)])
HEADWAY = 0.45  # of a stride. With less, the ogre is held up
PATIENCE = 4.0  # steps for which it is held up before it pushes through
SHORTEST = 0.25  # of an action, for a step that is cut short


@rare_kernel
def walk(world: World, who: int, steered: bool) -> None:
    """Carries out `land.plan`, or else the player's wishes for one tick. The ogre is then busy."""
    land, ogre, body = world.land, world.ogres[who], world.land.bodies[who]
    share = ogre.speed / STEP_TICKS if steered else 1.0
    shuffles = body.squeezed and not (steered or land.plan.walks)
    if shuffles:
        angle = math.tau * uniform(world.stream)
        go_along(land, ogre, STEP * math.cos(angle), STEP * math.sin(angle))
    dx, dy = _steered_step(world, who, share) if steered else _planned_step(world, who)
    stride, slowness, x, y = length(dx, dy), 1.0, ogre.x, ogre.y
    nearby = find_nearby(world, x, y, CLOSE + 2 * body.radius, who)
    if stride > TINY:
        x, y, slowness = _step_with_room(world, who, dx, dy, share, nearby * land.settings.solid)
    covered = length(x - ogre.x, y - ogre.y)
    if covered > TINY:
        climb = move_to(world, who, x, y, (x - ogre.x) / covered, (y - ogre.y) / covered)
        if not steered:
            share = max(covered / stride * land.plan.share, SHORTEST) * slowness * burden(body) * drag(climb)
    spend(world, ogre, share, covered <= TINY)
    doing = Doing.WALKING.value if covered > TINY else Doing.STANDING.value
    keep_busy(world, who, doing, 1.0 if steered else share * STEP_TICKS / ogre.speed)
    _heed_rivals(world, who, nearby)


@kernel
def _planned_step(world: World, who: int) -> tuple[float, float]:
    plan, ogre = world.land.plan, world.ogres[who]
    if not plan.walks:
        return 0.0, 0.0
    x, y = waypoint(world.land.routes, ogre.x, ogre.y, plan.x, plan.y) if plan.by_path else (plan.x, plan.y)
    distance, stride = length(x - ogre.x, y - ogre.y) + TINY, random_stride(world) + TINY
    plan.share = min(distance / stride, 1.0)
    scale = min(stride / distance, 1.0)
    return (x - ogre.x) * scale, (y - ogre.y) * scale


@kernel
def _steered_step(world: World, who: int, share: float) -> tuple[float, float]:
    """Over the same ground at the same speed as anyone's."""
    ogre, grid = world.ogres[who], world.land.routes.grid
    push = length(ogre.steer_x, ogre.steer_y) + TINY
    dx, dy = ogre.steer_x / push, ogre.steer_y / push
    climb = height_at(world.heights, abs(ogre.x + dx * STEP), abs(ogre.y + dy * STEP)) - ogre.height
    slowness = (
        grid.tiles[tile_at(grid, ogre.x, ogre.y)].slowness * burden(world.land.bodies[who]) * drag(climb)
    )
    stride = min(push, 1.0) * take_breath(ogre) * STEP * share / slowness
    return dx * stride, dy * stride


@kernel
def _step_with_room(
    world: World, who: int, dx: float, dy: float, share: float, nearby: int
) -> tuple[float, float, float]:
    ogre, body = world.ogres[who], world.land.bodies[who]
    pushes, straight = body.held_up >= PATIENCE, (ogre.x, ogre.y, 1.0)
    body.held_up += share
    for dodge in range(len(DODGES)):
        ahead, left = DODGES[dodge, 0], DODGES[dodge, 1]
        east, north = dx * ahead - dy * left, dy * ahead + dx * left
        x, y, slowness = step(world.land.routes.grid, ogre.x, ogre.y, east, north)
        headway = ((x - ogre.x) * dx + (y - ogre.y) * dy) / (dx * dx + dy * dy)
        if dodge == 0:
            straight = x, y, slowness
        elif headway < (HEADWAY if pushes else HEADWAY / 4) or (ahead > 1 and share < 1):
            continue
        if has_room(world, body.radius, x, y, nearby):
            # Dodging to and fro may get nowhere, so only a straight step starts the count afresh.
            body.held_up = 0.0 if dodge == 0 else body.held_up - share * min(headway, 0.75)
            body.squeezed = False
            return x, y, slowness
        if body.held_up > 3 * PATIENCE:
            break
    body.squeezed |= pushes
    return straight if pushes else (ogre.x, ogre.y, 1.0)


@kernel
def _heed_rivals(world: World, who: int, nearby: int) -> None:
    body, close = world.land.bodies[who], False
    for index in range(nearby):
        other = world.land.nearby[index]
        if are_rivals(world, who, other) and (body.rival_close or can_see(world, who, other)):
            close = True
            break
    if close and not body.rival_close:
        interrupt(world, who)
    body.rival_close = close

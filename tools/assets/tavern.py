"""The tavern's room, in metres from the foot of its table, and its board and pieces, in the board's units."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ogrefield.view.classics.tavern import layout

from .mesh import Mesh, Paint, ball, join, lathe, loft, ramp, tube
from .ogre import FIST_AT, Part, Sculptor
from .props import CORD, DARK, PALE_WOOD, STEEL, TINTED, WOOD

WALNUT: Paint = (0.36, 0.21, 0.13, 0)
HOOP: Paint = (0.27, 0.27, 0.3, 0)
BRASS: Paint = (0.9, 0.7, 0.3, 0)
MASONRY: Paint = (0.62, 0.55, 0.5, 0)
FLAME, FLAME_TIP = (1.0, 0.86, 0.35, 0), (1.0, 0.38, 0.1, 0)
BACK_WALL = 7.4  # metres behind the table
HEARTH = (-5.4, BACK_WALL - 0.9, 0.0)
# The corners of a die's pips, and the turn that carries the top face to each number's.
PIPS = {2: [(-1, -1), (1, 1)], 4: [(-1, 1), (1, -1)], 6: [(-1, 0), (1, 0)]}
FACES = {1: (0, 0, 0), 2: (90, 0, 0), 3: (0, 90, 0), 4: (0, -90, 0), 5: (-90, 0, 0), 6: (180, 0, 0)}


def block(low: ArrayLike, high: ArrayLike, paint: ArrayLike, bevel: float = 0.04) -> Mesh:
    (left, near, bottom), (right, far, top) = np.asarray(low), np.asarray(high)
    rings = [
        [
            (left + by, near + by, z),
            (right - by, near + by, z),
            (right - by, far - by, z),
            (left + by, far - by, z),
        ]
        for by, z in ((0, bottom), (0, top - bevel), (bevel, top))
    ]
    x, y = (left + right) / 2, (near + far) / 2
    whole = loft(np.array(rings), (x, y, bottom), (x, y, top), WOOD).faceted()
    return whole.painted(paint, np.ones(len(whole.points)))


def board() -> Mesh:
    width, depth, rim = layout.HALF_WIDTH, layout.HALF_DEPTH, layout.RIM
    bottom, top, bar = -layout.FLOOR, layout.WALL, layout.BAR_WIDTH / 2
    half = [
        block((-width, depth, bottom), (width, depth + rim, top), WALNUT, 0.09),
        block((layout.EDGE, -depth, bottom), (layout.EDGE + layout.DIVIDER, depth, top), WALNUT, 0.07),
        block((width - layout.DIVIDER, -depth, bottom), (width, depth, top), WALNUT, 0.07),
        block((layout.EDGE, -depth, bottom), (width - 0.1, depth, 0), DARK),
        block((-0.4, 3.2, top), (0.4, 4.1, top + 0.03), BRASS, 0.02),
    ]
    middle = block((-bar, -depth, bottom), (bar, depth, top), WALNUT, 0.09)
    return join([middle, *half, join(half).moved(turn=(0, 0, 180))])


def checker() -> Mesh:
    profile = [
        (0, -1),
        (0.97, -1),
        (1, -0.6),
        (1, 0.5),
        (0.93, 1),
        (0.76, 1),
        (0.66, 0.55),
        (0.5, 0.6),
        (0, 0.7),
    ]
    disc = lathe([(r * layout.CHECKER_RADIUS, z * layout.CHECKER_HEIGHT / 2) for r, z in profile], 20, TINTED)
    return disc.shaded(0.35 + 0.65 * ramp(0.2, 1, disc.points[:, 2] * 2 / layout.CHECKER_HEIGHT))


def die() -> Mesh:
    """Two units across."""
    parts = [ball((0, 0, 0), 1, TINTED, 20, boxy=0.78)]
    for number, turn in FACES.items():
        spots = [(0, 0)] * (number % 2) + [
            at for least, pair in PIPS.items() if number >= least for at in pair
        ]
        parts += [
            ball((x * 0.48, y * 0.48, 0.98), (0.2, 0.2, 0.06), DARK, 10).moved(turn=turn) for x, y in spots
        ]
    return join(parts)


def tankard() -> Mesh:
    pot = lathe([(0, 0), (0.3, 0), (0.3, 0.03), (0.26, 0.66), (0, 0.66)], 12, PALE_WOOD).faceted()
    hoops = [
        lathe([(0, z), (r, z), (r, z + 0.07), (0, z + 0.07)], 12, STEEL)
        for r, z in ((0.31, 0.08), (0.29, 0.48))
    ]
    handle = tube(
        [(0.25, 0, 0.54, 0.05), (0.5, 0, 0.5, 0.05), (0.5, 0, 0.2, 0.05), (0.27, 0, 0.14, 0.05)], STEEL, 5
    )
    froth = [
        ball((x, y, 0.68), (0.19, 0.19, 0.12), CORD, 8) for x, y in ((0.1, 0), (-0.08, 0.1), (-0.07, -0.11))
    ]
    return join([pot, *hoops, handle, *froth])


def _flame(at: ArrayLike, size: float) -> Mesh:
    tongue = lathe([(0, 0), (0.26, 0.2), (0.2, 0.5), (0.07, 0.8), (0, 1.1)], 7, FLAME)
    height = tongue.points[:, 2]
    return tongue.painted(FLAME_TIP, ramp(0.2, 1, height)).rigged(1, height * size).moved(at, scale=size)


def _candle(x: float, y: float, tall: float) -> Mesh:
    dish = lathe([(0, 0), (0.2, 0), (0.27, 0.07), (0, 0.04)], 10, BRASS)
    wax = lathe([(0, 0), (0.1, 0), (0.1, tall - 0.02), (0.08, tall), (0, tall)], 8, CORD)
    return join([dish, wax, _flame((0, 0, tall), 0.26)]).moved((x, y, layout.TABLE_TOP))


def _barrel() -> Mesh:
    staves = lathe([(0, 0), (0.75, 0), (0.95, 0.7), (0.95, 1.3), (0.75, 2), (0.66, 1.9), (0, 1.9)], 12, WOOD)
    hoops = [lathe([(0, z), (0.92, z), (0.92, z + 0.14), (0, z + 0.14)], 12, HOOP) for z in (0.38, 1.48)]
    return join([staves, *hoops]).faceted()


def _hearth() -> Mesh:
    parts = [block((-1.5, 0.6, 0), (1.5, 0.8, 2.2), DARK), block((-2.2, -0.5, 0), (2.2, 0.9, 0.18), MASONRY)]
    for course in range(4):
        low, high = (1.25 + 0.1 * (course % 2), -0.1, 0.18 + course * 0.5), (2, 0.9, 0.66 + course * 0.5)
        parts += [block(low, high, MASONRY, 0.07), block(low, high, MASONRY, 0.07).mirrored()]
    parts.append(block((-2.3, -0.3, 2.16), (2.3, 0.9, 2.55), WALNUT))
    parts += [tube([(-0.9, y, 0.35, 0.17), (0.9, 0.2 - y, 0.4, 0.15)], WALNUT, 6) for y in (-0.15, 0.3)]
    parts += [_flame((x, 0.1, 0.4), size) for x, size in ((-0.6, 0.8), (-0.2, 1.3), (0.25, 1.1), (0.62, 0.7))]
    return join(parts).moved(HEARTH)


def _shell() -> Mesh:
    """Only the floor and the back wall are ever in view."""
    luck, parts = np.random.default_rng(3), []
    for row, x in enumerate(np.arange(-16, 16, 1.0)):
        for y in np.arange(-7 - row % 3, BACK_WALL, 3.0):
            parts.append(block((x, y, -0.1), (x + 1, y + 3, 0.02), np.multiply(WOOD, luck.uniform(0.7, 0.9))))
    for course, z in enumerate(np.arange(0, 8, 0.8)):
        for x in np.arange(-18 - course % 2 * 0.8, 18, 1.6):
            stone = block(
                (x, z, 0), (x + 1.6, z + 0.8, 0.3), np.multiply(MASONRY, luck.uniform(0.75, 1)), 0.07
            )
            parts.append(stone.moved((0, BACK_WALL + 0.3, 0), (90, 0, 0)))
    parts += [
        block((x - 0.3, BACK_WALL - 0.3, 0), (x + 0.3, BACK_WALL, 8), WALNUT) for x in (-9, -2.4, 2.4, 9)
    ]
    return join(parts)


def room() -> Mesh:
    top, luck = layout.TABLE_TOP, np.random.default_rng(4)
    planks = [
        block((-4.7, y, top - 0.25), (4.7, y + 0.85, top), np.multiply(WOOD, luck.uniform(0.95, 1.15)), 0.025)
        for y in np.arange(-4.2, 2, 0.85)
    ]
    barrels = [_barrel().moved((x, y, 0)) for x, y in ((3.9, 6.3), (5.9, 6.2), (7.6, 5.2), (-8.6, 4.4))]
    keg = _barrel().moved((4.9, 7.2, 2.6), (90, 0, 0), 0.8)
    surroundings = join([_shell(), _hearth(), *barrels, keg])
    # The light is painted on: it gathers round the table and the fire.
    from_fire = np.linalg.norm(surroundings.points - HEARTH, axis=1)
    lamplight = 0.42 + 0.3 * ramp(12, 4, np.linalg.norm(surroundings.points, axis=1))
    light = lamplight[:, None] * (1, 0.9, 0.85, 0) + ramp(5.5, 0.5, from_fire)[:, None] * (0.75, 0.4, 0.08, 0)
    light[surroundings.rig[:, 0] == 1] = 1
    table = [*planks, tankard().moved((4.0, -0.5, top)), _candle(-4, 1.7, 0.6), _candle(-4.1, 0.8, 0.35)]
    return join([replace(surroundings, paint=surroundings.paint * light), *table])


class Drinker(Sculptor):
    def arms(self) -> Mesh:
        held = tankard().moved((-0.5, 0, -0.35)).moved(FIST_AT, turn=(-60, 0, 0), scale=1.15)
        return join([super().arms(), held.rigged(Part.ARM)])


def models() -> dict[str, Mesh]:
    ogres = {
        "ogre_unarmed": Sculptor(0.8, armed=False).ogre(),
        "ogre_drinking": Drinker(1.1, armed=False).ogre(),
    }
    return {maker.__name__: maker() for maker in (board, checker, die, room)} | ogres

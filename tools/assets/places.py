"""What stands on a map: crags, bridges, camps, and the desert's plants."""

from dataclasses import replace

import numpy as np

from ogrefield.view.scene.map_planting import MODEL_TILE

from .mesh import Mesh, Paint, ball, join, lathe, loft, make_mesh, ramp, tube
from .plants import BARK, LEAF, SUNLIT_LEAF
from .props import CORD, DARK, PALE_WOOD, TINTED, WOOD
from .sculpt import curve

HALF = MODEL_TILE / 2
OVERHANG = 0.6  # metres by which a bridge is wider than its tiles, so that ogres clear its rails
HIDE: Paint = (0.93, 0.85, 0.68, 0)
DYED: Paint = (0.04, 0.04, 0.04, 0.95)
UNSNOWED = 1  # as a vertex's part, for assets/shaders/scenery.glsl


def box(middle: tuple[float, float, float], half: tuple[float, float, float], paint: Paint) -> Mesh:
    square = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])
    rings = np.array([np.column_stack([square, np.full(4, z)]) for z in (-1, 1)]) * half + middle
    return loft(rings, rings[0].mean(axis=0), rings[1].mean(axis=0), paint).faceted()


def _column(radius: float, height: float, sides: int, ledges: bool, seed: int) -> Mesh:
    """A weathered block with a tilted top."""
    random = np.random.default_rng(seed)
    waist = [(1.0, 0.3), (0.88, 0.42), (0.84, 0.8)] if ledges else [(0.9, 0.7)]
    profile = [(0, -0.6), (1.05, -0.6), *waist, (0.6, 0.98), (0, 1.02)]
    block = lathe([(r * radius, z * height) for r, z in profile], sides, TINTED)
    points = block.points.copy()
    points[:-2, :2] *= np.tile(random.uniform(0.85, 1.15, sides), len(profile) - 2)[:, None]
    points += random.normal(0, 0.05 * radius, points.shape)
    points[:, 2] += points[:, :2] @ random.normal(0, 0.16, 2) * ramp(0, height, points[:, 2])
    block = replace(
        block, points=points, triangles=block.triangles[points[block.triangles, 2].max(1) > 0]
    ).faceted()
    mottle = np.repeat(random.uniform(0.93, 1.05, len(block.triangles)), 3)[:, None]
    return replace(block, paint=block.paint * mottle).shaded(0.6 + 0.4 * ramp(-0.5, 3.5, block.points[:, 2]))


def crag() -> Mesh:
    """About 5 m tall, and as wide as a tile."""
    return join(
        [
            _column(2.35, 5.0, 6, True, 1).moved((-0.5, 0.4, 0)),
            _column(1.6, 3.3, 5, True, 2).moved((1.5, -0.9, 0)),
            _column(1.2, 1.9, 5, False, 3).moved((-0.7, -1.9, 0)),
            _column(1.1, 2.3, 5, False, 4).moved((1.4, 1.7, 0)),
        ]
    )


def deck() -> Mesh:
    """A tile of planks, walked along x. Their tops are at z = 0."""
    random, count = np.random.default_rng(5), 6
    planks = []
    for x in (np.arange(count) + 0.5) * MODEL_TILE / count - HALF:
        shade = np.add(WOOD, np.subtract(PALE_WOOD, WOOD) * random.uniform(0.35, 1))
        planks.append(
            box((x, 0, -0.1), (0.47, HALF + OVERHANG + random.uniform(0, 0.12), 0.14), tuple(shade))
        )
    under = [box((x, 0, -0.3), (HALF / 3, HALF - 0.2, 0.1), BARK) for x in (-2, 0, 2)]
    return join([*planks, *under])


def apron() -> Mesh:
    """Where the +y edge of a tile of deck meets the bank."""
    planks = [box((0, HALF + y, -0.15), (HALF + 0.1, 0.44, 0.2), (0.68, 0.48, 0.29, 0)) for y in (0.4, 1.3)]
    return join(planks).rigged(1, 0)


def rail() -> Mesh:
    """Along the +y edge of a tile of deck, on piles that stand in the water."""
    y = HALF + OVERHANG - 0.1
    pile = lathe([(0, -3.2), (0.3, -3.2), (0.27, 1.55), (0, 1.75)], 6, WOOD).faceted()
    piles = [pile.moved((x, y, 0)) for x in (-HALF + 0.2, 0, HALF - 0.2)]
    along = np.linspace(-HALF, HALF, 5)
    bars = [tube([(x, y, z, radius) for x in along], paint, 4) for z, radius, paint in _BARS]
    whole = join([*piles, *bars])
    return whole.shaded(0.55 + 0.45 * ramp(-1.5, 0.5, whole.points[:, 2]))


_BARS = ((1.25, 0.17, PALE_WOOD), (0.62, 0.09, CORD), (-0.35, 0.32, WOOD))


def tent() -> Mesh:
    """Cloth in the camp's colour, sagging over a ridge pole, with its door towards +y."""
    section = np.array(
        [(2.5, -1.0), (2.05, 0.1), (0.95, 1.6), (0, 3.4), (-0.95, 1.6), (-2.05, 0.1), (-2.5, -1.0)]
    )
    rings = np.array([[(x, y, z * sag) for x, z in section] for y, sag in ((1.9, 1), (0, 0.9), (-1.9, 1))])
    cloth = loft(rings, (0, 2.1, 0.6), (0, -2.1, 0.6), DYED).faceted()
    cloth = cloth.painted(HIDE, np.where(np.abs(cloth.normals[:, 1]) > 0.7, 1.0, 0.0))
    door = make_mesh([(0.8, 2.2, -0.2), (-0.8, 2.2, -0.2), (0, 2.1, 2.3)], [(0, 1, 2)], DARK)
    pole = tube([(2.55, 0, -0.8, 0.13), (-0.65, 0, 4.4, 0.1)], PALE_WOOD, 5)
    frames = [each.moved((0, y, 0)) for y in (-2.0, 2.0) for each in (pole, pole.mirrored())]
    ridge = tube([(0, -2.5, 3.5, 0.13), (0, 2.5, 3.5, 0.13)], WOOD, 5)
    return join([cloth, door, ridge, *frames]).rigged(UNSNOWED, 0)


def totem() -> Mesh:
    """A horned skull on a pole, over a long banner in the camp's colour."""
    pole = lathe([(0, -1), (0.3, -1), (0.2, 8.4), (0, 8.4)], 6, WOOD)
    bar = tube([(-1.7, 0.25, 7.6, 0.13), (1.7, 0.25, 7.6, 0.13)], PALE_WOOD, 5)
    outline = [(-1.4, 7.6), (1.4, 7.6), (1.4, 3.2), (0, 4.1), (-1.4, 3.2)]
    faces = np.array([(0, 1, 3), (1, 2, 3), (0, 3, 4)])
    cloth = make_mesh([(x, 0.36, z) for x, z in outline], faces, DYED)
    cloth = replace(
        cloth, normals=cloth.normals * 0 + (0, 0, 1), triangles=np.vstack([faces, faces[:, ::-1]])
    )
    cloth = cloth.rigged(UNSNOWED, (7.6 - cloth.points[:, 2]) * 0.7)
    horn = tube(curve([(0.4, 0.1, 8.7, 0.24), (1.2, 0.1, 8.9, 0.2), (1.45, 0.2, 9.9, 0.02)], 6), CORD, 6)
    eye = ball((0.25, 0.62, 8.65), (0.16, 0.1, 0.18), DARK, 6)
    skull = [
        ball((0, 0.15, 8.6), (0.62, 0.55, 0.55), CORD, 9),
        ball((0, 0.4, 8.1), (0.36, 0.3, 0.4), CORD, 7),
    ]
    return join([pole, bar, cloth, *skull, horn, horn.mirrored(), eye, eye.mirrored()])


def palm(sides: int, fronds: int, steps: int) -> Mesh:
    trunk = tube(curve([(0, 0, -1.5, 0.65), (0.5, 0, 4, 0.42), (1.5, 0, 9, 0.34)], steps), BARK, sides)
    parts = [trunk.painted(PALE_WOOD, 0.3 + 0.25 * np.sin(trunk.points[:, 2] * 4))]
    along = np.linspace(0, 1, steps)
    for index in range(fronds):
        lift = 4.5 if index % 2 else 2.2
        spine = np.column_stack([along * 5, along * 0, lift * along - 4.2 * along**2])
        edge = np.outer(np.sin(np.pi * (0.08 + 0.92 * along)) ** 0.7, (0, 1.0, -0.45))
        points = np.stack([spine + edge, spine, spine + edge * (1, -1, 1)], 1).reshape(-1, 3)
        first = (np.arange(steps - 1)[:, None] * 3 + (0, 1)).ravel()[:, None]
        faces = np.vstack([first + np.array([0, 1, 4]), first + np.array([0, 4, 3])])
        frond = (
            make_mesh(points, faces, LEAF)
            .painted(SUNLIT_LEAF, points[:, 0] / 5)
            .rigged(0, points[:, 0] * 0.6)
        )
        frond = replace(frond, triangles=np.vstack([faces, faces[:, ::-1]]))
        parts.append(frond.moved((1.5, 0, 9), turn=(0, 0, index * 360 / fronds)))
    return join(parts)


def cactus(sides: int, steps: int) -> Mesh:
    paths: list[list[tuple[float, float, float, float]]] = [
        [(0, 0, -1.5, 0.95), (0, 0, 4, 1.05), (0, 0, 8, 0.85)],
        [(0, 0, 3, 0.6), (1.9, 0, 3.3, 0.62), (2.5, 0, 4.5, 0.64), (2.5, 0, 6.4, 0.55)],
        [(0, 0, 2.0, 0.55), (-1.7, 0.3, 2.2, 0.58), (-2.2, 0.4, 3.2, 0.6), (-2.2, 0.4, 4.8, 0.5)],
    ]
    whole = join([tube(curve(path, steps), LEAF, sides, cap=0.7) for path in paths])
    ribs = np.resize([0.0, 0.8], len(whole.points))
    return whole.painted(SUNLIT_LEAF, ribs).shaded(0.7 + 0.3 * ramp(0, 6, whole.points[:, 2]))


def models() -> dict[str, Mesh]:
    return {
        "crag_0": crag(),
        "crag_1": _column(3.0, 5.0, 6, False, 7),
        **{maker.__name__: maker() for maker in (deck, apron, rail, tent, totem)},
        **{f"palm_{level}": palm(*detail) for level, detail in enumerate(((7, 11, 7), (5, 9, 5), (3, 7, 3)))},
        **{f"cactus_{level}": cactus(*detail) for level, detail in enumerate(((12, 8), (8, 5), (4, 4)))},
    }

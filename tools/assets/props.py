"""Things made of wood, stone and crystal."""

from dataclasses import replace

import numpy as np

from ogrefield.view.scene.planting import FENCE_LENGTH

from .mesh import Mesh, Paint, ball, join, lathe, make_mesh, ramp, tube

WOOD: Paint = (0.60, 0.40, 0.23, 0)
PALE_WOOD: Paint = (0.86, 0.68, 0.44, 0)
STEEL: Paint = (0.72, 0.76, 0.82, 0)
CORD: Paint = (0.96, 0.92, 0.78, 0)
STONE: Paint = (0.62, 0.61, 0.62, 0)
MOSS: Paint = (0.42, 0.60, 0.24, 0)
THATCH: Paint = (0.86, 0.67, 0.33, 0)
DARK: Paint = (0.20, 0.12, 0.09, 0)
TINTED: Paint = (0, 0, 0, 1)


def bolt() -> Mesh:
    shaft = tube([(0, -0.55, 0, 0.035), (0, 0.4, 0, 0.035)], PALE_WOOD, 3)
    head = tube([(0, 0.38, 0, 0.1), (0, 0.62, 0, 0.01)], STEEL, 4)
    feathers = tube([(0, -0.58, 0, 0.13), (0, -0.25, 0, 0.03)], CORD, 3, cap=-0.6)
    return join([shaft, head, feathers])


def crossbow(sides: int) -> Mesh:
    stock = ball((0, 0.3, 0), (0.1, 0.78, 0.11), WOOD, 8, boxy=0.65)
    span = np.linspace(-1, 1, sides + 1)
    limbs = np.column_stack([span * 0.72, 0.92 - 0.36 * span**2, span * 0 + 0.04, 0.085 - 0.045 * span**2])
    string = tube([(-0.72, 0.56, 0.05, 0.018), (0, 0.1, 0.13, 0.018), (0.72, 0.56, 0.05, 0.018)], CORD, 3)
    collar = ball((0, 0.92, 0.02), (0.14, 0.11, 0.14), STEEL, sides, boxy=0.4)
    return join([stock, tube(limbs, PALE_WOOD, 5), string, collar])


def star() -> Mesh:
    flat = lathe([(0, -0.08), (0.26, 0), (0, 0.08)], 10, (1.0, 0.88, 0.25, 0))
    flat.points[1:10:2] *= 0.48
    return flat.faceted().moved(turn=(90, 0, 0))


def gem() -> Mesh:
    """A brilliant cut. Each facet carries its own random number, from which the shader makes its fire."""
    cut = lathe([(0, -1.0), (0.85, 0.18), (0.8, 0.3), (0.5, 0.68), (0, 0.7)], 8, TINTED).faceted()
    facets = np.sin(cut.normals.round(3) @ (12.9, 7.3, 4.1)) * 0.5 + 0.5
    return cut.rigged(0, facets)


def fence() -> Mesh:
    post = lathe([(0, -1), (0.26, -1), (0.24, 1.85), (0, 2.15)], 5, WOOD).moved(turn=(3, 2, 0))
    rails = [
        tube([(0, 0, left, 0.15), (FENCE_LENGTH, 0, right, 0.13)], PALE_WOOD, 4)
        for left, right in ((0.7, 0.8), (1.5, 1.42))
    ]
    whole = join([post, *rails])
    return whole.shaded(0.6 + 0.4 * ramp(-0.5, 1.2, whole.points[:, 2]))


def boulder(radii: tuple[float, float, float], sides: int, seed: int) -> Mesh:
    stone = ball((0, 0, radii[2] * 0.45), radii, STONE, sides, boxy=0.35)
    jitter = np.random.default_rng(seed).normal(0, 0.1 * min(radii), stone.points.shape)
    stone = replace(stone, points=stone.points + jitter).faceted()
    stone = stone.painted(MOSS, ramp(0.8, 1.0, stone.normals[:, 2]) * 0.7)
    return stone.shaded(0.55 + 0.45 * ramp(0, radii[2], stone.points[:, 2]))


def rocks() -> Mesh:
    return join([boulder((1.7, 1.3, 1.2), 7, 1), boulder((0.8, 0.7, 0.6), 5, 2).moved((1.9, 0.7, 0))])


def gateway() -> Mesh:
    """Two standing stones and a lintel."""
    uprights = [boulder((1.1, 0.9, 4.2), 6, seed).moved((x, 0, 0)) for seed, x in ((3, -2.2), (4, 2.2))]
    return join([*uprights, boulder((3.9, 1.1, 0.8), 6, 5).moved((0, 0, 5.9), turn=(0, 3, 0))])


def banner() -> Mesh:
    pole = lathe([(0, -1), (0.17, -1), (0.11, 7.2), (0.26, 7.4), (0, 7.9)], 5, WOOD)
    along = np.repeat(np.linspace(0, 1, 7), 2)
    height = 6.2 + np.tile([-0.85, 0.85], 7) * (1 - 0.92 * along)
    strip = np.array([(i, i + 2, i + 1) if i % 2 == 0 else (i, i + 1, i + 2) for i in range(12)])
    points = np.column_stack([along * 3.6, along * 0, height])
    cloth = make_mesh(points, strip, CORD).rigged(0, along * 6)
    cloth = cloth.painted((0.95, 0.42, 0.3, 0), ramp(0.1, 0.9, along))
    # Both sides face the sky, so that the cloth is bright from any direction.
    skyward = np.tile([0.0, 0.0, 1.0], (len(points), 1))
    return join([pole, replace(cloth, normals=skyward, triangles=np.vstack([strip, strip[:, ::-1]]))])


def hut() -> Mesh:
    wall = lathe([(0, -2), (4.6, -2), (4.7, 1.2), (4.3, 4.4), (0, 4.4)], 12, (0.93, 0.85, 0.70, 0))
    parts = [wall.shaded(ramp(7.5, 1.0, wall.points[:, 2]))]
    for radius, height in ((6.2, 3.7), (4.5, 5.5), (2.7, 7.3)):
        profile = [(0, height + 0.6), (radius, height), (radius * 0.72, height + 1.6), (0, height + 3.4)]
        tier = lathe(profile, 20, THATCH, scallop=0.07).faceted()
        parts.append(tier.shaded(0.55 + 0.45 * ramp(height + 2.6, height, tier.points[:, 2])))
    parts.append(ball((0, 4.45, 1.0), (1.35, 0.5, 2.3), DARK, 10, boxy=0.3))
    tusk = tube([(2, 5, -1, 0.4), (2.3, 5.5, 1.5, 0.38), (2, 5.9, 3.2, 0.25), (1.2, 6.3, 4.4, 0.03)], CORD, 6)
    chimney = boulder((0.7, 0.7, 2.2), 5, 6).moved((2.8, -1, 6))
    return join([*parts, tusk, tusk.mirrored(), chimney])


def models() -> dict[str, Mesh]:
    return {maker.__name__: maker() for maker in (bolt, gem, fence, rocks, gateway, banner, hut)}

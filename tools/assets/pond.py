"""What stands in the crossing's pond. The tops of the stones are at z = 0, and the water a little below."""

from dataclasses import replace

import numpy as np

from .mesh import Mesh, Paint, ball, join, lathe, make_mesh, ramp, tube
from .props import MOSS, PALE_WOOD, TINTED, WOOD

SANDSTONE: Paint = (0.74, 0.71, 0.66, 0)
LEAF: Paint = (0.30, 0.62, 0.28, 0)
PETAL: Paint = (1.0, 0.78, 0.86, 0)
BULRUSH: Paint = (0.42, 0.26, 0.15, 0)


def stepping_stone() -> Mesh:
    profile = [(0, -2), (3.0, -2), (3.15, -0.75), (2.95, -0.25), (2.55, 0), (1.5, 0), (0, 0)]
    stone = lathe(profile, 11, SANDSTONE)
    luck = np.random.default_rng(1)
    stone.points[:, :2] += luck.normal(0, 0.12, (len(stone.points), 2))
    stone = stone.painted(MOSS, ramp(-0.2, -0.9, stone.points[:, 2]) * 0.6).faceted()
    mottle = np.repeat(luck.uniform(0.94, 1.03, len(stone.triangles)), 3)[:, None]
    stone = replace(stone, paint=stone.paint * mottle).shaded(0.5 + 0.5 * ramp(-1, 0, stone.points[:, 2]))
    return stone.moved(scale=0.88)


def log() -> Mesh:
    """It floats across the way, along x, and is slick with moss."""
    trunk = tube(
        [(x, 0, 0, radius) for x, radius in ((-2.6, 0.6), (-1, 0.66), (1, 0.58), (2.6, 0.62))], WOOD, 8
    )
    trunk = trunk.painted(MOSS, ramp(0.5, 0.9, np.sin(trunk.points @ (1.3, 2, 1))) * 0.8).faceted()
    ends = [ball((x, 0, 0), (0.2, 0.5, 0.5), PALE_WOOD, 8) for x in (-2.7, 2.7)]
    return join([trunk, *ends])


def stakes() -> Mesh:
    heights = zip(np.linspace(-2.2, 2.2, 6), (1.5, 1.9, 1.7, 2.0, 1.6, 1.8), strict=True)
    posts = [
        lathe([(0, -1), (0.4, -1), (0.38, top), (0, top + 0.7)], 6, WOOD).moved((x, 0, 0))
        for x, top in heights
    ]
    return join(posts).faceted()


def pennant() -> Mesh:
    pole = lathe([(0, -1), (0.12, -1), (0.09, 5.2), (0.22, 5.35), (0, 5.7)], 6, PALE_WOOD)
    cloth = tube([(0.1, 0, 4.4, 0.95), (1.2, 0, 4.3, 0.6), (2.6, 0, 4.4, 0.03)], TINTED, 4, cap=0)
    cloth.points[:, 1] *= 0.1
    return join([pole, cloth.faceted()])


def arrow() -> Mesh:
    """Flat, a metre long, and pointing along y."""
    outline = [(-0.17, -0.5), (0.17, -0.5), (0.17, 0), (0.45, 0), (0, 0.5), (-0.45, 0), (-0.17, 0)]
    face = make_mesh([(x, y, 0) for x, y in outline], [(0, 1, 2), (0, 2, 6), (3, 4, 5)], TINTED)
    edge = tube([(x, y, 0, 0.035) for x, y in outline[:2]], (1, 1, 1, 0), 4)
    sides = zip(outline[1:], [*outline[2:], outline[0]], strict=True)
    return join([face, edge, *(tube([(*a, 0, 0.035), (*b, 0, 0.035)], (1, 1, 1, 0), 4) for a, b in sides)])


def lily() -> Mesh:
    pad = lathe([(0, 0), (1, 0), (0.95, 0.06), (0, 0.06)], 12, LEAF)
    pad.points[[0, 12], :2] *= 0.2
    flower = lathe([(0, 0.05), (0.3, 0.1), (0.55, 0.45), (0.2, 0.3), (0, 0.34)], 12, PETAL, scallop=0.4)
    return join([pad.faceted(), pad.faceted().moved((1.5, 0.8, 0), (0, 0, 130), 0.6), flower.faceted()])


def reeds() -> Mesh:
    parts = []
    for x, y, lean, tall in np.random.default_rng(2).uniform(
        (-0.8, -0.8, -0.5, 2), (0.8, 0.8, 0.5, 3.4), (7, 4)
    ):
        parts.append(tube([(x, y, -0.5, 0.09), (x + lean, y, tall, 0.03)], LEAF, 3))
        parts.append(ball((x + lean * 0.9, y, tall - 0.4), (0.13, 0.13, 0.4), BULRUSH, 5))
    return join(parts)


def models() -> dict[str, Mesh]:
    return {maker.__name__: maker() for maker in (stepping_stone, log, stakes, pennant, arrow, lily, reeds)}

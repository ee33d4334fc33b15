"""What an ogre may carry or wear on a map. Each is placed for the ogre at rest, but for the sack."""

import numpy as np

from .mesh import Mesh, Paint, ball, join, lathe, loft, ramp, tube
from .props import CORD, STEEL, WOOD
from .sculpt import curve

BURLAP: Paint = (0.90, 0.76, 0.50, 0)
COIN: Paint = (1.0, 0.82, 0.2, 0)
DARK_IRON: Paint = (0.27, 0.28, 0.34, 0)
CLOAK: Paint = (0.05, 0.02, 0.07, 0.42)
ERMINE: Paint = (0.96, 0.93, 0.86, 0)


def club(sides: int, studded: bool) -> Mesh:
    """Gripped at the origin, with its head towards +y."""
    path = [(0, -0.5, 0, 0.17), (0, 0.3, 0, 0.14), (0, 1.1, 0, 0.27), (0, 1.85, 0, 0.43), (0, 2.2, 0, 0.36)]
    parts = [tube(path, WOOD, sides)]
    if studded:
        stud = lathe([(0, 0.3), (0.12, 0.32), (0, 0.66)], 4, STEEL).faceted()
        parts += [stud.moved((0, 1.95 - 0.4 * (i % 2), 0), turn=(0, i * 45, 0)) for i in range(8)]
        parts.append(tube([(0, 0.95, 0, 0.28), (0, 1.15, 0, 0.32)], DARK_IRON, sides, cap=0))
    return join(parts)


def sack(sides: int, brimming: bool) -> Mesh:
    """About the origin, a metre in radius. The shader sizes it, and hangs it on the back."""
    profile = [(0, -0.95), (0.62, -0.82), (0.98, -0.3), (0.92, 0.3), (0.52, 0.78), (0.66, 1.08), (0, 0.95)]
    parts = [
        lathe(profile, sides, BURLAP, scallop=0.05),
        ball((0, 0, 1.05), (0.55, 0.55, 0.36), COIN, 6).faceted(),
    ]
    if brimming:
        parts.append(lathe([(0, 0.68), (0.6, 0.68), (0.6, 0.86), (0, 0.86)], sides, WOOD))
        parts.append(ball((0.2, -0.9, -0.1), (0.3, 0.1, 0.3), WOOD, 6, boxy=0.6))
    return join(parts)


def helmet(sides: int, steps: int) -> Mesh:
    """For a head at the origin."""
    dome = lathe([(0, 0.42), (0.5, 0.42), (0.44, 0.66), (0.24, 0.84), (0, 0.9)], sides, DARK_IRON)
    band = lathe([(0, 0.4), (0.54, 0.4), (0.53, 0.54), (0, 0.54)], sides, COIN)
    path = [(0.35, 0, 0.58, 0.19), (0.85, 0.03, 0.66, 0.17), (1.08, 0.12, 1.05, 0.11), (0.9, 0.25, 1.5, 0.01)]
    horn = tube(curve(path, steps), CORD, max(sides // 2, 4))
    spike = lathe([(0, 0.8), (0.13, 0.85), (0, 1.25)], 5, COIN)
    return join([dome, band, spike, horn, horn.mirrored()]).moved((0, -0.02, 0), turn=(6, 0, 0))


def cloak(sides: int) -> Mesh:
    """With a collar of fur. A vertex's weight is how far down it hangs."""
    angle = np.linspace(-1.15, 1.15, sides)
    around = np.concatenate([angle, angle[::-1]])
    rings = []
    for z, width, depth in ((0.45, 1.55, 1.5), (1.6, 1.3, 1.2), (2.45, 1.1, 0.98), (2.8, 0.7, 0.6)):
        thick = np.repeat([1.0, 0.94], sides) * (1 + 0.05 * np.cos(around * 9) * (z < 2))
        rings.append(
            np.column_stack([np.sin(around) * width * thick, -np.cos(around) * depth * thick, around * 0 + z])
        )
    cloth = loft(np.array(rings), (0, -0.5, 1.2), (0, -0.3, 2.8), CLOAK)
    turn = np.linspace(-2.1, 2.1, sides + 1)
    collar = tube(
        [(np.sin(t) * 0.8, 0.05 - np.cos(t) * 0.68, 2.8, 0.3) for t in turn], ERMINE, max(sides // 2, 4)
    )
    whole = join([cloth, collar])
    return whole.rigged(0, ramp(2.5, 0.4, whole.points[:, 2]))

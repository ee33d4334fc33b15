"""Chests, berry bushes, coins, hoards and flags. assets/shaders/loot.glsl moves their parts."""

from dataclasses import replace
from enum import IntEnum

import numpy as np

from .mesh import Mesh, Paint, ball, join, lathe, make_mesh, ramp, tube, unit
from .places import DYED, box
from .plants import bush
from .props import CORD, PALE_WOOD, STONE, TINTED, gem

GOLD: Paint = (0.98, 0.70, 0.12, 0)
OAK: Paint = (0.56, 0.29, 0.15, 0)
BERRY_LEAF = np.array([0.16, 0.47, 0.24])
JEWELS: list[Paint] = [(1.0, 0.6, 0.9, 0), (0.5, 0.95, 1.0, 0), (0.55, 1.0, 0.65, 0)]
LID_HEIGHT = 1.25
HOARD_RADIUS, HOARD_HEIGHT = 2.4, 1.7


class Part(IntEnum):
    STILL = 0
    LID = 1
    FRUIT = 2  # weight: its radius
    CLOTH = 3  # weight: how far from the pole
    GILT = 4  # weight: the amount from which it shows


def chest() -> Mesh:
    def vault(x: float, half: float, radius: float, paint: Paint) -> Mesh:
        barrel = tube([(x - half, 0, 0, radius), (x + half, 0, 0, radius)], paint, 12, cap=0)
        barrel.points[:, 2] = np.maximum(barrel.points[:, 2], 0) * 0.85 + LID_HEIGHT
        return barrel.faceted()

    bands = (-1.38, 0, 1.38)
    body = [box((0, 0, 0.6), (1.57, 0.9, 0.55), OAK), box((0, 0, 1.16), (1.5, 0.98, 0.08), GOLD)]
    body += [box((x, 0, 0.6), (0.15, 0.99, 0.64), GOLD) for x in bands]
    body += [box((0, y, 1.0), (0.3, 0.08, 0.3), CORD) for y in (-1.02, 1.02)]
    handle = tube(
        [(1.45, -0.4, 0.85, 0.08), (1.9, -0.3, 0.75, 0.08), (1.9, 0.3, 0.75, 0.08), (1.45, 0.4, 0.85, 0.08)],
        GOLD,
        4,
    )
    lid = join([vault(0, 1.57, 0.94, OAK), *(vault(x, 0.15, 1.04, GOLD) for x in bands)]).rigged(Part.LID)
    coins = ball((0, 0, 1.2), (1.25, 0.75, 0.45), GOLD, 8).faceted().rigged(Part.GILT, 0)
    return join([*body, handle, handle.mirrored(), lid, coins])


def berry_bush(sides: int, leaves: int, berries: int, berry_sides: int) -> Mesh:
    """The berries take the instance's colour."""
    plant = bush(sides, leaves).moved(scale=0.8)
    greens = plant.paint[:, :3] + plant.paint[:, 3:] * BERRY_LEAF
    plant = replace(plant, paint=np.column_stack([greens, greens[:, 0] * 0]))
    turn, up = np.arange(berries) * 2.4, np.linspace(0.05, 0.97, berries)
    ways = np.column_stack([np.cos(turn) * np.sqrt(1 - up**2), np.sin(turn) * np.sqrt(1 - up**2), up])
    radius = 0.95 / berries**0.42
    fruit = [
        ball(way * (1.45, 1.25, 1.25) + (0, 0, 0.6), radius, TINTED, berry_sides).rigged(Part.FRUIT, radius)
        for way in ways
    ]
    return join([plant, *fruit])


def coin() -> Mesh:
    return lathe([(0, -0.05), (0.3, -0.05), (0.3, 0.05), (0, 0.05)], 7, GOLD).faceted()


def _heap(radius: float, height: float, sides: int, coins: int) -> Mesh:
    random = np.random.default_rng(coins)
    out = np.linspace(1, 0, 6)[:-1]
    profile = [
        (0, -0.6),
        (radius * 1.1, -0.6),
        *zip(radius * out, height * ramp(1.1, -0.1, out), strict=True),
    ]
    mound = lathe([*profile, (0, height)], sides, GOLD)
    mound = replace(
        mound, points=mound.points + random.normal(0, 0.035 * radius, mound.points.shape)
    ).faceted()
    parts = [mound]
    for out_by, turn in random.uniform((0.1, 0), (1.15, 2 * np.pi), (coins, 2)):
        at = (
            radius * out_by * np.cos(turn),
            radius * out_by * np.sin(turn),
            height * ramp(1.1, -0.1, out_by) + 0.1,
        )
        parts.append(coin().moved(at, turn=random.uniform(-40, 40, 3)))
    return join(parts).rigged(Part.GILT, 0)


def spill() -> Mesh:
    return _heap(0.95, 0.75, 7, 7)


def hoard() -> Mesh:
    """More and more treasure shows on the gold as the instance's amount goes from 0 to 1."""
    goblet = lathe([(0, 0), (0.3, 0), (0.07, 0.15), (0.07, 0.45), (0.33, 0.65), (0.36, 1), (0, 0.8)], 7, CORD)
    parts = [_heap(HOARD_RADIUS, HOARD_HEIGHT, 12, 36)]
    for index, out in enumerate(np.resize([0.3, 0.75, 0.5, 0.9, 0.62], 12)):
        jewel = gem().moved(scale=0.36)
        treasure = goblet if index % 4 == 2 else jewel.painted(JEWELS[index % 3], np.ones(len(jewel.points)))
        at = (*(HOARD_RADIUS * out * np.array([np.cos(index * 2.4), np.sin(index * 2.4)])), 0.0)
        lift = (0, 0, float(HOARD_HEIGHT * ramp(1.1, -0.1, out)) + 0.15)
        parts.append(
            treasure.moved(np.add(at, lift), turn=(20, 0, index * 70)).rigged(Part.GILT, 0.2 + index / 16)
        )
    return join(parts)


def flag() -> Mesh:
    cairn = lathe(
        [(0, -0.8), (1.1, -0.8), (0.95, 0.35), (0.55, 0.4), (0.45, 0.9), (0, 0.9)], 7, STONE
    ).faceted()
    pole = lathe([(0, 0), (0.18, 0), (0.13, 10), (0, 10)], 6, PALE_WOOD)
    along, up = (each.ravel() for each in np.meshgrid(np.linspace(0, 1, 9), (-1, 0, 1), indexing="ij"))
    points = np.column_stack([along * (5 - 1.1 * (up == 0)), along * 0, 8.3 + 1.5 * up])
    first = (np.arange(8)[:, None] * 3 + (0, 1)).ravel()[:, None]
    faces = np.vstack([first + np.array([0, 3, 4]), first + np.array([0, 4, 1])])
    cloth = make_mesh(points, faces, DYED).rigged(Part.CLOTH, along)
    # Both sides face the sky, so that the cloth is bright from any direction.
    cloth = replace(cloth, normals=unit(points * (0, 0, 1)), triangles=np.vstack([faces, faces[:, ::-1]]))
    return join([cairn, pole, ball((0, 0, 10.2), 0.36, GOLD, 7), cloth])


def shower() -> Mesh:
    """Coins in the instance's colour, for assets/shaders/shower.glsl. A weight is a coin's turn to fly."""
    piece = ball((0, 0, 0), (0.36, 0.36, 0.15), TINTED, 6)
    return join([piece.rigged(0, place / 8) for place in range(8)])


def models() -> dict[str, Mesh]:
    bushes = {"berries_0": berry_bush(7, 90, 22, 6), "berries_1": berry_bush(5, 0, 7, 4)}
    return bushes | {maker.__name__: maker() for maker in (chest, spill, hoard, flag, shower)}

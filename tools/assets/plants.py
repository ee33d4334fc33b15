"""Trees, bushes and grass. A vertex's weight is how far the wind moves it."""

from dataclasses import replace

import numpy as np

from ogrefield.view.scene.grass import PATCH

from .mesh import Floats, Mesh, Paint, ball, join, lathe, make_mesh, ramp, tube, unit

BARK: Paint = (0.42, 0.28, 0.19, 0)
LEAF: Paint = (0, 0, 0, 0.9)
SUNLIT_LEAF: Paint = (0.15, 0.13, 0.0, 1.05)

# The x, y, z and radius of each clump of leaves.
OAK_CLUMPS = [(0, 0, 8.3, 3.1), (2.5, 0.6, 6.4, 2.4), (-2.0, 1.8, 6.6, 2.3), (-0.8, -2.4, 6.2, 2.4)]
BUSH_CLUMPS = [(0, 0, 0.8, 1.5), (1.4, 0.4, 0.5, 1.1), (-1.1, -0.7, 0.4, 1.0)]

TUFTS = 26
BLADES = 5  # in each tuft
FLOWERS = 7


def _swaying(mesh: Mesh) -> Mesh:
    return mesh.rigged(0, ramp(2, 12, mesh.points[:, 2]) * 2)


def _leaves(clumps: Floats, count: int, size: float) -> Mesh:
    """Loose leaves that roughen the outline. They take their clump's normal, so it still shades as one."""
    random = np.random.default_rng(count)
    owner = clumps[random.integers(len(clumps), size=count)]
    outward = unit(random.normal(size=(count, 3)) + np.array([0, 0, 0.3]))
    roots = owner[:, :3] + outward * owner[:, 3:] * 0.98
    in_the_open = (np.linalg.norm(roots[:, None] - clumps[:, :3], axis=-1) > clumps[:, 3] * 0.9).all(axis=1)
    roots, outward = roots[in_the_open], outward[in_the_open]
    across = unit(np.cross(outward, random.normal((0, 0, 1), 0.6, outward.shape)))
    along = unit(np.cross(outward, across) + outward * 0.55)
    corners = roots[:, None] + size * np.stack(
        [-along * 0.5, along * 0.3 + across * 0.5, along, along * 0.3 - across * 0.5], 1
    )
    faces = np.array([(0, 1, 2), (0, 2, 3), (2, 1, 0), (3, 2, 0)])
    triangles = (np.arange(len(roots))[:, None, None] * 4 + faces).reshape(-1, 3)
    leaves = make_mesh(corners.reshape(-1, 3), triangles, LEAF)
    paint = leaves.paint * np.repeat(random.uniform(0.92, 1.2, len(roots)), 4)[:, None]
    return replace(leaves, normals=np.repeat(outward, 4, axis=0), paint=paint)


def _crown(clumps: Floats, sides: int, leaves: int, leaf_size: float) -> Mesh:
    parts = [ball(clump[:3], clump[3], LEAF, sides) for clump in clumps]
    crown = join([*parts, _leaves(clumps, leaves, leaf_size)] if leaves else parts)
    depths = np.linalg.norm(crown.points[crown.triangles][:, :, None] - clumps[:, :3], axis=-1) / clumps[:, 3]
    buried = (depths < 0.9).any(axis=2).all(axis=1)
    whole = unit(crown.points - clumps[:, :3].mean(axis=0))
    crown = replace(crown, normals=unit(crown.normals + whole * 0.8), triangles=crown.triangles[~buried])
    upward = crown.normals[:, 2]
    return crown.painted(SUNLIT_LEAF, ramp(0, 1, upward) * 0.7).shaded(0.55 + 0.45 * ramp(-0.8, 0.5, upward))


def oak(sides: int, leaves: int, leaf_size: float = 0.8) -> Mesh:
    path = [(0, 0, -1.5, 1.1), (0, 0, 0.7, 0.62), (0.2, 0, 2.8, 0.48), (0, 0, 5.5, 0.6)]
    trunk = tube(path if leaves else path[::3], BARK, sides // 2 + 1)
    trunk = trunk.shaded(ramp(9, 0, trunk.points[:, 2]))
    return _swaying(join([trunk, _crown(np.array(OAK_CLUMPS), sides, leaves, leaf_size)]))


def bush(sides: int, leaves: int) -> Mesh:
    return _crown(np.array(BUSH_CLUMPS), sides, leaves, 0.5)


def pine(sides: int, tiers: int) -> Mesh:
    parts = [lathe([(0, -1.5), (0.65, -1.5), (0, 8)], sides // 3 + 1, BARK)]
    for tier, up in enumerate(np.arange(tiers) / tiers):
        radius, hem, tall = 3.5 * (1 - up * 0.88), 1.9 + 10.5 * up, 2.2 + 9 / tiers
        waist = [(radius * 0.5, hem + tall * 0.38)] if tiers > 4 else []
        cone = lathe([(0, hem + 1), (radius, hem), *waist, (0, hem + tall)], sides, LEAF, scallop=0.2)
        reach = np.hypot(*cone.points[:, :2].T) / radius
        outward = unit(unit(cone.points * (1, 1, 0)) + np.array([0, 0, 0.75]))
        cone = replace(cone, normals=outward).painted(SUNLIT_LEAF, ramp(0.5, 1, reach) * 0.6)
        parts.append(cone.shaded(np.clip(0.4 + 0.6 * reach + up**3, 0, 1)).moved(turn=(0, 0, tier * 47)))
    return _swaying(join(parts))


def toadstools() -> Mesh:
    stalk = lathe([(0, -0.4), (0.3, -0.4), (0.2, 1.0), (0, 1.0)], 6, (0.98, 0.93, 0.8, 0))
    cap = lathe([(0, 0.95), (0.9, 0.85), (0.8, 1.2), (0.45, 1.48), (0, 1.55)], 9, (0.9, 0.24, 0.18, 0))
    spots = [
        ball((0, 0, 0.71), (0.15, 0.15, 0.05), (1, 1, 0.95, 0), 5).moved((0, 0, 0.85), turn=(tilt, 0, turn))
        for tilt, turn in ((0, 0), (38, 20), (42, 150), (40, 265))
    ]
    one = join([stalk, cap, *spots])
    return join([one, one.moved((1.1, 0.5, 0), turn=(8, 14, 60), scale=0.6)])


def grass() -> Mesh:
    """One patch. Each vertex's normal column holds the root of its plant and a random number for it."""
    random = np.random.default_rng(4)
    plants = []
    for index in range(TUFTS + FLOWERS):
        plant = _tuft(random) if index < TUFTS else _flower(random)
        root = (*random.uniform(-PATCH / 2, PATCH / 2, 2), random.random())
        plants.append(replace(plant, normals=np.tile(root, (len(plant.points), 1))))
    return join(plants)


def _tuft(random: np.random.Generator) -> Mesh:
    blades = []
    for turn in np.arange(BLADES) * 360 / BLADES + random.uniform(0, 60, BLADES):
        out, tall = random.uniform(0.05, 0.3), random.uniform(0.32, 0.62)
        points = [(-0.09, out, -0.05), (0.09, out, -0.05), (random.normal(0, 0.08), out * 1.9, tall)]
        blades.append(make_mesh(points, [(0, 1, 2)], LEAF).rigged(0, [0, 0, 1]).moved(turn=(0, 0, turn)))
    return join(blades)


def _flower(random: np.random.Generator) -> Mesh:
    tall = random.uniform(0.45, 0.7)
    stem = make_mesh([(-0.03, 0, 0), (0.03, 0, 0), (0, 0, tall)], [(0, 1, 2)], LEAF).rigged(1, [0, 0, 1])
    petal = make_mesh([(0, -0.02, 0), (0.075, 0.16, 0.04), (-0.075, 0.16, 0.04)], [(0, 1, 2)], (1, 1, 1, 0))
    heart = make_mesh(
        [(0, 0.07, 0.03), (-0.06, -0.04, 0.03), (0.06, -0.04, 0.03)], [(0, 1, 2)], (1, 0.7, 0.1, 0)
    )
    bloom = join([heart, *(petal.moved(turn=(0, 0, turn)) for turn in range(0, 360, 72))])
    return join([stem, bloom.moved((0, 0, tall), turn=(40, 0, random.uniform(0, 360))).rigged(1)])


def models() -> dict[str, Mesh]:
    return {
        "oak_0": oak(9, 620),
        "oak_1": oak(7, 140, leaf_size=1.05),
        "oak_2": oak(6, 0),
        "pine_0": pine(16, 6),
        "pine_1": pine(12, 4),
        "pine_2": pine(8, 3),
        "bush_0": bush(7, 150),
        "bush_1": bush(6, 30),
        "bush_2": bush(5, 0),
        "toadstools": toadstools(),
        "grass": grass(),
    }

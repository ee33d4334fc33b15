"""Makes a heap of simple shapes look like one sculpture."""

from dataclasses import replace

import numpy as np
from scipy.interpolate import PchipInterpolator
from scipy.spatial import KDTree

from .mesh import Floats, Mesh, unit


def curve(path: list[tuple[float, float, float, float]], steps: int) -> Floats:
    """A smooth line through the rows of a tube's path."""
    return PchipInterpolator(np.arange(len(path)), path)(np.linspace(0, len(path) - 1, steps))


def _surface(mesh: Mesh, count: int) -> tuple[Floats, Floats, float]:
    """Points spread evenly over a mesh, their normals, and the area that each stands for."""
    random = np.random.default_rng(0)
    corners = mesh.points[mesh.triangles]
    areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1) / 2
    chosen = mesh.triangles[random.choice(len(areas), count, p=areas / areas.sum())]
    weights = random.dirichlet((1, 1, 1), count)[:, :, None]
    points, normals = (mesh.points[chosen] * weights).sum(1), (mesh.normals[chosen] * weights).sum(1)
    return points, unit(normals), areas.sum() / count


def occluded(mesh: Mesh, reach: float) -> Mesh:
    """Darkens each vertex by the nearby surface that faces it: creases, armpits and eye sockets."""
    points, normals, area = _surface(mesh, 40_000)
    hidden = np.zeros(len(mesh.points))
    for vertex, near in enumerate(KDTree(points).query_ball_point(mesh.points, reach)):
        offsets = points[near] - mesh.points[vertex]
        towards = unit(offsets)
        facing = np.clip(towards @ mesh.normals[vertex], 0, 1) * np.clip(
            -(towards * normals[near]).sum(1), 0, 1
        )
        hidden[vertex] = (facing * area / (np.pi * (offsets**2).sum(1) + 4 * area)).sum()
    return mesh.shaded(np.clip(1 - 1.25 * hidden, 0.25, 1))


def melted(mesh: Mesh, reach: float) -> Mesh:
    """Averages normals over `reach` metres, so that light flows across the joins between shapes."""
    points, normals, _ = _surface(mesh, 30_000)
    blended = mesh.normals.copy()
    for vertex, near in enumerate(KDTree(points).query_ball_point(mesh.points, reach)):
        agreeing = normals[near][normals[near] @ mesh.normals[vertex] > -0.2]
        blended[vertex] = agreeing.sum(0) + 0.15 * (len(agreeing) + 1) * mesh.normals[vertex]
    return replace(mesh, normals=unit(blended))

"""Triangles with the columns that the game's shaders read. Metres; z is up and models face +y."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.transform import Rotation

Floats = NDArray[np.float64]
# Red, green, blue, and how much of the instance's own colour is added to them.
Paint = tuple[float, float, float, float]


@dataclass(frozen=True)
class Mesh:
    points: Floats
    normals: Floats
    paint: Floats
    rig: Floats  # the part that a vertex belongs to, how far it follows that part, and how open to the sky
    triangles: NDArray[np.int64]

    def moved(self, by: ArrayLike = 0.0, turn: ArrayLike = (0, 0, 0), scale: float = 1.0) -> "Mesh":
        """Scaled, turned by degrees about x, y and z, then shifted."""
        rotation = Rotation.from_euler("xyz", turn, degrees=True)
        points = rotation.apply(self.points * scale) + np.asarray(by)
        return replace(self, points=points, normals=rotation.apply(self.normals))

    def mirrored(self) -> "Mesh":
        flip = np.array([-1, 1, 1])
        return Mesh(self.points * flip, self.normals * flip, self.paint, self.rig, self.triangles[:, ::-1])

    def rigged(self, part: int, weight: ArrayLike = 1.0) -> "Mesh":
        rig = self.rig.copy()
        rig[:, 0], rig[:, 1] = part, weight
        return replace(self, rig=rig)

    def painted(self, paint: ArrayLike, amount: Floats) -> "Mesh":
        return replace(self, paint=self.paint + (np.asarray(paint) - self.paint) * amount[:, None])

    def shaded(self, openness: Floats) -> "Mesh":
        return replace(self, rig=np.column_stack([self.rig[:, :2], self.rig[:, 2] * openness]))

    def faceted(self) -> "Mesh":
        corners = self.triangles.ravel()
        triangles = np.arange(len(corners)).reshape(-1, 3)
        flat = make_mesh(self.points[corners], triangles, self.paint[corners])
        return replace(flat, rig=self.rig[corners])

    def save(self, path: Path) -> None:
        used, triangles = np.unique(self.triangles, return_inverse=True)
        vertices = np.hstack([self.points, self.normals, self.paint, self.rig])[used].astype(np.float16)
        np.savez_compressed(path, vertices=vertices, triangles=triangles.reshape(-1, 3).astype(np.uint16))


def unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def ramp(low: float, high: float, values: Floats) -> Floats:
    """Eases from 0 at `low` to 1 at `high`."""
    along = np.clip((values - low) / (high - low), 0, 1)
    return along * along * (3 - 2 * along)


def make_mesh(points: ArrayLike, triangles: ArrayLike, paint: ArrayLike) -> Mesh:
    """Smooth-shaded. Triangles wind anticlockwise, seen from outside."""
    at, corners = np.asarray(points, np.float64), np.asarray(triangles, np.int64)
    faces = np.cross(at[corners[:, 1]] - at[corners[:, 0]], at[corners[:, 2]] - at[corners[:, 0]])
    normals = np.zeros_like(at)
    np.add.at(normals, corners, faces[:, None])
    paints = np.broadcast_to(np.asarray(paint, np.float64), (len(at), 4))
    return Mesh(at, unit(normals), paints, np.tile([0.0, 0.0, 1.0], (len(at), 1)), corners)


def join(meshes: Sequence[Mesh]) -> Mesh:
    starts = np.cumsum([0] + [len(mesh.points) for mesh in meshes[:-1]])
    return Mesh(
        np.vstack([mesh.points for mesh in meshes]),
        np.vstack([mesh.normals for mesh in meshes]),
        np.vstack([mesh.paint for mesh in meshes]),
        np.vstack([mesh.rig for mesh in meshes]),
        np.vstack([mesh.triangles + start for mesh, start in zip(meshes, starts, strict=True)]),
    )


def loft(rings: Floats, first: ArrayLike, last: ArrayLike, paint: Paint) -> Mesh:
    """Skins rings of points, [ring, side, xyz], and closes the ends at the points `first` and `last`."""
    count, sides = rings.shape[:2]
    here = np.arange(count * sides).reshape(count, sides)
    beside = np.roll(here, -1, axis=1)
    pole = np.full(sides, count * sides)
    triangles = [
        np.stack([here[:-1], beside[:-1], beside[1:]], -1),
        np.stack([here[:-1], beside[1:], here[1:]], -1),
        np.stack([pole, beside[0], here[0]], -1),
        np.stack([pole + 1, here[-1], beside[-1]], -1),
    ]
    points = np.vstack([rings.reshape(-1, 3), np.asarray(first), np.asarray(last)])
    return make_mesh(points, np.vstack([each.reshape(-1, 3) for each in triangles]), paint)


def lathe(profile: Sequence[tuple[float, float]], sides: int, paint: Paint, scallop: float = 0.0) -> Mesh:
    """Spins (radius, height) pairs, bottom first, about z. `scallop` pulls every other side in and up."""
    radius, height = np.array(profile[1:-1]).T[:, :, None]
    angle = np.arange(sides) * 2 * np.pi / sides
    notch = scallop * (np.arange(sides) % 2) * radius * (radius / radius.max()) ** 2
    rings = np.stack([(radius - notch) * np.cos(angle), (radius - notch) * np.sin(angle), height + notch], -1)
    return loft(rings, (0, 0, profile[0][1]), (0, 0, profile[-1][1]), paint)


def ball(centre: ArrayLike, radii: ArrayLike, paint: Paint, sides: int, boxy: float = 0.0) -> Mesh:
    """An ellipsoid; `boxy`, up to about 0.7, squares it off."""
    latitudes = np.linspace(0, np.pi, max(3, round(sides * 0.6)) + 1)
    sphere = lathe([(np.sin(each), -np.cos(each)) for each in latitudes], sides, paint)
    points = np.sign(sphere.points) * np.abs(sphere.points.round(9)) ** (1 - boxy)
    return make_mesh(points * np.asarray(radii) + np.asarray(centre), sphere.triangles, paint)


def tube(path: ArrayLike, paint: Paint, sides: int, cap: float = 0.4) -> Mesh:
    """Follows rows of x, y, z and radius. The ends bulge by `cap` times their radius."""
    rows = np.asarray(path, np.float64)
    spine, radius = rows[:, :3], rows[:, 3]
    ahead = unit(np.gradient(spine, axis=0))
    steady = np.eye(3)[np.abs(ahead).max(axis=0).argmin()]
    across = unit(np.cross(steady, ahead))
    angle = ((np.arange(sides) + 0.5) * 2 * np.pi / sides)[None, :, None]
    circles = across[:, None] * np.cos(angle) + np.cross(ahead, across)[:, None] * np.sin(angle)
    ends = spine[0] - ahead[0] * radius[0] * cap, spine[-1] + ahead[-1] * radius[-1] * cap
    return loft(spine[:, None] + circles * radius[:, None, None], *ends, paint)

"""The faceted mountains that close the horizon."""

import numpy as np
from panda3d.core import Geom

from ogrefield.view.scene.land import MOUNTAIN_HEIGHT, Land, ramp
from ogrefield.view.scene.resources import grid_triangles, make_geom

TREE_LINE = (0.40, 0.52)  # shares of the mountains' height
SNOW_LINE = (0.70, 0.75)


def carve_mountains(land: Land) -> Geom:
    random = np.random.default_rng([land.seed, 3])
    axis = land.mountain_axis
    points = np.dstack([*np.meshgrid(axis, axis), land.mountains]).reshape(-1, 3)
    points[:, :2] += random.uniform(-0.3, 0.3, (len(points), 2)) * (axis[1] - axis[0])
    corners = points[grid_triangles(len(axis), len(axis)).reshape(-1, 3)]
    corners = corners[corners[..., 2].max(axis=1) > 0]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    height = corners[..., 2:].mean(axis=1) / (MOUNTAIN_HEIGHT * land.grandeur)
    height += random.normal(0, 0.02, height.shape)
    forest, rock, snow = np.array(land.palette.mountains)
    colours = forest + (rock - forest) * ramp(*TREE_LINE, height)
    colours *= random.uniform(0.92, 1.08, height.shape)
    colours += (snow - colours) * ramp(*SNOW_LINE, height)
    vertices = np.hstack([corners.reshape(-1, 3), np.repeat(np.hstack([normals, colours]), 3, axis=0)])
    return make_geom(vertices, np.arange(len(vertices)))

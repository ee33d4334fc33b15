"""The ground: rings of ever larger cells that follow the camera, so its cost hardly depends on the field."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray
from panda3d.core import Geom, SamplerState, Texture

from ogrefield.view.scene.land import Land, ramp, smooth_noise
from ogrefield.view.scene.resources import (
    Floats,
    filtered,
    grid_triangles,
    make_geom,
    memory_of,
    picture,
)
from ogrefield.view.scene.stage import Layer, Stage
from ogrefield.view.scene.sun import TO_SUN
from ogrefield.view.scene.viewpoint import Viewpoint
from ogrefield.world.terrain import SPACING

RELIEF = 2.3  # hills are lit as if they were this many times as steep, or they would look flat
DIMMEST = 0.17  # of full sun; with none, ogres on the far side of a hill would cast no shadow, and float
SHADOW_STEPS = 12  # samples towards the sun, in search of a hill that hides it
UNMIPPED_FIELD = 400.0  # metres; up to this size a sample is larger than a pixel, so mipmaps only cost time
CLOSE, HIGH = 15.0, 90.0  # metres of altitude over which the finest ring moves from the camera to its focus


class Ground:
    def __init__(self, stage: Stage, land: Land, heights: Texture, meadow: Texture) -> None:
        quality = stage.quality
        stage.share("heights", heights)
        filtered(meadow, quality.fine_textures)
        if land.size <= UNMIPPED_FIELD:
            meadow.set_minfilter(SamplerState.FT_linear)
            meadow.set_anisotropic_degree(1)
        stage.share("meadow", meadow)
        stage.share("grain", picture("grain", quality.fine_textures))
        stage.uniform("field")[0] = (land.size, land.margin, len(land.heights) * land.spacing, land.spacing)
        stage.uniform("extent")[0] = (*land.extent, stage.growth, 0)
        self._extent = land.extent
        self._centre = stage.uniform("ground_centre")
        finest = quality.ground_cells * SPACING / 2
        rings = 1 + math.ceil(math.log2((land.size + land.margin * 0.6) / finest))
        stage.add(_rings(quality.ground_cells, rings), "ground", Layer.GROUND)

    def update(self, view: Viewpoint) -> None:
        towards_focus = min(max((view.altitude - CLOSE) / (HIGH - CLOSE), 0.3), 1.0)
        centre = view.eye + (view.focus - view.eye) * towards_focus
        width, height = self._extent
        self._centre[0] = (min(max(centre.x, 0), width), min(max(centre.y, 0), height), 0, 0)


def paint_meadow(heights: Floats, seed: int) -> NDArray[np.uint8]:
    """A tile of how dry the grass is, how far from a trail, how sunlit, and how thick with flowers."""
    random = np.random.default_rng([seed, 2])
    patches, mottle, trails, wiggle, flowers = (
        smooth_noise(len(heights), metres / SPACING, random) for metres in (45, 11, 190, 30, 22)
    )
    dryness = 0.5 + 0.2 * heights / max(heights.std(), 1.0) + 0.06 * patches + 0.022 * mottle
    # Trails follow the line where a noise is zero. Storing the signed distance keeps their edges crisp.
    trails += 0.05 * wiggle
    metres_off = trails / np.maximum(np.hypot(*_slopes(trails, SPACING)), 0.008)
    sunlight = sunlight_on(heights, SPACING)
    # Dry grass in shade would look like mud.
    dryness += 0.45 * np.minimum(sunlight - 0.55, 0)
    return as_bytes([dryness, 0.5 + metres_off / 32, sunlight, ramp(0.4, 1.3, flowers)])


def as_bytes(channels: list[NDArray[np.floating]]) -> NDArray[np.uint8]:
    """Each runs from 0 to 1."""
    return np.dstack([(np.clip(channel, 0, 1) * 255).round().astype(np.uint8) for channel in channels])


def _slopes(tile: Floats, spacing: float) -> tuple[Floats, Floats]:
    east, north = ((np.roll(tile, -1, axis) - np.roll(tile, 1, axis)) / (2 * spacing) for axis in (1, 0))
    return east, north


def sunlight_on(heights: Floats, spacing: float) -> Floats:
    """From 0 to 1; level ground gets about 0.6."""
    east, north = _slopes(heights * RELIEF, spacing)
    facing = (TO_SUN.z - east * TO_SUN.x - north * TO_SUN.y) / np.sqrt(1 + east**2 + north**2)
    hidden = np.zeros_like(heights)
    for step in range(2, 2 * SHADOW_STEPS + 2, 2):
        ahead = np.roll(heights, (-round(step * TO_SUN.y), -round(step * TO_SUN.x)), (0, 1))
        hidden = np.maximum(hidden, (ahead - heights) * RELIEF - step * spacing * TO_SUN.z)
    return DIMMEST + (0.88 - DIMMEST) * ramp(0.12, 0.95, facing) * (1 - 0.5 * ramp(0, 4, hidden))


def height_texture(land: Land) -> Texture:
    """Red: what is walked on. Green: how far below that the ground lies."""
    texture = Texture("heights")
    texture.setup_2d_texture(len(land.heights), len(land.heights), Texture.T_float, Texture.F_rg32)
    texels = memory_of(texture, np.float32).reshape(*land.heights.shape, 2)
    texels[..., 0], texels[..., 1] = land.heights, land.heights - land.ground
    texture.set_minfilter(SamplerState.FT_linear)
    return texture


@cache
def _rings(cells: int, rings: int) -> Geom:
    """Each vertex is an offset from the centre, and the step that the centre is rounded to for it.

    A ring's inner edge takes the step of the ring inside, and its outer edge drops every other vertex, so
    neighbours always meet exactly.
    """
    index = np.stack(np.meshgrid(*[np.arange(cells + 1) - cells // 2] * 2), -1).reshape(-1, 2)
    out = np.abs(index).max(axis=1)
    index[out == cells // 2] &= ~1
    triangles = grid_triangles(cells + 1, cells + 1).reshape(-1, 3)
    hollow = triangles[out[triangles].max(axis=1) > cells // 4]
    vertices, faces = [], []
    for ring in range(rings):
        cell = SPACING * 2**ring
        step = np.where((out <= cells // 4) & (ring > 0), cell, 2 * cell)
        vertices.append(np.column_stack([index * cell, step]))
        faces.append((hollow if ring else triangles) + ring * len(index))
    return make_geom(np.vstack(vertices), np.vstack(faces))

"""The shape of the land: the field's own hills, wooded slopes round it, and mountains behind those."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ogrefield.view.scene.palettes import PALETTES, Palette
from ogrefield.view.scene.resources import Floats
from ogrefield.world.terrain import SPACING

# The slopes round the field. `rise` in assets/shaders/common.glsl is the same function.
RISE_START, RISE_END = 8.0, 120.0  # metres outside the field
RISE_HEIGHT, RISE_WAVES = 17.0, 13.0  # metres

MOUNTAIN_CELLS = 72  # across the whole landscape
MOUNTAIN_START, MOUNTAIN_CREST, MOUNTAIN_END = 150.0, 560.0, 800.0  # metres outside the field
MOUNTAIN_HEIGHT = 215.0  # metres
MOUNTAIN_ROOTS = -30.0  # metres: far enough down that their edge is always buried
LARGE_FIELD = 700.0  # metres; above this size the mountains grow with the field


def ramp(low: float, high: float, values: Floats) -> Floats:
    """Eases from 0 at `low` to 1 at `high`, like GLSL's smoothstep."""
    along = np.minimum(np.maximum((values - low) / (high - low), 0), 1)
    return along * along * (3 - 2 * along)


def smooth_noise(samples: int, wavelength: float, random: np.random.Generator) -> Floats:
    """A seamless square with a standard deviation of 1. `wavelength` is in samples."""
    waves = np.hypot(*np.meshgrid(np.fft.rfftfreq(samples), np.fft.fftfreq(samples))) * wavelength
    noise = np.fft.irfft2(
        np.fft.rfft2(random.standard_normal((samples, samples))) * waves * np.exp(-(waves**2))
    )
    return (noise / noise.std()).astype(np.float32)


def bilinear(grid: Floats, column: Floats, row: Floats) -> Floats:
    """Repeats beyond its edges."""
    left, low = np.floor(column), np.floor(row)
    across, up = column - left, row - low
    side = len(grid)
    x0, y0 = left.astype(np.intp) % side, low.astype(np.intp) % side
    x1, y1 = (x0 + 1) % side, (y0 + 1) % side
    near, far = grid[y0, x0], grid[y1, x0]
    near = near + (grid[y0, x1] - near) * across
    return near + (far + (grid[y1, x1] - far) * across - near) * up


class Land:
    """`heights` is what ogres walk on. On a map, `ground` lies lower under bridges, and `water` is 0 to 1."""

    def __init__(
        self,
        extent: tuple[float, float],
        heights: Floats,
        seed: int,
        palette: Palette = PALETTES["meadow"],
        spacing: float = SPACING,
        ground: Floats | None = None,
        water: Floats | None = None,
    ) -> None:
        self.extent, self.size = extent, (size := max(extent))
        self.heights = np.asarray(heights, np.float32)
        self.ground = self.heights if ground is None else ground
        self.palette, self.spacing, self._water = palette, spacing, water
        self.seed = seed
        self.grandeur = max(1.0, size / LARGE_FIELD)
        self.margin = MOUNTAIN_END * self.grandeur
        self.mountain_axis = np.linspace(
            -self.margin, size + self.margin, MOUNTAIN_CELLS + 1, dtype=np.float32
        )
        self.mountains = self._raise_mountains()

    def outside(self, x: Floats, y: Floats) -> Floats:
        """Metres from the field; 0 within it."""
        east, north = self.extent[0] / 2, self.extent[1] / 2
        return np.hypot(np.maximum(np.abs(x - east) - east, 0), np.maximum(np.abs(y - north) - north, 0))

    def is_dry(self, x: Floats, y: Floats) -> NDArray[np.bool_]:
        if self._water is None:
            return np.ones(len(x), bool)
        return bilinear(self._water, x / self.spacing, y / self.spacing) < 0.2

    def rise(self, x: Floats, y: Floats) -> Floats:
        waves = np.sin(x * 0.027 + 1.0) * np.sin(y * 0.023 + 2.0)
        return ramp(RISE_START, RISE_END, self.outside(x, y)) * (RISE_HEIGHT + RISE_WAVES * waves)

    def field_height(self, x: Floats, y: Floats) -> Floats:
        """Quicker than `height_at`, and the same within the field."""
        return bilinear(self.heights, x / self.spacing, y / self.spacing)

    def height_at(self, x: ArrayLike, y: ArrayLike) -> Floats:
        x, y = np.asarray(x, np.float32), np.asarray(y, np.float32)
        height, outside = self.field_height(x, y), self.outside(x, y)
        furthest = outside.max(initial=0)
        if furthest > RISE_START:
            height = height + self.rise(x, y)
        if furthest > MOUNTAIN_START:
            cell = self.mountain_axis[1] - self.mountain_axis[0]
            column, row = (np.clip((each + self.margin) / cell, 0, MOUNTAIN_CELLS) for each in (x, y))
            height = np.maximum(height, bilinear(self.mountains, column, row))
        return height

    def _raise_mountains(self) -> Floats:
        random = np.random.default_rng([self.seed, 1])
        samples = MOUNTAIN_CELLS + 1
        broad, ridged, rough = (smooth_noise(128, each, random)[:samples, :samples] for each in (22, 13, 4))
        crags = 0.5 + 0.13 * broad + 0.4 * np.exp(-1.1 * np.abs(ridged)) + 0.035 * rough
        outside = self.outside(*np.meshgrid(self.mountain_axis, self.mountain_axis)) / self.grandeur
        profile = ramp(MOUNTAIN_START, MOUNTAIN_CREST, outside) * ramp(MOUNTAIN_END, MOUNTAIN_CREST, outside)
        roots = MOUNTAIN_ROOTS + self.heights.min()
        return (roots + profile * (crags * MOUNTAIN_HEIGHT * self.grandeur - roots)).astype(np.float32)

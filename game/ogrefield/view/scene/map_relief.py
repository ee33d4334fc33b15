"""Shapes the land to a map, and works out what covers it.

Water must lie level, so the hills are pressed down into a valley round it. The arrays are squares that
repeat, as an open field's hills do: the land south and west of the field is at their far ends.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Tile, TileMap
from ogrefield.view.scene.land import Land, bilinear, ramp, smooth_noise
from ogrefield.view.scene.resources import Floats

MOST_SAMPLES = 1280  # along a side
SURROUND = 170.0  # metres round the field; the mountains hide what is further off
RIVERS_END = (85.0, 125.0)  # metres outside the field
BEND = 9.0  # metres to each side
WATER_LEVEL = -1.2  # metres; the banks are at 0
ARCH = 0.9  # metres
SOFTEST_EDGE = 2.2  # metres, or else water would cut deeply across the corners of walkable tiles
LARGEST_TERRACE = 2500.0  # square metres
VALLEY_WIDTH = 6.0  # times the hills' height


class MapRelief:
    def __init__(self, hills: Land, tile_map: TileMap, floors: NDArray[np.bool_]) -> None:
        """`floors` are the tiles of camps and holds."""
        self.tile_map, self._hills = tile_map, hills
        surround = SURROUND * hills.grandeur
        self.spacing = max(0.75, (hills.size + 2 * surround) / MOST_SAMPLES)
        samples = math.ceil((hills.size + 2 * surround) / self.spacing)
        before = round(surround / self.spacing)
        self.axis = (np.roll(np.arange(samples) - before, -before) * self.spacing).astype(np.float32)
        self.x, self.y = self.axis[None, :], self.axis[:, None]
        self.outside = hills.outside(self.x, self.y)
        self.edge = min(0.27 * tile_map.tile, SOFTEST_EDGE)

        self._wet = np.isin(tile_map.tiles, (Tile.WATER, Tile.BRIDGE))
        water = self._winding(self.cover(self._wet)) * ramp(RIVERS_END[1], RIVERS_END[0], self.outside)
        self.water = water + 0.24 * water * (1 - water) * self.noise(13, salt=6)
        self.ground = self._ground(floors)
        self.heights = np.maximum(self.ground, self._decks())  # what is walked on

    def cover(self, tiles: NDArray[np.generic], edge: float | None = None) -> Floats:
        """A value for each tile, blurred over `edge` metres. Tiles on the border run on outwards."""
        edge = max(edge or self.edge, 0.5 * self.spacing)
        north, east = (self._weights(count, edge) for count in tiles.shape)
        return north @ tiles.astype(np.float32) @ east.T

    def cover_within(self, tiles: NDArray[np.generic], edge: float | None = None) -> Floats:
        return self.cover(tiles, edge) * ramp(3.0, 0.0, self.outside)

    def noise(self, metres: float, salt: int) -> Floats:
        """With a standard deviation of 1."""
        random = np.random.default_rng([self._hills.seed, salt])
        tile = smooth_noise(256, max(metres / self.spacing, 4), random)
        places = np.arange(len(self.axis)) % len(tile)
        return tile[np.ix_(places, places)]

    def _weights(self, count: int, edge: float) -> Floats:
        """[sample, tile], along one axis."""
        borders = np.arange(count + 1) * self.tile_map.tile
        borders[[0, -1]] = -np.inf, np.inf
        below = ramp(-2.2 * edge, 2.2 * edge, borders - self.axis[:, None])
        return np.diff(below).astype(np.float32)

    def _winding(self, grid: Floats) -> Floats:
        """Bends what has run on outwards, so that a river doesn't leave the field in a straight line."""
        rows, columns = np.nonzero((self.outside > 0) & (self.outside < SURROUND))
        out = self.outside[rows, columns]
        bend = ramp(0.0, 45.0, out) * BEND * np.sin(out / 17) / self.spacing
        beside = np.abs(self.axis[rows] - self.tile_map.height / 2) < self.tile_map.height / 2
        bent = grid.copy()
        bent[rows, columns] = bilinear(grid, columns + bend * ~beside, rows + bend * beside)
        return bent

    def _ground(self, floors: NDArray[np.bool_]) -> Floats:
        from scipy.ndimage import distance_transform_edt

        hills, tile = self._hills, self.tile_map.tile
        crest = float(np.abs(hills.heights).max())
        fading = ramp(SURROUND * hills.grandeur, RIVERS_END[1], self.outside)  # so that the square repeats
        heights = crest + hills.field_height(self.x, self.y) * fading
        if not self._wet.any():
            return self._terraced(heights, floors)
        metres = distance_transform_edt(~self._wet) * tile
        low = self.cover(ramp(tile + max(VALLEY_WIDTH * crest, 12), tile, metres), 0.7 * tile)
        low = self._winding(low) * ramp(SURROUND, RIVERS_END[0] + 15, self.outside)
        low = np.maximum(low, ramp(0.0, 0.3, self.water))
        # Rivers also cut through the slopes that the shaders raise round the field.
        heights = self._terraced(heights * (1 - low), floors) * ramp(0.3, 0.0, self.water)
        heights = heights - hills.rise(self.x, self.y) * low
        return (heights + WATER_LEVEL * ramp(0.3, 0.72, self.water)).astype(np.float32)

    def _terraced(self, heights: Floats, floors: NDArray[np.bool_]) -> Floats:
        """Each small camp and hold is nearly level."""
        from scipy.ndimage import binary_dilation, label, mean

        tile = self.tile_map.tile
        pieces, count = label(binary_dilation(floors, np.ones((3, 3))))
        small = (pieces > 0) & (np.bincount(pieces.ravel())[pieces] * tile**2 < LARGEST_TERRACE)
        if not small.any():
            return heights
        y, x = (np.indices(floors.shape) + 0.5) * tile / self.spacing
        levels = np.append(0, mean(bilinear(heights, x, y), pieces, np.arange(count) + 1))[pieces] * small
        near = ramp(12.0, 0.0, self.outside) * 0.8
        return heights + near * (self.cover(levels, 5.0) - heights * self.cover(small, 5.0))

    def _decks(self) -> Floats:
        bridges = self.tile_map.tiles == Tile.BRIDGE
        if not bridges.any():
            return self.ground
        deck = 0.15 + ARCH * ramp(0.45, 1.0, self.cover(self._wet, 3.0))
        share = ramp(0.0, 0.2, self.cover(bridges, 1.0)) * (self.outside < 2 * self.spacing)
        return self.ground + (deck - self.ground) * share


def flow_of(tile_map: TileMap) -> tuple[float, float]:
    """Water runs along whichever axis has more of its banks: southwards or eastwards."""
    wet = np.isin(tile_map.tiles, (Tile.WATER, Tile.BRIDGE))
    return (0.0, -1.0) if np.diff(wet, axis=1).sum() >= np.diff(wet, axis=0).sum() else (1.0, 0.0)

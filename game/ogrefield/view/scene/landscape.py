"""All that a scene is built from. It takes several frames to make, and any thread can."""

import numpy as np

from ogrefield.level import TileMap
from ogrefield.view.quality import Quality
from ogrefield.view.scene.ground import height_texture, paint_meadow
from ogrefield.view.scene.land import Land
from ogrefield.view.scene.map_paint import MapPaint
from ogrefield.view.scene.map_planting import plant_map
from ogrefield.view.scene.map_relief import MapRelief
from ogrefield.view.scene.map_scenery import Blocks
from ogrefield.view.scene.map_sites import Sites
from ogrefield.view.scene.mountains import carve_mountains
from ogrefield.view.scene.obstacles import Obstacles
from ogrefield.view.scene.plan import OPEN_MEADOW, Plan
from ogrefield.view.scene.resources import Floats, make_texture
from ogrefield.view.scene.rim import Woods, first_plot


class MapParts:
    """What a map adds to a landscape."""

    def __init__(self, tile_map: TileMap, heights: Floats, seed: int, plan: Plan) -> None:
        self.tile_map, extent = tile_map, (tile_map.width, tile_map.height)
        floors = tile_map.within(*plan.holds, *(camp.zone for camp in plan.camps))
        relief = MapRelief(Land(extent, heights, seed), tile_map, floors)
        self.land = Land(
            extent, relief.heights, seed, plan.palette, relief.spacing, relief.ground, relief.water
        )
        self.sites = Sites(plan, tile_map)
        self.paint = MapPaint(relief, plan, self.sites)
        planted = plant_map(self.land, plan, tile_map, self.sites)
        self.blocks, self.obstacles = Blocks(self.land, planted), Obstacles(planted, self.land.size)


class Landscape:
    def __init__(
        self, size: float, heights: Floats, seed: int, quality: Quality, plan: Plan = OPEN_MEADOW
    ) -> None:
        self.quality, self.plan, self._hills = quality, plan, heights
        self.map = MapParts(plan.tile_map, heights, seed, plan) if plan.tile_map else None
        self.land = land = self.map.land if self.map else Land((size, size), heights, seed, plan.palette)
        paint = self.map.paint.meadow if self.map else paint_meadow(land.heights, seed)
        self.heights, self.meadow = height_texture(land), make_texture(paint, fine=False)
        self.mountains = carve_mountains(land)
        self.woods = Woods(land, first_plot(land), quality.tree_spacing)

    def is_of(self, size: float, heights: Floats, seed: int, quality: Quality, plan: Plan) -> bool:
        land = self.land
        alike = (size, seed, quality, plan) == (land.size, land.seed, self.quality, self.plan)
        return alike and np.array_equal(heights, self._hills)

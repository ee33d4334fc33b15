"""All that a scene is built from. It takes several frames to make, and any thread can."""

import numpy as np

from ogrefield.view.quality import Quality
from ogrefield.view.scene.ground import paint_meadow
from ogrefield.view.scene.land import Land
from ogrefield.view.scene.mountains import carve_mountains
from ogrefield.view.scene.resources import Floats
from ogrefield.view.scene.rim import Woods, first_plot


class Landscape:
    def __init__(self, size: float, heights: Floats, seed: int, quality: Quality) -> None:
        self.quality = quality
        self.land = land = Land(size, heights, seed)
        self.meadow = paint_meadow(land.heights, seed)
        self.mountains = carve_mountains(land)
        self.woods = Woods(land, first_plot(land), quality.tree_spacing)

    def is_of(self, size: float, heights: Floats, seed: int, quality: Quality) -> bool:
        land = self.land
        same_plan = (size, seed, quality) == (land.size, land.seed, self.quality)
        return same_plan and np.array_equal(heights, land.heights)

"""Grass, flowers and butterflies near the camera: copies of one patch, in more layers where it is nearer."""

import math

import numpy as np

from ogrefield.view.scene.land import Land
from ogrefield.view.scene.resources import cards, model
from ogrefield.view.scene.stage import Instances, Layer, Stage
from ogrefield.view.scene.viewpoint import Viewpoint

PATCH = 8.0  # metres along the side of the model


class Grass:
    def __init__(self, stage: Stage, land: Land) -> None:
        self._land = land
        self._reach = np.array(stage.quality.grass_reach, np.float32)
        self._patches = Instances(stage).draw(model("grass"), "grass", Layer.GRASS)
        self._patches.draw(cards(2), "butterfly", Layer.GLOW)
        count = math.ceil(self._reach.max() / PATCH)
        x, y = np.mgrid[-count : count + 1, -count : count + 1].reshape(2, -1)
        self._offsets = (np.column_stack([x, y])[np.hypot(x, y) <= count + 1] * PATCH).astype(np.float32)
        self._centres = np.empty((0, 3), np.float32)
        self._middle: tuple[float, float] | None = None

    def look(self, view: Viewpoint) -> None:
        middle = (round(view.eye.x / PATCH) * PATCH, round(view.eye.y / PATCH) * PATCH)
        if middle != self._middle:
            self._middle = middle
            x, y = (self._offsets + np.array(middle, np.float32)).T
            self._centres = np.column_stack([x, y, self._land.height_at(x, y)])
        seen, distance = view.survey(self._centres, PATCH * 0.6)
        layer, patch = np.nonzero(seen & (distance - PATCH * 0.7 < self._reach[:, None]))
        self._patches.show(np.column_stack([self._centres[patch, :2], layer, self._reach[layer]]))

"""A map of the field from above, which needs no screen and no graphics driver."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ogrefield.level import Level
from ogrefield.level.colours import hex_code
from ogrefield.world.snapshot import Doing, Snapshot
from ogrefield.world.terrain import SAMPLES, SPACING

PIXELS = 480
OVERSAMPLING = 2  # drawn this much larger and scaled down, for smooth edges
VALLEY, CREST = np.array([74, 124, 62]), np.array([158, 190, 104])
GEM, OUTLINE = "#ffd84a", "#1c2418"
OGRE_METRES, GEM_METRES = 2.4, 1.8  # from the middle to the edge


class MapPainter:
    def __init__(self, level: Level, heights: NDArray[np.float32]) -> None:
        self._side = PIXELS * OVERSAMPLING
        self._scale = self._side / level.field.size
        self._colours = [hex_code(ogre.colour) for ogre in level.ogres.values() for _ in range(ogre.count)]
        samples = (np.arange(self._side) / self._scale / SPACING).astype(int) % SAMPLES
        rise = 0.5 + heights[np.ix_(samples[::-1], samples)] / (2 * level.field.hills or 1)
        self._ground = Image.fromarray((VALLEY + rise[..., None] * (CREST - VALLEY)).astype(np.uint8))

    def paint(self, snapshot: Snapshot) -> NDArray[np.uint8]:
        picture = self._ground.copy()
        pen = ImageDraw.Draw(picture)
        gem, ogre = (max(metres * self._scale, OVERSAMPLING) for metres in (GEM_METRES, OGRE_METRES))
        for x, y in self._pixels(snapshot.pickups):
            pen.polygon((x - gem, y, x, y - gem, x + gem, y, x, y + gem), GEM, OUTLINE)
        places = self._pixels(snapshot.positions(snapshot.tick))
        for who, (x, y) in enumerate(places):
            dx, dy = snapshot.heading[who] * 1.7 * ogre
            if snapshot.victim[who] >= 0:
                pen.line((x, y, *places[snapshot.victim[who]]), "white", OVERSAMPLING)
            pen.line((x, y, x + dx, y - dy), OUTLINE, max(round(ogre / 3), 1))
            rim = "white" if snapshot.doing[who] == Doing.STUNNED else OUTLINE
            pen.circle((x, y), ogre, self._colours[who], rim, round(ogre / 6))
        return np.array(picture.reduce(OVERSAMPLING))

    def _pixels(self, places: NDArray[np.float32]) -> list[list[float]]:
        return (places * (self._scale, -self._scale) + (0, self._side)).tolist()

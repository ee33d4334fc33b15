"""A map of the field from above, which needs no screen and no graphics driver."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw

from ogrefield.level import Level, Tile, TileMap
from ogrefield.level.colours import hex_code
from ogrefield.world.snapshot import Doing, Snapshot
from ogrefield.world.terrain import SAMPLES, SPACING

PIXELS = 480
OVERSAMPLING = 2  # drawn this much larger and scaled down, for smooth edges
VALLEY, CREST = np.array([74, 124, 62]), np.array([158, 190, 104])
GEM, OUTLINE = "#ffd84a", "#1c2418"
TILES = {
    Tile.ROCK: "#8d8c94",
    Tile.WATER: "#2f86c4",
    Tile.BRIDGE: "#d9b072",
    Tile.MUD: "#6e4d30",
    Tile.WOOD: "#24552f",
}
HOLD, SURROUND = "#d8d5cc", "#1c2418"
CAMP_TINT = 0.55  # of a camp's colour, over white
OGRE_METRES, GEM_METRES = 2.4, 1.8  # from the middle to the edge


class MapPainter:
    def __init__(self, level: Level, heights: NDArray[np.float32]) -> None:
        self._side = PIXELS * OVERSAMPLING
        self._scale = self._side / level.field.size
        self._colours = [hex_code(ogre.colour) for ogre in level.ogres.values() for _ in range(ogre.count)]
        samples = (np.arange(self._side) / self._scale / SPACING).astype(int) % SAMPLES
        rise = 0.5 + heights[np.ix_(samples[::-1], samples)] / (2 * level.field.hills or 1)
        self._ground = Image.fromarray((VALLEY + rise[..., None] * (CREST - VALLEY)).astype(np.uint8))
        if level.tile_map:
            self._paint_tiles(level, level.tile_map)

    def _paint_tiles(self, level: Level, tile_map: TileMap) -> None:
        """The picture stays square, with the map in its south-west corner."""
        colours = {tile.value: ImageColor.getrgb(colour) for tile, colour in TILES.items()}
        colours |= {ord(zone): ImageColor.getrgb(HOLD) for zone in level.holds}
        for entry, camp in reversed(level.camp_of.items()):
            red, green, blue = (round(255 * (1 - CAMP_TINT * (1 - part))) for part in level.ogres[entry].rgb)
            colours[ord(level.camps[camp].zone)] = red, green, blue
        table = np.zeros((128, 4), np.uint8)
        table[list(colours)] = [(*colour, 255) for colour in colours.values()]
        codes = np.where(np.isin(tile_map.zones, list(colours)), tile_map.zones, tile_map.tiles)
        width, height = (max(round(metres * self._scale), 1) for metres in level.extent)
        tiles = Image.fromarray(table[codes[::-1]]).resize((width, height), Image.Resampling.NEAREST)
        top = self._side - height
        ground, self._ground = self._ground, Image.new("RGB", self._ground.size, SURROUND)
        self._ground.paste(ground.crop((0, top, width, self._side)), (0, top))
        self._ground.paste(tiles, (0, top), tiles)

    def paint(self, snapshot: Snapshot) -> NDArray[np.uint8]:
        picture = self._ground.copy()
        pen = ImageDraw.Draw(picture)
        gem, ogre = (max(metres * self._scale, OVERSAMPLING) for metres in (GEM_METRES, OGRE_METRES))
        for x, y in self._pixels(snapshot.pickups[snapshot.worths > 0]):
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

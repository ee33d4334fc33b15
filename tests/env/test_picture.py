import numpy as np
from PIL import ImageColor

from ogrefield.env.picture import GEM, PIXELS, SURROUND, TILES, MapPainter
from ogrefield.level import Tile, parse_level
from ogrefield.world.snapshot import Snapshot
from ogrefield.world.terrain import make_heights


def test_a_map_is_painted_north_up_with_only_the_pickups_that_are_there():
    level = parse_level("map: |\n  #...\n  ...~\nogres: {a: }")
    places = np.array([(9, 9), (15, 9)], np.float32)
    snapshot = Snapshot.with_blanks({"pickup": 2}, pickups=places, worths=np.array([1, 0], np.float32))
    picture = MapPainter(level, make_heights(6, 1)).paint(snapshot)
    tiles = [
        [tuple(pixel) for pixel in row]
        for row in picture[PIXELS // 8 :: PIXELS // 4, PIXELS // 8 :: PIXELS // 4]
    ]
    rock, water, gem, surround = map(ImageColor.getrgb, (TILES[Tile.ROCK], TILES[Tile.WATER], GEM, SURROUND))
    assert (tiles[1][0], tiles[2][0], tiles[2][1], tiles[3][3]) == (surround, rock, gem, water)
    assert tiles[2][2] != gem

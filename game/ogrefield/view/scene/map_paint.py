"""The textures from which assets/shaders/map_ground.glsl paints a map."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ogrefield.level import Tile
from ogrefield.view.scene.ground import as_bytes, sunlight_on
from ogrefield.view.scene.land import ramp
from ogrefield.view.scene.map_relief import MapRelief
from ogrefield.view.scene.map_sites import Points, Sites
from ogrefield.view.scene.plan import Plan
from ogrefield.view.scene.resources import Floats, make_texture
from ogrefield.view.scene.sun import TO_SUN

COARSEST_TRAILS = 2.0  # metres between samples, beyond which a trail would break up
SHADOWS = {
    Tile.ROCK: (1.0, 3.0),
    Tile.WOOD: (0.6, 3.5),
    Tile.BRIDGE: (1.0, 1.2),
}  # how dark, and from how high


class MapPaint:
    def __init__(self, relief: MapRelief, plan: Plan, sites: Sites) -> None:
        tile_map = relief.tile_map
        mud, wood, rock = (
            relief.cover_within(tile_map.tiles == each) for each in (Tile.MUD, Tile.WOOD, Tile.ROCK)
        )
        ragged = relief.noise(7, salt=7)
        mud += 0.4 * mud * (1 - mud) * ragged
        # How much of each covers the ground: water, mud, a wood, rock.
        self.cover = make_texture(as_bytes([relief.water, mud, wood, rock]), fine=False)

        camps, holds = tile_map.within(*(camp.zone for camp in plan.camps)), tile_map.within(*plan.holds)
        loot = relief.cover_within(tile_map.within(*plan.loot_zones))
        homes, held = (
            relief.cover(zones, 1.3) * ramp(1.6, -1.6, _beyond(relief)) for zones in (camps, holds)
        )
        # A camp, a hold, how bare of grass, and the sun that crags, woods and bridges let through.
        bare = np.maximum.reduce([relief.water * 2.5, mud, rock, homes, held])
        self.zones = make_texture(as_bytes([homes, held, bare, _shade(relief, ragged)]), fine=False)
        self.meadow = _meadow(relief, loot, _metres_from(sites.trails(), relief))
        self.owners = _nearest_zones(relief, camps | holds)


def _beyond(relief: MapRelief) -> Floats:
    """Metres outside the field; negative within it."""
    width, height = relief.tile_map.width, relief.tile_map.height
    return np.maximum(np.abs(relief.x - width / 2) - width / 2, np.abs(relief.y - height / 2) - height / 2)


def _meadow(relief: MapRelief, loot: Floats, from_trail: Floats) -> NDArray[np.uint8]:
    """As `paint_meadow`. Flowers grow thickest where loot appears."""
    ground = relief.ground
    within = ground[relief.outside == 0]
    dryness = 0.5 + 0.15 * np.clip((ground - within.mean()) / max(within.std(), 1.0), -1.5, 2)
    dryness += 0.05 * relief.noise(45, salt=2) + 0.02 * relief.noise(11, salt=3) + 0.12 * loot
    sunlight = sunlight_on(np.maximum(ground, np.minimum(ground + 0.6, 0)), relief.spacing)
    dryness += 0.45 * np.minimum(sunlight - 0.55, 0)
    flowers = np.maximum(ramp(0.3, 0.7, loot), 0.4 * ramp(0.9, 1.8, relief.noise(22, salt=4)))
    return as_bytes([dryness, 0.5 + (0.25 + from_trail) / 32, sunlight, flowers])


def _metres_from(trails: list[Points], relief: MapRelief) -> Floats:
    from scipy.ndimage import distance_transform_edt, gaussian_filter

    metres = np.full(relief.ground.shape, np.inf, np.float32)
    if trails and relief.spacing <= COARSEST_TRAILS:
        width, height = (
            int(each / relief.spacing) + 1 for each in (relief.tile_map.width, relief.tile_map.height)
        )
        canvas = Image.new("1", (width, height), 1)
        for trail in trails:
            ImageDraw.Draw(canvas).line((trail / relief.spacing + 0.5).ravel().tolist(), 0)
        metres[:height, :width] = (
            gaussian_filter(distance_transform_edt(np.asarray(canvas)), 0.7) * relief.spacing
        )
    return np.minimum(metres, 15.0)


def _shade(relief: MapRelief, dapple: Floats) -> Floats:
    sun = np.ones_like(relief.ground)
    for tile, (darkness, height) in SHADOWS.items():
        tiles = relief.tile_map.tiles == tile
        if tiles.any():
            east, north = (-round(part / TO_SUN.z * height / relief.spacing) for part in TO_SUN.xy)
            shadow = np.roll(relief.cover_within(tiles, 1.3), (north, east), (0, 1))
            sun *= 1 - darkness * ramp(0.4, 0.75, shadow * (1 + 0.25 * dapple * (tile != Tile.BRIDGE)))
    return sun


def _nearest_zones(relief: MapRelief, owned: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """For each tile, the `ord` of the nearest camp's or hold's zone."""
    from scipy.ndimage import distance_transform_edt

    rows, columns = distance_transform_edt(~owned, return_distances=False, return_indices=True)
    return relief.tile_map.zones[rows, columns] if owned.any() else relief.tile_map.zones

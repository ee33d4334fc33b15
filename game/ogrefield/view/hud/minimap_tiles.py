"""A map's tiles for the minimap, as few boxes as will do."""

from typing import Any

import numpy as np

from ogrefield.level import Tile, TileMap
from ogrefield.view.scene.palettes import Palette
from ogrefield.view.scene.plan import Plan
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

MOST_CELLS = 52  # along a side; a larger map is sampled
DIM = 0.62  # so that the dots stand out
OVERLAP = 0.4  # units, which hides the seams between boxes
PAVING = (0.9, 0.9, 0.9)
PLANKS = (1.2, 0.95, 0.6)


def ground_colour(plan: Plan) -> tuple[float, float, float, float]:
    red, green, blue = (DIM * 0.8 * part for part in plan.palette.grass[1])
    return red, green, blue, 0.95


def tile_colours(palette: Palette) -> dict[int, Any]:
    """Of all but grass."""
    return {
        Tile.ROCK.value: palette.rock,
        Tile.WATER.value: np.add(*palette.water) * 0.62,
        Tile.BRIDGE.value: PLANKS,
        Tile.MUD.value: np.multiply(palette.mud, 1.2),
        Tile.WOOD.value: np.multiply(palette.conifers[0], 0.7),
    }


def draw_tiles(ui: Ui, area: Rect, plan: Plan, tile_map: TileMap) -> None:
    colours = {
        **tile_colours(plan.palette),
        **{ord(zone): PAVING for zone in plan.holds},
        **{ord(camp.zone): np.multiply(camp.colour, 1.1) for camp in plan.camps},
    }
    codes = np.where(np.isin(tile_map.zones, list(colours)), tile_map.zones, tile_map.tiles)[::-1]
    step = -(-max(codes.shape) // MOST_CELLS)
    codes = codes[min(step, len(codes)) // 2 :: step, min(step, codes.shape[1]) // 2 :: step]
    width, height = area.width / codes.shape[1], area.height / len(codes)
    for row, line in enumerate(codes):
        starts = np.flatnonzero(np.diff(line, prepend=-1)).tolist()
        for start, end in zip(starts, [*starts[1:], len(line)], strict=True):
            if line[start] in colours:
                red, green, blue = (DIM * float(part) for part in colours[line[start]])
                box = Rect(area.x + start * width, area.y + row * height, (end - start) * width, height)
                ui.box(box.inset(-OVERLAP), (red, green, blue, 1.0))

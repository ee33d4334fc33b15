"""The colours and the words that the editor has for tiles and zones."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Level, Tile
from ogrefield.level.sections.tile_map import SYMBOLS
from ogrefield.view.hud.minimap_tiles import PAVING, tile_colours
from ogrefield.view.scene.palettes import PALETTES, Rgb

LOOT_COLOURS = ((1.0, 0.85, 0.2), (1.0, 0.5, 0.85), (0.4, 1.0, 0.9), (1.0, 0.6, 0.25))
UNUSED = (0.72, 0.62, 0.95)


def colour_of_side(level: Level, name: str) -> Rgb:
    under = level.ogres_under(name) if name in level.ogres or name in level.groups else ()
    return next((ogre.rgb for entry, ogre in level.ogres.items() if entry in under), UNUSED)


def colours_of(level: Level, new_camps: Mapping[str, str] = {}) -> NDArray[np.float64]:
    """RGBA, by each character's `ord`. `new_camps` has an owner for each zone that is about to be one."""
    palette, colours = PALETTES[level.field.palette], np.ones((128, 4))
    land = {Tile.GRASS.value: palette.grass[1], **tile_colours(palette)}
    colours[:, :3] = UNUSED
    for symbol, tile in SYMBOLS.items():
        colours[ord(symbol), :3] = np.minimum(land[tile], 1)
    zones: dict[str, Rgb] = {}
    for index, kind in reversed(list(enumerate(level.pickups.kinds.values()))):
        zones |= dict.fromkeys(kind.in_, LOOT_COLOURS[index % len(LOOT_COLOURS)])
    zones |= dict.fromkeys(level.holds, PAVING)
    owners = {**{camp.zone: name for name, camp in level.camps.items()}, **new_camps}
    zones |= {zone: colour_of_side(level, owner) for zone, owner in owners.items()}
    for zone, colour in zones.items():
        colours[ord(zone), :3] = colour
    return colours


def uses_of(level: Level, zone: str) -> str:
    uses = [f"{name} camp" for name, camp in level.camps.items() if camp.zone == zone]
    uses += ["hold"] * (zone in level.holds)
    uses += [name for name, kind in level.pickups.kinds.items() if zone in kind.in_]
    uses += [f"{name} starts" for name, ogre in level.ogres.items() if ogre.start == zone]
    return ", ".join(uses) or "unused"

"""The part of a report on a map: what each entry does, where, and how training changed that."""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from ogrefield.level import Tile
from ogrefield.training.activity import ACTIVITIES, Activity
from ogrefield.training.report.page import note, picture, table, tag
from ogrefield.training.report.plots import as_png, label, panels

MOST_ENTRIES = 4
GROUND = {Tile.ROCK: "#8a8d93", Tile.WATER: "#b5d5ec", Tile.WOOD: "#d3e4cd", Tile.MUD: "#e8e0d2"}
HEAT = "#b3200e"


def activity_section(stages: Mapping[int, Activity]) -> Iterator[Element]:
    """The stages are by episodes of training."""
    final = stages[max(stages)]
    names = list(final.level.ogres)[:MOST_ENTRIES]
    yield tag("h2", "What they do")
    yield from (tag("p", sentence) for sentence in final.sentences()[:MOST_ENTRIES])
    yield picture(as_png(_heat_maps(final, names)), "Where each entry spends its time")
    yield note("The redder a tile, the more time is spent there. North is up, and rock is grey.")
    used = np.flatnonzero(sum(stage.shares.sum(axis=0) for stage in stages.values()))
    rows = (
        [name, f"{episodes:,}", *(f"{share:.0%}" for share in stage.shares[entry, used])]
        for entry, name in enumerate(names)
        for episodes, stage in stages.items()
    )
    yield table(["ogre", "episodes of training", *(ACTIVITIES[each] for each in used)], rows)


def _heat_maps(activity: Activity, names: list[str]) -> Figure:
    level = activity.level
    tiles = level.tile_map.tiles if level.tile_map else np.array([[Tile.GRASS]])
    ground = np.array([to_rgb(GROUND.get(Tile(int(tile)), "white")) for tile in tiles.flat])
    figure, grid = panels(1, len(names), min(9.6 / len(names), 3.2))
    for axes, name, places in zip(grid[0], names, activity.places, strict=False):
        heat = np.dstack((np.broadcast_to(to_rgb(HEAT), (*places.shape, 3)), np.sqrt(places / places.max())))
        for layer in (ground.reshape(*tiles.shape, 3), heat):
            axes.imshow(layer, origin="lower", extent=(0, level.extent[0], 0, level.extent[1]))
        axes.set(title=label(name), xlabel="metres")
    return figure

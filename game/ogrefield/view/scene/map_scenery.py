"""Draws what stands on a map. It is sorted into square blocks, so that few need surveying."""

import numpy as np
from panda3d.core import PTA_LVecBase4f, Vec4

from ogrefield.view.scene.land import Land
from ogrefield.view.scene.palettes import Palette
from ogrefield.view.scene.resources import Floats, model
from ogrefield.view.scene.stage import Instances, Layer, Stage
from ogrefield.view.scene.viewpoint import Viewpoint

BLOCK = 32.0  # metres along a side, at the least
MOST_BLOCKS = 32  # along the field
OVERHANG = 16.0  # metres by which a thing or its shadow may reach out of its block
THINGS_PER_OGRE = 12  # that may be drawn, for each ogre that the quality allows
FEWEST_THINGS = 2500
UNSEEN = 3  # after the three levels of detail
BRIDGE = ("deck", "apron", "rail")
NEVER_DROPPED = (*BRIDGE, "tent", "totem")  # nothing painted on the ground stands in for these

# The model at each level of detail, nearest first. Small things have none for far away.
DETAILS = {
    "crag": ("crag_0", "crag_0", "crag_1"),
    "boulder": ("crag_1",) * 3,
    "oak": ("oak_1", "oak_1", "oak_2"),
    "pine": ("pine_0", "pine_1", "pine_2"),
    **{name: (name,) * 2 for name in ("toadstools", "reeds", "rocks", "lily")},
    **{name: (name,) * 3 for name in NEVER_DROPPED},
}
SWITCHES = {
    **dict.fromkeys(("crag_0", "crag_1"), ("CRAG",)),
    **dict.fromkeys(BRIDGE, ("DRAPED",)),
    **dict.fromkeys(("oak_1", "pine_0", "pine_1"), ("PARTING",)),
}
WALKERS = 12  # ogres for whom trees bend aside, as in assets/shaders/scenery.glsl


class Blocks:
    """A map's planting, which any thread can sort."""

    def __init__(self, land: Land, planted: dict[str, Floats]) -> None:
        side = max(BLOCK, land.size / MOST_BLOCKS)
        columns, rows = (int(metres // side) + 1 for metres in land.extent)
        y, x = (np.mgrid[:rows, :columns].reshape(2, -1).astype(np.float32) + 0.5) * side
        self.middles, self.radius = np.column_stack([x, y, land.height_at(x, y)]), 0.71 * side + OVERHANG
        self.loads = np.zeros(len(x), np.intp)
        self.rows: dict[str, list[Floats]] = {}  # for each kind of thing, block by block
        for name, things in planted.items():
            if len(things):
                column, row = np.clip(things[:, :2] // side, 0, (columns - 1, rows - 1)).astype(np.intp).T
                blocks = row * columns + column
                counts = np.bincount(blocks, minlength=len(x))
                self.rows[name] = np.split(things[np.argsort(blocks, kind="stable")], counts.cumsum()[:-1])
                self.loads += counts


class MapScenery:
    def __init__(self, stage: Stage, blocks: Blocks, palette: Palette) -> None:
        self._blocks, self._reach = blocks, stage.quality.tree_reach
        self._most = max(THINGS_PER_OGRE * stage.quality.ogre_limits[-1], FEWEST_THINGS)
        self._details = np.zeros(0, np.intp)
        self._walkers = PTA_LVecBase4f.empty_array(WALKERS // 2)
        stage.share("walkers", self._walkers)
        self._models: dict[str, Instances] = {}
        for name in dict.fromkeys(each for kind in blocks.rows for each in DETAILS[kind]):
            mesh, switches = model(palette.model_for(name)), SWITCHES.get(name, ())
            self._models[name] = Instances(stage).draw(mesh, "scenery", Layer.SCENERY, *switches)
            self._models[name].cast(mesh, "scenery", *switches)

    def part_trees(self, view: Viewpoint, ogres: Floats) -> None:
        """Round those of these places that are nearest to the middle of the view."""
        places = np.full((WALKERS, 2), -1e4)
        nearest = np.argsort(np.hypot(*(ogres - (view.focus.x, view.focus.y)).T))[:WALKERS]
        places[: len(nearest)] = ogres[nearest]
        for index, pair in enumerate(places.reshape(-1, 4).tolist()):
            self._walkers[index] = Vec4(*pair)

    def look(self, view: Viewpoint) -> None:
        blocks = self._blocks
        seen, distance = view.survey(blocks.middles, blocks.radius)
        order = np.flatnonzero(seen)
        order = order[np.argsort(distance[order])]
        details = np.full(len(seen), -1)
        affordable = blocks.loads[order].cumsum() <= self._most
        details[order] = np.where(affordable, np.searchsorted(self._reach, distance[order]), UNSEEN)
        if np.array_equal(details, self._details):
            return
        self._details = details
        bands = [order[details[order] == detail].tolist() for detail in range(UNSEEN + 1)]
        shown: dict[str, list[Floats]] = {name: [] for name in self._models}
        for kind, rows in blocks.rows.items():
            names = DETAILS[kind] + DETAILS[kind][-1:] * (kind in NEVER_DROPPED)
            for name, band in zip(names, bands, strict=False):
                shown[name] += [rows[block] for block in band]
        for name, parts in shown.items():
            self._models[name].show(np.concatenate(parts) if parts else np.zeros(0, np.float32))

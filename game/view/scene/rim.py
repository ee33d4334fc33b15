"""The fence and the woods round the field. Round a large field, only the part near the camera is planted."""

import math

import numpy as np
from panda3d.core import SamplerState

from game.view.scene.land import Land
from game.view.scene.planting import WOODS_END, Plot, plant
from game.view.scene.resources import Floats, make_texture, model
from game.view.scene.stage import Instances, Layer, Stage
from game.view.scene.viewpoint import Viewpoint
from game.view.scene.woodland_shade import paint_shade

SMALL_FIELD = 600.0  # metres; up to this size the whole rim is planted once
PLOT_SIDE = 1280.0  # metres, round a larger field
PLOT_STEP = 160.0  # metres that the camera's focus moves before replanting
ZOOM_RANGE = 450.0  # metres from the camera to its focus, for each step of zoom
LEAST_ZOOMED_FIELD = 300.0  # metres; zoom stops where the trees would suit a field of this size
TREE_RADIUS = 7.0  # metres round its middle, at a scale of 1
SHADOW_LENGTH = 16.0  # metres: a tree this far out of view can still shade what is in view

WITH_LEAVES = ("oak", "pine", "bush")
PLAIN = ("fence", "banner", "rocks", "toadstools", "hut", "gateway")


class Rim:
    def __init__(self, stage: Stage, land: Land) -> None:
        self._stage = stage
        self._land = land
        self._area = stage.uniform("plot")
        names = [f"{name}_{level}" for name in WITH_LEAVES for level in range(3)] + list(PLAIN)
        self._models = {
            name: Instances(stage).draw(model(name), "scenery", Layer.SCENERY).cast(model(name), "scenery")
            for name in names
        }
        self._replant(Plot(land.size / 2, land.size / 2, min(land.size, SMALL_FIELD) + 2 * WOODS_END + 40, 1))

    def look(self, view: Viewpoint) -> None:
        if self._land.size > SMALL_FIELD:
            self._follow(view)
        quality = self._stage.quality
        seen, distance = view.survey(
            self._middles, self._radii + (SHADOW_LENGTH if quality.shadow_map else 0)
        )
        # Nearest first, so that what they hide is never shaded.
        order = np.flatnonzero(seen)
        order = order[np.argsort(distance[order])]
        kinds, distance = self._kinds[order], distance[order]
        for kind, name in enumerate(WITH_LEAVES + PLAIN):
            chosen = kinds == kind
            rows: Floats = self._rows[order[chosen]]
            if name in WITH_LEAVES:
                for level, band in enumerate(
                    np.split(rows, distance[chosen].searchsorted(quality.tree_reach))
                ):
                    self._models[f"{name}_{level}"].show(band)
            elif name == "toadstools":
                self._models[name].show(rows[distance[chosen] < quality.tree_reach[-1]])
            else:
                self._models[name].show(rows)

    def _follow(self, view: Viewpoint) -> None:
        plot = self._plot
        wanted = min(max(view.range / ZOOM_RANGE, 1), self._land.size / LEAST_ZOOMED_FIELD)
        # The slack keeps a camera that hovers at a boundary from replanting over and over.
        zoom = plot.zoom if abs(math.log2(wanted / plot.zoom)) < 0.7 else 2 ** round(math.log2(wanted))
        strayed = max(abs(view.focus.x - plot.x), abs(view.focus.y - plot.y)) > PLOT_STEP * zoom
        if strayed or zoom != plot.zoom:
            self._replant(Plot(view.focus.x, view.focus.y, PLOT_SIDE * zoom, zoom))

    def _replant(self, plot: Plot) -> None:
        self._plot = plot
        planted = plant(self._land, plot, self._stage.quality.tree_spacing)
        groups = [planted[name] for name in WITH_LEAVES + PLAIN]
        self._rows = np.vstack(groups)
        self._radii = self._rows[:, 3] * TREE_RADIUS
        self._middles = self._rows[:, :3].copy()
        self._middles[:, 2] += self._radii * 0.8
        self._kinds = np.repeat(np.arange(len(groups)), [len(rows) for rows in groups])
        shade = make_texture(paint_shade(planted, plot), fine=False)
        shade.set_minfilter(SamplerState.FT_linear)
        shade.set_wrap_u(SamplerState.WM_clamp)
        shade.set_wrap_v(SamplerState.WM_clamp)
        self._stage.share("woodland_shade", shade)
        self._area[0] = (plot.x, plot.y, plot.side, plot.zoom)

"""The fence and the woods round the field. Round a large field, only the part near the camera is planted."""

import math
from functools import partial

import numpy as np
from panda3d.core import SamplerState, Texture

from ogrefield.view.background_tasks import BackgroundTask
from ogrefield.view.scene.land import Land
from ogrefield.view.scene.planting import WOODS_END, Plot, plant
from ogrefield.view.scene.resources import Floats, make_texture, model
from ogrefield.view.scene.stage import Instances, Layer, Stage
from ogrefield.view.scene.viewpoint import Viewpoint
from ogrefield.view.scene.woodland_shade import paint_shade

SMALL_FIELD = 600.0  # metres; up to this size the whole rim is planted once
PLOT_SIDE = 1280.0  # metres, round a larger field
PLOT_STEP = 160.0  # metres that the camera's focus moves before replanting
ZOOM_RANGE = 450.0  # metres from the camera to its focus, for each step of zoom
LEAST_ZOOMED_FIELD = 300.0  # metres; zoom stops where the trees would suit a field of this size
TREE_RADIUS = 7.0  # metres round its middle, at a scale of 1
SHADOW_LENGTH = 16.0  # metres: a tree this far out of view can still shade what is in view

WITH_LEAVES = ("oak", "pine", "bush")
PLAIN = ("fence", "banner", "rocks", "toadstools", "hut", "gateway")


def first_plot(land: Land) -> Plot:
    return Plot(land.extent[0] / 2, land.extent[1] / 2, min(land.size, SMALL_FIELD) + 2 * WOODS_END + 40, 1)


class Woods:
    """One planting, which any thread can make."""

    def __init__(self, land: Land, plot: Plot, spacing: float) -> None:
        planted = plant(land, plot, spacing)
        groups = [planted[name] for name in WITH_LEAVES + PLAIN]
        self.plot, self.shade = plot, _shade_texture(planted, plot)
        self.rows = np.vstack(groups)
        self.radii = self.rows[:, 3] * TREE_RADIUS
        self.middles = self.rows[:, :3].copy()
        self.middles[:, 2] += self.radii * 0.8
        self.kinds = np.repeat(np.arange(len(groups)), [len(rows) for rows in groups])


def _shade_texture(planted: dict[str, Floats], plot: Plot) -> Texture:
    shade = make_texture(paint_shade(planted, plot), fine=False)
    shade.set_minfilter(SamplerState.FT_linear)
    shade.set_wrap_u(SamplerState.WM_clamp)
    shade.set_wrap_v(SamplerState.WM_clamp)
    return shade


class Rim:
    def __init__(self, stage: Stage, land: Land, woods: Woods) -> None:
        self._stage = stage
        self._land = land
        self._area = stage.uniform("plot")
        names = [f"{name}_{level}" for name in WITH_LEAVES for level in range(3)] + list(PLAIN)
        meshes = {name: model(land.palette.model_for(name)) for name in names}
        self._models = {
            name: Instances(stage).draw(mesh, "scenery", Layer.SCENERY).cast(mesh, "scenery")
            for name, mesh in meshes.items()
        }
        self._replanting = BackgroundTask[Woods]()
        self._put_up(woods)

    def draw(self, view: Viewpoint, view_changed: bool) -> None:
        if woods := self._replanting.poll():
            self._put_up(woods)
        if self._land.size > SMALL_FIELD and not self._replanting.busy:
            self._follow(view)
        if view_changed or woods:
            self._look(view)

    def _look(self, view: Viewpoint) -> None:
        quality, woods = self._stage.quality, self._woods
        seen, distance = view.survey(
            woods.middles, woods.radii + (SHADOW_LENGTH if quality.shadow_map else 0)
        )
        # Nearest first, so that what they hide is never shaded.
        order = np.flatnonzero(seen)
        order = order[np.argsort(distance[order])]
        kinds, distance = woods.kinds[order], distance[order]
        for kind, name in enumerate(WITH_LEAVES + PLAIN):
            chosen = kinds == kind
            rows: Floats = woods.rows[order[chosen]]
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
        plot = self._woods.plot
        wanted = min(max(view.range / ZOOM_RANGE, 1), self._land.size / LEAST_ZOOMED_FIELD)
        # The slack keeps a camera that hovers at a boundary from replanting over and over.
        zoom = plot.zoom if abs(math.log2(wanted / plot.zoom)) < 0.7 else 2 ** round(math.log2(wanted))
        strayed = max(abs(view.focus.x - plot.x), abs(view.focus.y - plot.y)) > PLOT_STEP * zoom
        if strayed or zoom != plot.zoom:
            wanted_plot = Plot(view.focus.x, view.focus.y, PLOT_SIDE * zoom, zoom)
            self._replanting.start(partial(Woods, self._land, wanted_plot, self._stage.quality.tree_spacing))

    def _put_up(self, woods: Woods) -> None:
        self._woods, plot = woods, woods.plot
        self._stage.share("woodland_shade", woods.shade)
        self._area[0] = (plot.x, plot.y, plot.side, plot.zoom)

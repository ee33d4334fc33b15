"""Gives the ground's shader a map's textures, and the colours of whoever owns each camp and hold."""

from collections.abc import Sequence

import numpy as np
from panda3d.core import SamplerState

from ogrefield.level import TileMap
from ogrefield.view.scene.map_paint import MapPaint
from ogrefield.view.scene.map_relief import flow_of
from ogrefield.view.scene.plan import UNOWNED, Plan
from ogrefield.view.scene.resources import make_texture
from ogrefield.view.scene.stage import Stage


class MapGround:
    def __init__(self, stage: Stage, plan: Plan, tile_map: TileMap, paint: MapPaint) -> None:
        for name, texture in (("cover", paint.cover), ("zones", paint.zones)):
            texture.set_minfilter(SamplerState.FT_linear)
            stage.share(name, texture)
        stage.uniform("flow")[0] = (*flow_of(tile_map), 0, 0)
        self._plan, self._zones = plan, paint.owners
        self._owners = make_texture(np.zeros((*self._zones.shape, 3), np.uint8), fine=False)
        self._owners.set_minfilter(SamplerState.FT_linear)
        self._owners.set_wrap_u(SamplerState.WM_clamp)
        self._owners.set_wrap_v(SamplerState.WM_clamp)
        stage.share("owners", self._owners)
        self._holders: Sequence[Sequence[float]] | None = None
        self.colour_holds([UNOWNED] * len(plan.holds))

    def colour_holds(self, holders: Sequence[Sequence[float]]) -> None:
        if holders == self._holders:
            return
        self._holders, plan = holders, self._plan
        bgra = np.zeros((128, 4), np.uint8)
        for zone, colour in (*zip(plan.holds, holders, strict=True), *plan.camps):
            bgra[ord(zone), 2::-1] = np.multiply(colour, 255)
        self._owners.set_ram_image(bgra[self._zones].tobytes())

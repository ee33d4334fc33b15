"""A picture laid over the land, a texel to a tile: the editor's fresh paint, or a heat map."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import SamplerState

from ogrefield.view.scene.resources import make_texture, sheet
from ogrefield.view.scene.stage import Layer, Stage

VERTICES = 49  # along a side


class TileOverlay:
    def __init__(self, stage: Stage) -> None:
        self._node = stage.add(sheet(VERTICES, VERTICES), "tile_overlay", Layer.DECALS)
        self._node.set_depth_test(False)  # it covers the trees and crags that were painted over
        self._node.hide()

    def show(self, pixels: NDArray[np.floating], extent: tuple[float, float], as_tiles: bool) -> None:
        """`pixels` is [y, x, RGBA], from 0 to 1. Tiles are crisp and ruled; anything else is smoothed."""
        premultiplied = np.dstack([pixels[..., :3] * pixels[..., 3:], pixels[..., 3]])
        texture = make_texture((np.clip(premultiplied, 0, 1) * 255).astype(np.uint8), fine=False)
        sampling: Any = SamplerState.FT_nearest if as_tiles else SamplerState.FT_linear
        texture.set_minfilter(sampling)
        texture.set_magfilter(sampling)
        texture.set_wrap_u(SamplerState.WM_clamp)
        texture.set_wrap_v(SamplerState.WM_clamp)
        self._node.set_shader_input("overlay", texture)
        self._node.set_shader_input("overlay_form", (*extent, float(as_tiles), 0.0))
        self._node.show()

    def hide(self) -> None:
        self._node.hide()

"""Draws the scene into a multisampled buffer, so that smoothing can be switched without a new window."""

from direct.filter.FilterManager import FilterManager
from direct.showbase.ShowBase import ShowBase
from panda3d.core import AntialiasAttrib, FrameBufferProperties, Texture

from ogrefield.view.scene.resources import shader
from ogrefield.view.scene.stage import Stage


class Antialiasing:
    def __init__(self, base: ShowBase, stage: Stage) -> None:
        wanted = FrameBufferProperties()
        wanted.set_rgba_bits(8, 8, 8, 0)
        wanted.set_depth_bits(24)
        wanted.set_multisamples(stage.quality.multisamples)
        picture = Texture("scene")
        self._filters = FilterManager(base.win, base.cam)
        screen = self._filters.renderSceneInto(colortex=picture, fbprops=wanted)
        if screen is not None:
            screen.set_shader(shader("screen"))
            screen.set_shader_input("picture", picture)
            stage.root.set_antialias(AntialiasAttrib.M_multisample)

    def destroy(self) -> None:
        self._filters.cleanup()
        self._filters.ignore_all()

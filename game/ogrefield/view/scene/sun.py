"""The sun's shadow map, which covers the ground in front of the camera."""

import math

from direct.showbase.ShowBase import ShowBase
from panda3d.core import (
    Camera,
    FrameBufferProperties,
    GraphicsOutput,
    GraphicsPipe,
    OrthographicLens,
    PTA_LMatrix4f,
    SamplerState,
    Texture,
    Vec3,
    WindowProperties,
)

from ogrefield.view.scene.stage import Stage
from ogrefield.view.scene.viewpoint import Viewpoint

TO_SUN = Vec3(-0.66, -0.45, 0.60).normalized()  # as in assets/shaders/common.glsl
SORT = -2000  # before the antialiasing buffer, or shadows would lag a frame behind
NARROWEST = 130.0  # metres that the map covers
WIDEST = 700.0
WIDENING = 1.3  # it grows in steps of this factor, since any change of width makes the edges crawl


class SunShadows:
    def __init__(self, base: ShowBase, stage: Stage) -> None:
        self._engine = base.graphicsEngine
        self._pixels = stage.quality.shadow_map
        depth = Texture("shadow map")
        depth.set_minfilter(SamplerState.FT_shadow)
        depth.set_magfilter(SamplerState.FT_shadow)
        wanted = FrameBufferProperties()
        wanted.set_depth_bits(24)
        size = WindowProperties(size=(self._pixels, self._pixels))
        self._buffer = self._engine.make_output(
            base.pipe, "sun", SORT, wanted, size, GraphicsPipe.BF_refuse_window, base.win.get_gsg(), base.win
        )
        self._buffer.add_render_texture(depth, GraphicsOutput.RTM_bind_or_copy, GraphicsOutput.RTP_depth)
        self._buffer.set_clear_depth_active(True)
        self._lens = OrthographicLens()
        self._camera = stage.casters.attach_new_node(Camera("sun", self._lens))
        self._camera.look_at(-TO_SUN)
        self._buffer.make_display_region().set_camera(self._camera)
        self._matrix = PTA_LMatrix4f.empty_array(1)
        self._texel = stage.uniform("shadow_texel")
        stage.root.set_shader_inputs(shadow_map=depth, shadow_matrix=self._matrix)

    def update(self, view: Viewpoint) -> None:
        steps = math.ceil(math.log(max(view.range * 2.4 / NARROWEST, 1), WIDENING))
        width = min(NARROWEST * WIDENING**steps, WIDEST)
        self._lens.set_film_size(width, width)
        self._lens.set_near_far(-width, width)
        centre = view.focus + Vec3(view.forward.x, view.forward.y, 0) * width * 0.15
        # Moving by whole texels keeps the edges of shadows still.
        texel, turn = width / self._pixels, self._camera.get_quat()
        for axis in (turn.get_right(), turn.get_up()):
            centre -= axis * (centre.dot(axis) % texel)
        self._camera.set_pos(centre)
        self._matrix[0] = (
            self._camera.get_transform().get_inverse().get_mat() * self._lens.get_projection_mat()
        )
        self._texel[0] = (1 / self._pixels, texel, 0, 0)

    def destroy(self) -> None:
        self._engine.remove_window(self._buffer)

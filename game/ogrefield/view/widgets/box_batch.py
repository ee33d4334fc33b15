"""Hands a frame's boxes to the graphics card, as one draw call."""

from pathlib import Path

import numpy as np
from panda3d.core import (
    Geom,
    GeomEnums,
    GeomNode,
    GeomTriangles,
    GeomVertexData,
    GeomVertexFormat,
    NodePath,
    OmniBoundingVolume,
    PTA_LVecBase4f,
    Texture,
    TransparencyAttrib,
    Vec4,
)

from ogrefield.view.shaders import make_shader

SHADER = Path(__file__).with_name("canvas.glsl")
FLOATS = 20  # for each box, as canvas.glsl reads them
MOST_BOXES = 13_000  # OpenGL 3.2 promises a buffer texture of only 65,536 texels
CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1))


class BoxBatch:
    def __init__(self, parent: NodePath, glyphs: Texture) -> None:
        self._boxes = Texture("boxes")
        self._window = PTA_LVecBase4f.empty_array(1)
        self._capacity = 0  # bytes
        self._shown = b""
        self._node = GeomNode("canvas")
        self._node.add_geom(_cards())
        self._node.set_bounds(OmniBoundingVolume())
        self._node.set_final(True)
        self.root = parent.attach_new_node(self._node)
        self.root.set_shader(make_shader("canvas", SHADER.read_text("utf-8")))
        self.root.set_shader_inputs(boxes=self._boxes, glyphs=glyphs, window=self._window)
        self.root.set_transparency(TransparencyAttrib.M_alpha)
        self.root.hide()

    def show(self, boxes: bytes, size: tuple[int, int], scale: float) -> None:
        self._window[0] = Vec4(*size, scale, 0)
        boxes = boxes[: MOST_BOXES * FLOATS * 4]
        if not boxes:
            self.root.hide()
            return
        self.root.show()
        if len(boxes) > self._capacity:
            self._capacity = min(2 * len(boxes), MOST_BOXES * FLOATS * 4)
            self._boxes.setup_buffer_texture(
                self._capacity // 16, Texture.T_float, Texture.F_rgba32, GeomEnums.UH_dynamic
            )
        if boxes != self._shown:
            memoryview(self._boxes.modify_ram_image())[: len(boxes)] = boxes  # type: ignore[arg-type]
        if len(boxes) != len(self._shown):
            triangles = self._node.modify_geom(0).modify_primitive(0)
            triangles.set_nonindexed_vertices(0, len(boxes) // (FLOATS * 4) * len(CORNERS))
        self._shown = boxes


def _cards() -> Geom:
    """Not instanced, since software renderers pay heavily for each instance."""
    vertices = np.empty((MOST_BOXES, len(CORNERS), 3), np.float32)
    vertices[..., :2], vertices[..., 2] = CORNERS, np.arange(MOST_BOXES)[:, None]
    data = GeomVertexData("cards", GeomVertexFormat.get_v3(), GeomEnums.UH_static)
    data.modify_array_handle(0).set_data(vertices.tobytes())
    geom = Geom(data)
    geom.add_primitive(GeomTriangles(GeomEnums.UH_static))
    geom.set_bounds(OmniBoundingVolume())
    return geom

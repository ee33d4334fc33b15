"""Where things are put to be drawn, and in what order."""

from enum import IntEnum

import numpy as np
from panda3d.core import (
    ColorBlendAttrib,
    DepthTestAttrib,
    Geom,
    GeomEnums,
    GeomNode,
    NodePath,
    OmniBoundingVolume,
    PTA_LVecBase4f,
    StencilAttrib,
    Texture,
    UnalignedLVecBase4f,
)

from ogrefield.view.quality import Quality
from ogrefield.view.scene.palettes import Palette
from ogrefield.view.scene.resources import Floats, memory_of, shader

GROWTH = 2.3  # times life size, that distant ogres and pickups reach
GROWTH_ON_A_MAP = 1.8  # any more, and they would dwarf its trees and bridges


class Layer(IntEnum):
    """Near things come before the far things that they hide, which spares a software renderer the pixels."""

    SCENERY = 0
    SILHOUETTES = 1  # drawn only where scenery hides them
    GROUND = 2
    MOUNTAINS = 3
    SKY = 4
    GRASS = 5
    SHADOWS = 6
    DECALS = 7
    ACTORS = 8
    GLOW = 9


# Colours come multiplied by their alpha, so that one rule both covers (alpha 1) and adds light (alpha 0).
BLEND = ColorBlendAttrib.make(
    ColorBlendAttrib.M_add, ColorBlendAttrib.O_one, ColorBlendAttrib.O_one_minus_incoming_alpha
)
MULTIPLY = ColorBlendAttrib.make(
    ColorBlendAttrib.M_add, ColorBlendAttrib.O_zero, ColorBlendAttrib.O_incoming_color
)
# A flattened model overlaps itself, but must darken each pixel only once.
ONCE = StencilAttrib.make(
    True,
    StencilAttrib.M_not_equal,
    StencilAttrib.SO_keep,
    StencilAttrib.SO_keep,
    StencilAttrib.SO_replace,
    1,
    1,
    1,
)
HIDDEN = DepthTestAttrib.make(DepthTestAttrib.M_greater)
BLENDING = {
    Layer.SILHOUETTES: (HIDDEN,),
    Layer.SHADOWS: (MULTIPLY, ONCE),
    Layer.DECALS: (BLEND,),
    Layer.GLOW: (BLEND,),
}


class Stage:
    def __init__(self, parent: NodePath, quality: Quality, palette: Palette, is_map: bool) -> None:
        self.quality, self.is_map = quality, is_map
        self.growth = GROWTH_ON_A_MAP if is_map else GROWTH
        self._switches = ("SHADOW_MAP",) * bool(quality.shadow_map) + ("MAP",) * is_map
        self.root = parent.attach_new_node("scene")
        self.casters = NodePath("shadow casters")
        self.share("palette", PTA_LVecBase4f([UnalignedLVecBase4f(*each) for each in palette.for_shaders()]))

    def share(self, name: str, value: Texture | PTA_LVecBase4f) -> None:
        """Gives every shader an input."""
        self.root.set_shader_input(name, value)
        self.casters.set_shader_input(name, value)

    def uniform(self, name: str) -> PTA_LVecBase4f:
        """A vec4 for every shader. Assigning to its element 0 costs Panda no change of state."""
        value = PTA_LVecBase4f.empty_array(1)
        self.share(name, value)
        return value

    def add(self, geom: Geom, program: str, layer: Layer, *switches: str) -> NodePath:
        node = _attach(self.root, geom, program)
        node.set_shader(shader(program, (*switches, *self._switches)))
        node.set_bin("fixed", layer)
        for attribute in BLENDING.get(layer, ()):
            node.set_attrib(attribute)
        node.set_depth_write(layer not in BLENDING and layer is not Layer.SKY)
        node.set_two_sided(layer in (Layer.GRASS, Layer.SKY, Layer.DECALS, Layer.GLOW))
        return node

    def add_caster(self, geom: Geom, program: str, *switches: str) -> NodePath:
        node = _attach(self.casters, geom, program)
        node.set_shader(shader(program, ("CASTER", *switches)))
        return node

    def destroy(self) -> None:
        self.root.remove_node()
        self.casters.remove_node()


def _attach(parent: NodePath, geom: Geom, name: str) -> NodePath:
    node = GeomNode(name)
    node.add_geom(geom)
    # Shaders place the vertices, so Panda can't know what is in view.
    node.set_bounds(OmniBoundingVolume())
    node.set_final(True)
    return parent.attach_new_node(node)


class Instances:
    """Many copies of a mesh in one draw call. Each has a row of floats, which shaders read four at a time."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._buffer = Texture("instances")
        self._nodes: list[NodePath] = []
        self._capacity = 0  # floats
        self._count = 0

    def draw(self, geom: Geom, program: str, layer: Layer, *switches: str) -> "Instances":
        return self._adopt(self._stage.add(geom, program, layer, *switches))

    def cast(self, geom: Geom, program: str, *switches: str) -> "Instances":
        """Draws the copies into the sun's shadow map too, if there is one."""
        if not self._stage.quality.shadow_map:
            return self
        return self._adopt(self._stage.add_caster(geom, program, *switches))

    def _adopt(self, node: NodePath) -> "Instances":
        node.set_shader_input("instances", self._buffer)
        node.hide()
        self._nodes.append(node)
        self._count = -1  # so that the next rows reach this node too
        return self

    def show(self, rows: Floats) -> None:
        if rows.size > self._capacity:
            self._capacity = 2 * rows.size
            self._buffer.setup_buffer_texture(
                self._capacity // 4, Texture.T_float, Texture.F_rgba32, GeomEnums.UH_dynamic
            )
        if rows.size:
            memory_of(self._buffer, np.float32)[: rows.size] = rows.ravel()
        if len(rows) != self._count:
            self._count = len(rows)
            for node in self._nodes:
                # To Panda, a count of 0 means one ordinary copy.
                if self._count:
                    node.set_instance_count(self._count)
                    node.show()
                else:
                    node.hide()

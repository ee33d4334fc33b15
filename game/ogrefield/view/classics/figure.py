"""One ogre that goes wherever it is put, on the ground or off it."""

import math
from collections.abc import Sequence

import numpy as np
from panda3d.core import Texture

from ogrefield.view.classics.props import Place
from ogrefield.view.scene import ogres
from ogrefield.view.scene.resources import model
from ogrefield.view.scene.stage import Instances, Layer, Stage


class _Footed(Instances):
    """The ogre's shader plants its feet on `heights`, so this gets a level ground of its own."""

    def __init__(self, stage: Stage, name: str) -> None:
        super().__init__(stage)
        self.draw(model(name), "ogre", Layer.ACTORS).cast(model(name), "ogre")
        self._ground = Texture("footing")
        self._ground.setup_2d_texture(1, 1, Texture.T_float, Texture.F_r32)
        for node in self._nodes:
            node.set_shader_input("heights", self._ground)

    def stand_on(self, height: float) -> None:
        self._ground.set_ram_image(np.float32(height).tobytes())


class Figure:
    def __init__(
        self, stage: Stage, name: str, colour: Sequence[float], scale: float = 1, quirk: float = 0
    ) -> None:
        self.row = row = np.zeros(ogres.WIDTH, np.float32)
        row[ogres.COLOUR], row[ogres.SCALE], row[ogres.QUIRK], row[ogres.GRAB] = colour, scale, quirk, 1
        self._body = _Footed(stage, name)

    def crown(self) -> None:
        self.row[ogres.CROWNED] = 1

    def hold_up_right_hand(self) -> None:
        self.row[ogres.ARMED] = 1

    def grab(self) -> None:
        """Reaches out, and raises its fist."""
        self.row[ogres.GRAB] = 0

    def face(self, way: tuple[float, float], dt: float) -> None:
        east, north = way
        to_turn = (math.atan2(-east, north) - self.row[ogres.HEADING] + math.pi) % math.tau - math.pi
        self.row[ogres.HEADING] += to_turn * -math.expm1(-ogres.TURN_RATE * dt)

    def draw(
        self, at: Place, dt: float, leap: float | None = None, dazed: bool = False, glad: bool = False
    ) -> None:
        """`leap` is how far through a jump it is, from 0 to 1."""
        row = self.row
        row[ogres.PLACE] = tuple(at)
        wanted = (leap is not None, False, dazed, glad)
        row[ogres.POSES] += (wanted - row[ogres.POSES]) * -math.expm1(-ogres.POSE_RATE * dt)
        row[ogres.GRAB] = min(row[ogres.GRAB] + dt / ogres.GRAB_SECONDS, 1)
        if leap is not None:
            row[ogres.PHASE] = 0.3 + 0.25 * leap  # the part of a stride with the legs furthest apart
        self._body.stand_on(row[ogres.PLACE][2])
        self._body.show(row[None])

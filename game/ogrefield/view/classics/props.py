"""Rigid things and flat marks, listed afresh for each frame."""

from collections.abc import Iterable, Sequence

import numpy as np
from panda3d.core import Quat, Vec3

from ogrefield.view.scene.resources import cards, model
from ogrefield.view.scene.stage import Instances, Layer, Stage

Place = Iterable[float]  # x, y and z
UPRIGHT = Quat.ident_quat()
SHADE = (0.02, 0.02, 0.04)


def turned(degrees: float, axis: tuple[float, float, float] = (0, 0, 1)) -> Quat:
    turn = Quat()
    turn.set_from_axis_angle(degrees, Vec3(*axis).normalized())
    return turn


class _Listed:
    def __init__(self, instances: Instances) -> None:
        self._instances = instances
        self._rows: list[tuple[float, ...]] = []

    def show(self) -> None:
        """Those added since the last call."""
        self._instances.show(np.array(self._rows, np.float32))
        self._rows = []


class Props(_Listed):
    def __init__(self, stage: Stage, name: str, *switches: str, casts_shadow: bool = True) -> None:
        instances = Instances(stage).draw(model(name), "prop", Layer.SCENERY, *switches)
        super().__init__(instances.cast(model(name), "prop") if casts_shadow else instances)

    def add(
        self,
        at: Place,
        scale: float = 1,
        turn: Quat = UPRIGHT,
        colour: Sequence[float] = (1, 1, 1),
        glow: float = 0,
    ) -> None:
        self._rows.append((*at, scale, turn[0], turn[1], turn[2], turn[3], *colour[:3], glow))


class Marks(_Listed):
    def __init__(self, stage: Stage) -> None:
        super().__init__(Instances(stage).draw(cards(1), "mark", Layer.DECALS))

    def add(
        self,
        at: Place,
        radius: float,
        colour: Sequence[float],
        opacity: float,
        hole: float = 0,
        blur: float = 0,
    ) -> None:
        """`hole` and `blur` are shares of the radius."""
        self._rows.append((*at, radius, *colour[:3], opacity, hole, blur, 0, 0))

"""Rings under the player and the selected ogre, an arc to that ogre's target, and a conductor's ripples."""

import itertools
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ogrefield.view.scene import ogres
from ogrefield.view.scene.resources import Floats, cards, sheet
from ogrefield.view.scene.stage import Instances, Layer, Stage

ARC_DOTS = 40  # as in assets/shaders/arc.glsl
OGRE_RING = 2.3  # metres in radius
TARGET_RING = 1.9
SELECTED = (1.0, 1.0, 1.0)
PLAYER = (1.0, 0.84, 0.3)
RIPPLE = (1.0, 0.9, 0.55)
RIPPLE_SECONDS, RIPPLE_RADIUS = 1.4, 10.0  # in which it closes in on a pickup, from so many metres
RIPPLE_DELAYS = (0.0, 0.25, 0.5)  # seconds
MOST_RIPPLED = 24  # pickups at once


class Markers:
    def __init__(self, stage: Stage) -> None:
        self.selected: int | None = None
        self.player: int | None = None
        self.conducted = False
        self._rings = Instances(stage).draw(sheet(5, 5), "ring", Layer.DECALS)
        self._arc = Instances(stage).draw(cards(ARC_DOTS), "arc", Layer.GLOW)

    def draw(self, targets: NDArray[np.int32], ogre_rows: Floats, gem_rows: Floats, clock: float) -> None:
        rings: list[tuple[float, ...]] = []  # rows for assets/shaders/ring.glsl
        arcs: list[tuple[float, ...]] = []  # and for arc.glsl
        if self.player is not None and self.player != self.selected:
            x, y, _, scale = ogre_rows[self.player, :4]
            rings.append((x, y, OGRE_RING * scale, 0, *PLAYER, 0))
        if self.selected is not None:
            ogre = ogre_rows[self.selected]
            rings.append((*ogre[:2], OGRE_RING * ogre[ogres.SCALE], 1, *SELECTED, 0))
            if 0 <= targets[self.selected] < len(gem_rows):
                gem = gem_rows[targets[self.selected]]
                rings.append((*gem[:2], TARGET_RING * ogre[ogres.SCALE], 1, *ogre[ogres.COLOUR], 0))
                arcs.append((*ogre[:4], *gem, *ogre[ogres.COLOUR], 0))
        if self.conducted:
            rings += _ripples(gem_rows, clock)
        self._rings.show(np.array(rings, np.float32))
        self._arc.show(np.array(arcs, np.float32))


def _ripples(gem_rows: Floats, clock: float) -> Iterator[tuple[float, ...]]:
    fresh = gem_rows[gem_rows[:, 3] > clock - RIPPLE_SECONDS - RIPPLE_DELAYS[-1]][:MOST_RIPPLED]
    for (x, y, _, appeared), delay in itertools.product(fresh.tolist(), RIPPLE_DELAYS):
        if 0 <= (done := (clock - appeared - delay) / RIPPLE_SECONDS) < 1:
            yield x, y, RIPPLE_RADIUS * (1 - done**2), 1, *RIPPLE, 0

"""Where the camera is and what it can see, in a form that numpy can use."""

import math

import numpy as np
from direct.showbase.ShowBase import ShowBase
from numpy.typing import NDArray

from ogrefield.view.scene.land import Land
from ogrefield.view.scene.resources import Floats

# Scenery is sorted into seen and unseen only after the camera has shifted or turned this much.
SHIFT = 2.0  # metres
TURN = 0.04  # radians


class Viewpoint:
    def __init__(self, base: ShowBase, land: Land) -> None:
        placed = base.cam.get_mat(base.render)
        self.eye = placed.get_row3(3)
        self.right, self.forward, self.up = (placed.get_row3(row).normalized() for row in range(3))
        self.spread = tuple(math.tan(math.radians(angle) / 2) for angle in base.camLens.get_fov())
        self.altitude = max(self.eye.z - float(land.height_at(self.eye.x, self.eye.y)), 0.0)
        # Roughly where the gaze meets the ground, but never far off for a camera that looks level.
        self.range = (self.altitude + 2) / max(-self.forward.z, 0.25)
        self.focus = self.eye + self.forward * self.range
        self._eye = np.array(self.eye, np.float32)
        self._axes = np.array([tuple(self.right), tuple(self.up), tuple(self.forward)], np.float32)

    def is_near(self, other: "Viewpoint") -> bool:
        turned = max((self.forward - other.forward).length(), (self.right - other.right).length())
        return (self.eye - other.eye).length() < SHIFT and turned < TURN and self.spread == other.spread

    def survey(self, points: Floats, radius: float | Floats) -> tuple[NDArray[np.bool_], Floats]:
        """Which spheres are in view, with room for the camera to shift and turn, and how far off each is."""
        across, up, ahead = self._axes @ (points - self._eye).T
        distance = np.sqrt(across * across + up * up + ahead * ahead)
        slack = (distance * TURN + (radius + SHIFT)) * math.hypot(1, max(self.spread))
        beyond = np.maximum(np.abs(across) - ahead * self.spread[0], np.abs(up) - ahead * self.spread[1])
        return beyond < slack, distance

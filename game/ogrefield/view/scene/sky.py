"""The sky, with its sun and clouds, and the haze that distance adds."""

from ogrefield.view.scene.land import Land
from ogrefield.view.scene.resources import picture, sheet
from ogrefield.view.scene.stage import Layer, Stage
from ogrefield.view.scene.viewpoint import Viewpoint

HAZE_DISTANCE = 620.0  # metres at which haze is half as thick as it gets, for a camera on the ground
HAZE_LIFT = 5.0  # metres more for each metre of altitude, so that a view of the whole field stays clear


class Sky:
    def __init__(self, stage: Stage, land: Land) -> None:
        dome = stage.add(sheet(25, 49), "sky", Layer.SKY)
        dome.set_shader_input("clouds", picture("clouds", False))
        self._haze = stage.uniform("haze")
        self._distance = HAZE_DISTANCE * land.grandeur**0.7

    def update(self, view: Viewpoint) -> None:
        self._haze[0] = (self._distance + HAZE_LIFT * view.altitude, view.altitude, 0, 0)

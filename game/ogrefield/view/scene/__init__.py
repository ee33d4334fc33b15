"""The 3D picture of a match: one file for each thing on screen."""

from ogrefield.view.scene.events import Event, Happening
from ogrefield.view.scene.landscape import Landscape
from ogrefield.view.scene.scene import Scene

__all__ = ["Event", "Happening", "Landscape", "Scene"]

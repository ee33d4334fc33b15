"""The 3D picture of a match: one file for each thing on screen."""

from game.view.scene.events import Event, Happening
from game.view.scene.landscape import Landscape
from game.view.scene.scene import Scene

__all__ = ["Event", "Happening", "Landscape", "Scene"]

"""Where the diagram's boxes are: laid out, panned and zoomed, and gliding there when that changes."""

import math

import numpy as np
from numpy.typing import NDArray

from game.level import Level
from game.view.hud.hierarchy_layout import lay_out
from game.view.widgets.rect import Point, Rect

BOX = np.array([140.0, 46.0])
UPRIGHT_PITCH = (152, 78)  # from one box to the next, with groups above their members
SIDEWAYS_PITCH = (196, 54)  # and with groups to their left
UPRIGHT_BONUS = 1.25  # upright reads better, so it may be this much smaller
ZOOMS = (0.05, 1.5)
LARGEST_FIT = 1.1
READABLE = 0.55  # the least zoom at which names can be read
SLIM_ZOOM = 0.8  # a sideways diagram keeps this width as it shrinks, which leaves room for the names
WHEEL_ZOOM = 1.2
GLIDE = 14.0  # e-foldings a second
BORDER = 14


class Viewport:
    def __init__(self) -> None:
        self.boxes: dict[str, Rect] = {}
        self.upright, self.zoom = True, 1.0
        self.revision = 0  # counts the times that the boxes have moved
        self.fitted = True  # until the designer pans or zooms
        self._laid_out: tuple[Level, Rect] | None = None
        self._places: dict[str, Point] = {}  # the boxes' centres, at a zoom of 1
        self._wanted_zoom, self._middle = 1.0, np.zeros(2)  # the place at the frame's centre
        self._least_width = 0.0  # as a zoom
        self._centres = np.zeros((0, 2))  # on the canvas, in the order of `_places`

    def follow(self, level: Level, frame: Rect, dt: float) -> None:
        if self._laid_out is None or self._laid_out[0] is not level or self._laid_out[1] != frame:
            self._lay_out(level, frame)
        places = np.array(list(self._places.values()))
        if self.fitted:
            self._wanted_zoom = _fit(places.max(axis=0) - places.min(axis=0), frame)
            self._middle = (places.max(axis=0) + places.min(axis=0)) / 2
        self._middle = np.clip(self._middle, places.min(axis=0), places.max(axis=0))
        goals = (places - self._middle) * self._scale(self._wanted_zoom) + frame.centre
        self._centres = np.where(np.isnan(self._centres), goals, self._centres)
        if self.boxes and np.array_equal(goals, self._centres) and self.zoom == self._wanted_zoom:
            return
        left = math.exp(-GLIDE * dt) if np.abs(goals - self._centres).max() > 1 else 0.0
        self._centres = goals + (self._centres - goals) * left
        self.zoom = self._wanted_zoom + (self.zoom - self._wanted_zoom) * left
        size = (BOX * self._scale(self.zoom)).tolist()
        centres = zip(self._places, self._centres.tolist(), strict=True)
        self.boxes = {name: Rect.around(centre, *size) for name, centre in centres}
        self.revision += 1

    def pan(self, by: Point) -> None:
        self.fitted = False
        self._middle = self._middle - np.array(by) / self._scale(self._wanted_zoom)

    def zoom_at(self, offset: Point, notches: float) -> None:
        """The point at this offset from the frame's centre stays where it is."""
        self.pan((-offset[0], -offset[1]))
        self._wanted_zoom = min(max(self._wanted_zoom * WHEEL_ZOOM**notches, ZOOMS[0]), ZOOMS[1])
        self.pan(offset)

    def reveal(self, name: str, frame: Rect) -> None:
        if self._wanted_zoom < READABLE or not (self.fitted or frame.holds(self.boxes[name].centre)):
            self.fitted, self._middle = False, np.array(self._places[name])
            self._wanted_zoom = max(self._wanted_zoom, 0.8)

    def _scale(self, zoom: float) -> NDArray[np.float64]:
        return np.array([max(zoom, self._least_width), zoom])

    def _lay_out(self, level: Level, frame: Rect) -> None:
        layout = lay_out(level)
        spread = np.array([layout.breadth - 1, layout.depth - 1])
        upright, sideways = _fit(spread * UPRIGHT_PITCH, frame), _fit(spread[::-1] * SIDEWAYS_PITCH, frame)
        if self.fitted:
            self.upright = upright >= READABLE and upright * UPRIGHT_BONUS >= sideways
        widest = _fit(np.array([spread[1] * SIDEWAYS_PITCH[0], 0]), frame)
        self._least_width = 0.0 if self.upright else min(widest, SLIM_ZOOM)
        self._places = {
            name: (across * UPRIGHT_PITCH[0], depth * UPRIGHT_PITCH[1])
            if self.upright
            else (depth * SIDEWAYS_PITCH[0], across * SIDEWAYS_PITCH[1])
            for name, (across, depth) in layout.places.items()
        }
        nowhere = (math.nan, math.nan)  # a new box appears in its place
        self._centres = np.array([self.boxes[n].centre if n in self.boxes else nowhere for n in self._places])
        self._laid_out, self.boxes = (level, frame), {}


def _fit(spread: NDArray[np.float64], frame: Rect) -> float:
    """The zoom at which boxes whose centres are so spread fill the frame."""
    room = np.array([frame.width, frame.height]) - 2 * BORDER
    return float(np.clip((room / (spread + BOX)).min(), ZOOMS[0], LARGEST_FIT))

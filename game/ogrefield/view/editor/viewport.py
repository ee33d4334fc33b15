"""Where the diagram's boxes are: laid out, panned and zoomed, and gliding there when that changes."""

import math

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Level
from ogrefield.view.hierarchy_layout import Layout, Link, lay_out
from ogrefield.view.widgets.rect import Point, Rect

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
MOST_WIDENING = 90  # of a box, for long names


class Viewport:
    def __init__(self) -> None:
        self.visible: dict[str, Rect] = {}
        self.links: list[Link] = []  # that may be in view
        self.upright, self.zoom = True, 1.0
        self.revision = 0  # counts the times that the boxes have moved
        self.fitted = True  # until the designer pans or zooms
        self._wider = np.zeros(2)  # than usual, for each box and each pitch
        self._layout: Layout | None = None
        self._frame: Rect | None = None
        self._rows: dict[str, int] = {}
        self._places = np.zeros((0, 2))  # the boxes' centres, at a zoom of 1
        self._wanted_zoom, self._middle = 1.0, np.zeros(2)  # the place at the frame's centre
        self._least_width = 0.0  # as a zoom
        self._centres = np.zeros((0, 2))  # on the canvas

    def box(self, name: str) -> Rect:
        """On the canvas, in or out of the frame."""
        return Rect.around(self._centres[self._rows[name]].tolist(), *self._box_size)

    def ends_of_links(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Where each of `links` leaves its group's box, and where it meets its member's."""
        rows = np.array([(self._rows[link.group], self._rows[link.member]) for link in self.links])
        edge = np.multiply(self._box_size, (0, 0.5) if self.upright else (0.5, 0))
        return self._centres[rows[:, 0]] + edge, self._centres[rows[:, 1]] - edge

    def follow(self, level: Level, frame: Rect, dt: float, widest: float = 0) -> None:
        """`widest` is the width that its longest name or caption needs in a box."""
        layout = self._layout if self._layout and self._layout.level is level else lay_out(level)
        is_new = layout is not self._layout or frame != self._frame
        if is_new:
            self._wider[0] = np.clip(widest - BOX[0], 0, MOST_WIDENING)
            self._arrange(layout, frame)
        places, (low, high) = self._places, self._bounds
        if self.fitted:
            self._wanted_zoom = self._fit(high - low, frame)
            self._middle = (high + low) / 2
        self._middle = np.clip(self._middle, low, high)
        goals = (places - self._middle) * self._scale(self._wanted_zoom) + frame.centre
        self._centres = np.where(np.isnan(self._centres), goals, self._centres)
        if not is_new and np.array_equal(goals, self._centres) and self.zoom == self._wanted_zoom:
            return
        left = math.exp(-GLIDE * dt) if np.abs(goals - self._centres).max() > 1 else 0.0
        self._centres = goals + (self._centres - goals) * left
        self.zoom = self._wanted_zoom + (self.zoom - self._wanted_zoom) * left
        size = (BOX + self._wider) * self._scale(self.zoom)
        self._box_size = size.tolist()
        corners = np.array([frame[:2], (frame.right, frame.bottom)])
        names, self.links = layout.in_view(self._centres, corners[0] - size / 2, corners[1] + size / 2)
        self.visible = {name: self.box(name) for name in names}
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
        if self._wanted_zoom < READABLE or not (self.fitted or frame.holds(self.box(name).centre)):
            self.fitted, self._middle = False, self._places[self._rows[name]]
            self._wanted_zoom = max(self._wanted_zoom, 0.8)

    def _scale(self, zoom: float) -> NDArray[np.float64]:
        return np.array([max(zoom, self._least_width), zoom])

    def _arrange(self, layout: Layout, frame: Rect) -> None:
        spread = np.array([layout.breadth - 1, layout.depth - 1])
        upright_pitch, sideways_pitch = self._wider + UPRIGHT_PITCH, self._wider + SIDEWAYS_PITCH
        upright = self._fit(spread * upright_pitch, frame)
        sideways = self._fit(spread[::-1] * sideways_pitch, frame)
        if self.fitted:
            self.upright = upright >= READABLE and upright * UPRIGHT_BONUS >= sideways
        widest = self._fit(np.array([spread[1] * sideways_pitch[0], 0]), frame)
        self._least_width = 0.0 if self.upright else min(widest, SLIM_ZOOM)
        spots = layout.spots
        self._places = spots * upright_pitch if self.upright else spots[:, ::-1] * sideways_pitch
        self._bounds = self._places.min(axis=0), self._places.max(axis=0)
        centres = np.vstack([self._centres, (math.nan, math.nan)])  # a new box appears in its place
        self._centres = centres[[self._rows.get(name, -1) for name in layout.names]]
        self._layout, self._frame, self._rows = layout, frame, layout.rows

    def _fit(self, spread: NDArray[np.float64], frame: Rect) -> float:
        """The zoom at which boxes whose centres are so spread fill the frame."""
        room = np.array([frame.width, frame.height]) - 2 * BORDER
        return float(np.clip((room / (spread + BOX + self._wider)).min(), ZOOMS[0], LARGEST_FIT))

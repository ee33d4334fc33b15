"""What the picture must keep clear of, though the rules know nothing of it: crags, tents and trunks."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ogrefield.view.scene.land import bilinear
from ogrefield.view.scene.resources import Floats

ROOM = {"tent": 3.7, "totem": 1.6, "oak": 1.4, "pine": 1.4}  # metres from its middle to a passing ogre's
CRAG_HEIGHT, CRAG_RADIUS = 5.2, 3.2  # metres, at a scale of 1
RETURN = 5.0  # e-foldings a second, by which an ogre that has stepped aside comes back to its path
MOST_OGRES = 200  # in a larger crowd nobody is seen closely enough for it to matter


class Obstacles:
    """Any thread can make it."""

    def __init__(self, planted: dict[str, Floats], size: float) -> None:
        from scipy.ndimage import maximum_filter
        from scipy.spatial import KDTree

        self.spots = np.vstack([planted[name][:, :2] for name in ROOM])
        self.rooms = np.repeat(list(ROOM.values()), [len(planted[name]) for name in ROOM])
        self.index = KDTree(self.spots)
        crags = planted["crag"]
        self._cell = CRAG_RADIUS * float(crags[:, 3].max(initial=1))
        tops = np.zeros((int(size / self._cell) + 8,) * 2, np.float32)  # it repeats, so it has a margin
        column, row = np.round(crags[:, :2] / self._cell).astype(int).T
        np.maximum.at(tops, (row, column), CRAG_HEIGHT * crags[:, 3] * (1 + crags[:, 11]))
        self._tops = maximum_filter(tops, 5, mode="wrap")

    def rock_height(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Above the ground: no less than any crag's there, and falling smoothly to 0 beside it."""
        column, row = (np.clip(np.divide(each, self._cell), -4, len(self._tops) - 4) for each in (x, y))
        return bilinear(self._tops, column, row)


class Sidesteps:
    """Draws each ogre a little off its true path, to take it round whatever stands on that."""

    def __init__(self, obstacles: Obstacles) -> None:
        self._obstacles = obstacles
        self._true: Floats = np.zeros((0, 2), np.float32)
        self._offsets = self._true

    def around(self, places: Floats, seconds: float) -> Floats:
        """`seconds` is the time since the last call, and infinite after a jump."""
        obstacles = self._obstacles
        if len(places) > MOST_OGRES or not len(obstacles.spots):
            return places
        if len(places) != len(self._true) or math.isinf(seconds):
            self._true, self._offsets = places, np.zeros_like(places)
        steps, drawn = places - self._true, places + self._offsets * math.exp(-RETURN * seconds)
        nearest = obstacles.index.query(drawn, 1)[1]
        spots, rooms = obstacles.spots[nearest], obstacles.rooms[nearest, None]
        outward, distances = _bearings(drawn - spots)
        # The part of a step that would lead inwards goes along the rim instead, on the side that it is on.
        along = outward[:, ::-1] * (-1, 1)
        along *= np.where((steps * along).sum(axis=1, keepdims=True) < 0, -1, 1)
        inwards = np.clip(-(steps * outward).sum(axis=1, keepdims=True), 0, rooms)
        on_rim = spots + rooms * _bearings(outward * rooms + along * inwards)[0]
        drawn = np.where(distances < rooms, on_rim, drawn)
        self._true, self._offsets = places, drawn - places
        return drawn.astype(np.float32)


def _bearings(offsets: Floats) -> tuple[Floats, Floats]:
    """Unit vectors, and lengths."""
    offsets = np.add(offsets, (1e-6, 0))
    lengths = np.linalg.norm(offsets, axis=1, keepdims=True)
    return offsets / lengths, lengths

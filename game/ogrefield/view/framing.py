"""Finds where a camera must stand to show the whole field between the panels."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ogrefield.view.widgets.rect import Rect

BORDER = 8  # units between the field and a panel or the window's edge
HALVINGS = 7  # of the range of distances
# Sideways and upwards, in distances. The smallest come first, so that the field stays as central as it can.
_GRID = np.stack(np.meshgrid(np.linspace(-0.36, 0.36, 25), np.linspace(-0.2, 0.2, 15)), -1).reshape(-1, 2)
SHIFTS = _GRID[np.argsort(np.hypot(*_GRID.T), kind="stable")]


def frame_points(
    points: NDArray[np.floating], window: Rect, panels: Sequence[Rect], focal: float, furthest: float
) -> tuple[float, float, float] | None:
    """The least distance at which every point shows, and the shift that does it. None if there is none.

    `points` are [point, right up ahead] from the place looked at. `focal` is the lens's length, in units.
    """
    best, near, far, distance = None, max(-points[:, 2].min(), 0), furthest, furthest
    for _ in range(HALVINGS + 1):
        places = (points[:, :2] - SHIFTS[:, None] * distance) * (focal / (points[:, 2:] + distance))
        x, y = window.centre[0] + places[..., 0], window.centre[1] - places[..., 1]
        clear = np.flatnonzero(_inside(window.inset(BORDER), x, y).all(axis=1))
        for panel in panels:
            clear = clear[~_inside(panel.inset(-BORDER), x[clear], y[clear]).any(axis=1)]
        if len(clear):
            aside, above = SHIFTS[clear[0]].tolist()
            best, far = (distance, aside, above), distance
        elif best is None:
            return None
        else:
            near = distance
        distance = float(near + far) / 2
    return best


def _inside(rect: Rect, x: NDArray[np.floating], y: NDArray[np.floating]) -> NDArray[np.bool_]:
    return (rect.x < x) & (x < rect.right) & (rect.y < y) & (y < rect.bottom)

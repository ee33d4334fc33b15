"""Stars, which the fonts lack."""

import numpy as np

from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE, Canvas
from ogrefield.view.widgets.rect import Point

UNLIT = (0.3, 0.34, 0.42, 1.0)  # opaque, since a star's strokes overlap
PITCH = 2.3  # radii from one star to the next
_TURNS = np.arange(10) * np.pi / 5
_RIM = np.column_stack([np.sin(_TURNS), -np.cos(_TURNS)]) * np.tile([0.85, 0.42], 5)[:, None]
_STARTS, _ENDS = np.vstack([_RIM, _RIM[::2]]), np.vstack([np.roll(_RIM, 1, 0), np.zeros((5, 2))])


def draw_star(canvas: Canvas, centre: Point, radius: float, is_lit: bool) -> None:
    colour = theme.GOLD if is_lit else UNLIT
    canvas.segments(_STARTS * radius + centre, _ENDS * radius + centre, colour, 0.34 * radius)
    canvas.dot(centre, 0.45 * radius, colour)


def draw_stars(canvas: Canvas, at: Point, radius: float, lit: int, count: int, align: float = CENTRE) -> None:
    left = at[0] - align * count * PITCH * radius
    for index in range(count):
        draw_star(canvas, (left + (index + 0.5) * PITCH * radius, at[1]), radius, index < lit)

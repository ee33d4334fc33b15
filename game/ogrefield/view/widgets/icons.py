"""Small pictures for buttons, as strokes through points that lie within 8 units of the centre."""

from itertools import pairwise

from ogrefield.view.widgets.canvas import Canvas
from ogrefield.view.widgets.rect import Point
from ogrefield.view.widgets.theme import Colour

# Each is the strokes' width, then the strokes.
ICONS: dict[str, tuple[float, list[list[Point]]]] = {
    "play": (3.6, [[(-3, -5), (5, 0), (-3, 5), (-3, -5)], [(-2, 0), (2, 0)]]),
    "pause": (3.6, [[(-3.5, -5), (-3.5, 5)], [(3.5, -5), (3.5, 5)]]),
    "step": (3, [[(-5, -4.5), (1, 0), (-5, 4.5), (-5, -4.5)], [(-4, 0), (0, 0)], [(5.5, -5), (5.5, 5)]]),
    "minus": (2.6, [[(-5, 0), (5, 0)]]),
    "plus": (2.6, [[(-5, 0), (5, 0)], [(0, -5), (0, 5)]]),
    "menu": (2.4, [[(-6, y), (6, y)] for y in (-5, 0, 5)]),
    "close": (2.2, [[(-4, -4), (4, 4)], [(-4, 4), (4, -4)]]),
    "expand": (1.8, [[(0, -4), (4, -4), (4, 0)], [(0, 4), (-4, 4), (-4, 0)]]),
}


def draw_icon(canvas: Canvas, name: str, centre: Point, colour: Colour) -> None:
    width, strokes = ICONS[name]
    for stroke in strokes:
        for start, end in pairwise([(centre[0] + x, centre[1] + y) for x, y in stroke]):
            canvas.line(start, end, colour, width)

"""Colours, type and spacing. Lengths are in units: the window is at least 1280 by 720 of them."""

from typing import NamedTuple

Colour = tuple[float, float, float, float]  # sRGB and opacity, each from 0 to 1

INK = (0.05, 0.07, 0.11, 1.0)
PANEL = (0.05, 0.07, 0.11, 0.8)
SOLID_PANEL = (0.06, 0.08, 0.125, 0.95)
WELL = (1.0, 1.0, 1.0, 0.09)
HOVER = (1.0, 1.0, 1.0, 0.2)
TRACK = (1.0, 1.0, 1.0, 0.1)  # the empty part of a bar
WHITE = (1.0, 1.0, 1.0, 1.0)
MUTED = (0.7, 0.76, 0.83, 1.0)
FAINT = (1.0, 1.0, 1.0, 0.3)
GOLD = (1.0, 0.8, 0.28, 1.0)
BRIGHT_GOLD = (1.0, 0.89, 0.52, 1.0)
GOOD = (0.45, 0.89, 0.72, 1.0)
BAD = (1.0, 0.55, 0.48, 1.0)
GEM = (0.95, 0.78, 1.0, 1.0)

MARGIN = 16  # from the window's edge
PADDING = 12  # inside a panel
GAP = 8  # between neighbours
RADIUS = 12
LEADING = 1.35  # from one line to the next, in text sizes


class Font(NamedTuple):
    size: float
    heading: bool = False  # the rounded display face, in place of the text face


TINY = Font(11)
SMALL = Font(13)
BODY = Font(15)
LABEL = Font(15, True)
HEADING = Font(20, True)
SCORE = Font(28, True)
BANNER = Font(44, True)
HUGE = Font(120, True)


def faded(colour: Colour, opacity: float) -> Colour:
    return (colour[0], colour[1], colour[2], colour[3] * opacity)


def vivid(rgb: tuple[float, float, float]) -> Colour:
    """A team's colour, lightened if it would be lost on a dark panel."""
    lift = max(0.0, 0.45 - _brightness(rgb)) * 1.8
    red, green, blue = (part + (1 - part) * lift for part in rgb)
    return (red, green, blue, 1.0)


def is_dark(colour: Colour) -> bool:
    return _brightness(colour[:3]) < 0.2


def ink_on(colour: Colour) -> Colour:
    return INK if _brightness(colour[:3]) > 0.6 else WHITE


def _brightness(rgb: tuple[float, ...]) -> float:
    return 0.3 * rgb[0] + 0.59 * rgb[1] + 0.11 * rgb[2]

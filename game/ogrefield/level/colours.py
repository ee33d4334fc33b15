"""Ogres' colours: the names that a level may use, and the order in which sides get them."""

import colorsys
import itertools
import re
from collections.abc import Iterator

from ogrefield.level.problems import UnknownWord

# Close to Okabe and Ito's palette, which colour-blind players can tell apart. Sides get them in this
# order: green is last because it is the hardest to see on grass.
NAMED = {
    "red": "#d9480f",
    "blue": "#0a6fd1",
    "yellow": "#f5e636",
    "purple": "#6b2fa8",
    "white": "#f4f4f0",
    "orange": "#f0a000",
    "cyan": "#63cdf5",
    "pink": "#e884bc",
    "black": "#24242b",
    "brown": "#70401c",
    "grey": "#8e9299",
    "magenta": "#c2188f",
    "navy": "#172a6e",
    "teal": "#007a80",
    "green": "#00b884",
}
SYNONYMS = {"gray": "grey", "violet": "purple", "gold": "yellow", "turquoise": "cyan"}
GOLDEN_TURN = 0.6180339887


def read_colour(text: str) -> str:
    """The one spelling of a colour: a key of NAMED, or #rrggbb in lower case."""
    colour = text.strip().lower()
    colour = SYNONYMS.get(colour, colour)
    if colour in NAMED or re.fullmatch("#[0-9a-f]{6}", colour):
        return colour
    if re.fullmatch("#[0-9a-f]{3}", colour):
        return "#" + "".join(digit * 2 for digit in colour[1:])
    if re.fullmatch("[0-9a-f]{6}", colour):
        raise ValueError(f'Write it as "#{colour}", with the quotes.')
    raise UnknownWord(colour, NAMED, f'Use "#rrggbb", with the quotes, or one of: {", ".join(NAMED)}.')


def hex_code(colour: str) -> str:
    return NAMED.get(colour, colour)


def rgb(colour: str) -> tuple[float, float, float]:
    red, green, blue = bytes.fromhex(hex_code(colour)[1:])
    return red / 255, green / 255, blue / 255


def spare_colours(used: set[str]) -> Iterator[str]:
    """An endless supply of colours other than those used: the named ones, then well-spread hues."""
    taken = {hex_code(colour) for colour in used}
    supply = itertools.chain(NAMED, map(_mixed_colour, itertools.count()))
    return (colour for colour in supply if hex_code(colour) not in taken)


def _mixed_colour(index: int) -> str:
    hue = (0.48 + 0.68 * (index * GOLDEN_TURN % 1)) % 1  # from cyan round to yellow, which skips the grass
    saturation = 0.55 + 0.45 * (index * 2**0.5 % 1)
    brightness = 0.6 + 0.4 * (index * 3**0.5 % 1)
    return "#" + bytes(round(255 * part) for part in colorsys.hsv_to_rgb(hue, saturation, brightness)).hex()

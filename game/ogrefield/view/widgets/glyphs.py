"""Letters, drawn on demand at their exact size into one texture. No character has a special meaning."""

import importlib.util
import math
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from panda3d.core import SamplerState, Texture
from PIL import Image, ImageDraw, ImageFont

from ogrefield.paths import ASSETS

SIDE = 2048  # pixels
BORDER = 2  # pixels between neighbours
LARGE = 40  # pixels; smaller letters are placed to a part of a pixel, or their spacing would be uneven
FINE = 3
WORD_SPACING = 1.3  # times the font's own, which is tight
FACES = {False: ASSETS / "fonts" / "Lato-Bold.ttf", True: ASSETS / "fonts" / "FredokaOne-Regular.ttf"}
MISSING = "\uffff"  # in no font, so it shows what a font draws for a letter that it lacks


class Glyph(NamedTuple):
    """In pixels."""

    column: int  # of its corner in the texture
    row: int
    width: int
    height: int
    left: float  # of its corner, from the pen on the baseline
    top: float
    advance: float


class Atlas:
    def __init__(self) -> None:
        self.texture = Texture("glyphs")
        self.texture.setup_2d_texture(SIDE, SIDE, Texture.T_unsigned_byte, Texture.F_red)
        self.texture.set_minfilter(SamplerState.FT_nearest)
        self.generation = 0  # glyphs from an earlier one are gone
        self.clear()

    def clear(self) -> None:
        self.generation += 1
        self._glyphs: dict[tuple[str, int, bool, int], Glyph] = {}
        self._column, self._row, self._shelf = 2 * BORDER, 0, 2 * BORDER
        self._pixels()[:] = 0
        self._pixels()[:BORDER, :BORDER] = 255  # plain shapes take their ink from here

    def glyph(self, letter: str, pixels: int, heading: bool, shift: int = 0) -> Glyph:
        """`shift` moves it to the right, by so many FINE parts of a pixel."""
        key = (letter, pixels, heading, shift if pixels < LARGE else 0)
        glyph = self._glyphs.get(key)
        if glyph is None:
            fine = FINE if pixels < LARGE else 1
            font = _font(_face_with(letter, heading), pixels * fine)
            left, top, right, bottom = font.getbbox(letter, anchor="ls")
            left, top = int(left // fine), int(top // fine)
            size = (math.ceil(right / fine) + 1 - left, math.ceil(bottom / fine) - top)
            picture = Image.new("L", (size[0] * fine, size[1] * fine))
            ImageDraw.Draw(picture).text((key[3] - left * fine, -top * fine), letter, 255, font, anchor="ls")
            corner = self._store(np.asarray(picture.reduce(fine) if size[1] else picture))
            advance = font.getlength(letter) / fine * (WORD_SPACING if letter == " " else 1)
            glyph = self._glyphs[key] = Glyph(*corner, *size, left, top, advance)
        return glyph

    def _store(self, picture: NDArray[np.uint8]) -> tuple[int, int]:
        height, width = picture.shape
        if self._column + width > SIDE:
            self._column, self._row, self._shelf = 0, self._row + self._shelf, 0
        if self._row + height > SIDE:
            self.clear()
        column, row = self._column, self._row
        self._pixels()[row : row + height, column : column + width] = picture
        self._column, self._shelf = column + width + BORDER, max(self._shelf, height + BORDER)
        return column, row

    def _pixels(self) -> NDArray[np.uint8]:
        memory = memoryview(self.texture.modify_ram_image())  # type: ignore[arg-type]
        return np.frombuffer(memory, np.uint8).reshape(SIDE, SIDE)


def plain(text: str) -> str:
    """One line, with accents joined to their letters and control characters made visible."""
    if text.isascii() and text.isprintable():
        return text
    joined = unicodedata.normalize("NFC", text)
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in joined)


@lru_cache(4096)
def _face_with(letter: str, heading: bool) -> Path:
    """Our own face, or else matplotlib's DejaVu, which has Greek, Cyrillic and many symbols."""
    ours = _font(FACES[heading], 24)
    if letter == " " or list(ours.getmask(letter)) != list(ours.getmask(MISSING)):
        return FACES[heading]
    matplotlib = importlib.util.find_spec("matplotlib")
    wide = Path((matplotlib and matplotlib.origin) or "").parent / "mpl-data/fonts/ttf/DejaVuSans-Bold.ttf"
    return wide if wide.exists() else FACES[heading]


@lru_cache(48)
def _font(path: Path, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, pixels, layout_engine=ImageFont.Layout.BASIC)

"""Draws boxes, lines and text, back to front, in units that keep their proportions in any window."""

import math
import struct
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray
from panda3d.core import NodePath

from ogrefield.view.widgets.box_batch import FLOATS, BoxBatch
from ogrefield.view.widgets.glyphs import FINE, Atlas, plain
from ogrefield.view.widgets.rect import Point, Rect
from ogrefield.view.widgets.theme import BODY, INK, LEADING, MARGIN, WHITE, Colour, Font, faded

LEAST_WIDTH, LEAST_HEIGHT = 1280, 720  # units
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
BASELINE = 0.36  # below the middle of a line, in text sizes
REMEMBERED_LINES = 1024
LONGEST_LINE = 400  # characters, which is more than fit across a window
TIGHTEST = 0.8  # of its size, to which text shrinks before it is cut short
UNCLIPPED = (-1e5, -1e5, 1e5, 1e5)

_pack = struct.Struct(f"{FLOATS}f").pack


class Canvas:
    def __init__(self, parent: NodePath) -> None:
        self._atlas = Atlas()
        self._batch = BoxBatch(parent, self._atlas.texture)
        self._parts: list[bytes] = []
        self._clip = UNCLIPPED
        self._memos: dict[str, tuple[Hashable, bytes]] = {}
        self._line = lru_cache(REMEMBERED_LINES)(self._set_line)
        self.measure = lru_cache(REMEMBERED_LINES)(self._measure)
        """The width of a line of text."""
        self._generation = 0
        self._size = (LEAST_WIDTH, LEAST_HEIGHT)
        self.scale = 1.0  # pixels to the unit
        self.window = Rect(0, 0, *self._size)

    def begin(self, size: tuple[int, int]) -> None:
        """Starts a frame, in a window of so many pixels."""
        if size != self._size and min(size) > 0:
            self._size, self.scale = size, min(size[0] / LEAST_WIDTH, size[1] / LEAST_HEIGHT)
            self.window = Rect(0, 0, size[0] / self.scale, size[1] / self.scale)
            self._atlas.clear()
        if self._generation != self._atlas.generation:
            self._generation = self._atlas.generation
            self._line.cache_clear()
            self.measure.cache_clear()
            self._memos.clear()
        self._parts = []

    def end(self) -> None:
        self._batch.show(b"".join(self._parts), self._size, self.scale)

    def destroy(self) -> None:
        self._batch.root.remove_node()

    def memo(self, name: str, key: Hashable, draw: Callable[[], object]) -> None:
        """Calls `draw` only if `key` has changed, and otherwise repeats what it drew. For drawing only."""
        kept = self._memos.get(name)
        if kept is not None and kept[0] == key:
            self._parts.append(kept[1])
        else:
            first = len(self._parts)
            draw()
            self._memos[name] = (key, b"".join(self._parts[first:]))

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        outer, self._clip = self._clip, (rect.x, rect.y, rect.right, rect.bottom)
        try:
            yield
        finally:
            self._clip = outer

    def box(self, rect: Rect, colour: Colour, radius: float = 0, outline: float = 0, blur: float = 0) -> None:
        x, y, width, height = rect
        place = (x + width / 2, y + height / 2, width / 2, height / 2)
        self._parts.append(_pack(*place, 1, 0, radius, outline, 0, 0, 0, blur, *colour, *self._clip))

    def dot(self, centre: Point, radius: float, colour: Colour, outline: float = 0) -> None:
        self._parts.append(
            _pack(*centre, radius, radius, 1, 0, radius, outline, 0, 0, 0, 0, *colour, *self._clip)
        )

    def diamond(self, centre: Point, radius: float, colour: Colour) -> None:
        half, turn = radius * 0.75, math.sqrt(0.5)
        self._parts.append(
            _pack(*centre, half, half, turn, turn, half / 4, 0, 0, 0, 0, 0, *colour, *self._clip)
        )

    def line(self, start: Point, end: Point, colour: Colour, width: float = 1.5) -> None:
        dx, dy = end[0] - start[0], end[1] - start[1]
        angle = math.atan2(dy, dx)
        place = (start[0] + dx / 2, start[1] + dy / 2, (math.hypot(dx, dy) + width) / 2, width / 2)
        form = (math.cos(angle), math.sin(angle), width, 0)
        self._parts.append(_pack(*place, *form, 0, 0, 0, 0, *colour, *self._clip))

    def dots(self, centres: NDArray[np.floating], radius: float, colours: ArrayLike) -> None:
        rows = self._rows(len(centres), radius, colours)
        rows[:, :2] = centres
        self._parts.append(rows.tobytes())

    def polyline(self, points: NDArray[np.floating], colour: Colour, width: float = 2) -> None:
        self.segments(points[:-1], points[1:], colour, width)

    def segments(
        self, starts: NDArray[np.floating], ends: NDArray[np.floating], colours: ArrayLike, widths: ArrayLike
    ) -> None:
        steps = ends - starts
        angles = np.arctan2(steps[:, 1], steps[:, 0])
        rows = self._rows(len(steps), np.divide(widths, 2), colours)
        rows[:, :2] = starts + steps / 2
        rows[:, 2] += np.hypot(steps[:, 0], steps[:, 1]) / 2
        rows[:, 4], rows[:, 5] = np.cos(angles), np.sin(angles)
        self._parts.append(rows.tobytes())

    def _rows(self, count: int, radii: ArrayLike, colours: ArrayLike) -> NDArray[np.float32]:
        rows = np.empty((count, FLOATS), np.float32)
        rows[:] = (0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, *WHITE, *self._clip)
        rows[:, 2] = rows[:, 3] = rows[:, 6] = radii
        rows[:, 12:16] = colours
        return rows

    def text(
        self,
        text: str,
        at: Point,
        font: Font = BODY,
        colour: Colour = WHITE,
        align: float = LEFT,
        room: float = math.inf,
    ) -> None:
        """One line, whose middle is level with `at`. To fit `room` it shrinks a little, or is cut short."""
        self._parts.append(self._line(text, at, font, colour, align, room, self._clip))

    def headline(
        self, text: str, at: Point, font: Font, colour: Colour = WHITE, align: float = CENTRE
    ) -> None:
        """Text with a dark edge and a drop, to be read straight over the scene."""
        edge, dark = max(font.size / 22, 1), faded(INK, colour[3] ** 3)
        room = self.window.width - 2 * MARGIN
        copies = min(round(font.size / 3), 24)
        for step in range(copies):
            angle = step * math.tau / copies
            offset = (at[0] + edge * math.cos(angle), at[1] + edge * (0.5 + 1.5 * math.sin(angle)))
            self.text(text, offset, font, dark, align, room)
        self.text(text, at, font, colour, align, room)

    def wrap(self, text: str, font: Font, room: float, most_lines: int) -> list[str]:
        lines: list[str] = []
        for paragraph in text[:4000].splitlines():
            lines.append("")
            for word in paragraph.split():
                if lines[-1] and self.measure(f"{lines[-1]} {word}", font) > room:
                    lines.append("")
                lines[-1] = f"{lines[-1]} {word}".lstrip()
            if len(lines) > most_lines:
                return [*lines[: most_lines - 1], f"{lines[most_lines - 1]} …"]
        return lines

    def lines(self, lines: list[str], area: Rect, font: Font = BODY, colour: Colour = WHITE) -> None:
        """From the top left of the area. They take `font.size * LEADING` each."""
        for index, line in enumerate(lines):
            self.text(
                line, (area.x, area.y + (index + 0.5) * font.size * LEADING), font, colour, room=area.width
            )

    def _pixels(self, font: Font) -> int:
        return min(max(round(font.size * self.scale), 4), 600)

    def _measure(self, text: str, font: Font) -> float:
        pixels, glyph = self._pixels(font), self._atlas.glyph
        letters = plain(text[:LONGEST_LINE])
        return sum([glyph(letter, pixels, font.heading).advance for letter in letters]) / self.scale

    def _shrunk(self, text: str, font: Font, room: float) -> Font:
        """The largest size at which it all fits; if there is none, the size that it had."""
        pixels = self._pixels(font)
        for size in range(pixels, math.ceil(TIGHTEST * pixels) - 1, -1):
            smaller = font if size == pixels else font._replace(size=size / self.scale)
            if self.measure(text, smaller) <= room:
                return smaller
        return font

    def _shortened(self, text: str, font: Font, room: float) -> str:
        if self.measure(text, font) <= room:
            return text
        room -= self.measure("…", font)
        for count, letter in enumerate(text):
            room -= self.measure(letter, font)
            if room < 0:
                return f"{text[:count].rstrip()}…"
        return text

    def _set_line(
        self,
        text: str,
        at: Point,
        font: Font,
        colour: Colour,
        align: float,
        room: float,
        clip: tuple[float, ...],
    ) -> bytes:
        text = plain(text[:LONGEST_LINE])
        font = self._shrunk(text, font, room)
        text, scale, pixels = self._shortened(text, font, room), self.scale, self._pixels(font)
        pen = round((at[0] - align * self.measure(text, font)) * scale) + 0.0
        baseline = round(at[1] * scale + BASELINE * pixels)
        boxes, glyph = [], self._atlas.glyph
        for letter in text:
            whole, shift = divmod(round(pen * FINE), FINE)
            column, row, width, height, left, top, advance = glyph(letter, pixels, font.heading, shift)
            if height:
                centre = ((whole + left + width / 2) / scale, (baseline + top + height / 2) / scale)
                half = (width / 2 / scale, height / 2 / scale)
                boxes.append(_pack(*centre, *half, 1, 0, 0, 0, column, row, 1, 0, *colour, *clip))
            pen += advance
        return b"".join(boxes)

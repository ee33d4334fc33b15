"""The rows that the forms are made of: a label, and a slider, a field or some buttons."""

import math
import sys
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count, islice
from typing import NamedTuple

from ogrefield.level.editing import changes
from ogrefield.level.editing.completion import completions
from ogrefield.level.editing.keys import set_key
from ogrefield.level.sections.section import Section
from ogrefield.view.editor.editor_state import EditorState
from ogrefield.view.editor.text_field import Confirm, TextField
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

ROW, ROW_GAP = 26, 5
LABEL_WIDTH, NUMBER_WIDTH = 82, 48
HEADER = 34
REMOVE_WIDTH = 84
COLUMN_GAP = 20
NARROWEST_OPTION = 32  # if buttons would be narrower, a row shows only some at a time
TOGGLE = 100  # the width of one that has a name on it
LINE = 18  # the height of a line of small text

Cell = Callable[[Rect], object]


class Line(NamedTuple):
    """Of a page that scrolls."""

    draw: Cell
    height: float = ROW


def line(*cells: Cell) -> Line:
    """Side by side, and all as wide."""
    return Line(
        lambda row: [
            cell(rect) for cell, rect in zip(cells, row.columns(len(cells), COLUMN_GAP), strict=True)
        ]
    )


def split(row: Rect, right: float) -> tuple[Rect, Rect]:
    """Into what is left, and so much on the right."""
    return row._replace(width=row.width - right - theme.GAP), row._replace(x=row.right - right, width=right)


def rows(area: Rect) -> Iterator[Rect]:
    return (Rect(area.x, area.y + index * (ROW + ROW_GAP), area.width, ROW) for index in count())


class Form:
    def __init__(self, ui: Ui, state: EditorState) -> None:
        self.ui, self.state = ui, state
        self.field = TextField(ui)
        self.first_member = 0  # of those that a long list shows
        self.first_option_row = 0
        self.ogre_page = ""
        self._firsts = Counter[Hashable]()  # the first line shown of each page, or option of each row
        self._sliding: tuple[Rect, float] | None = None

    def header(self, area: Rect, name: str) -> Rect:
        """The name, to be typed over. Returns the room under it."""
        ui, state = self.ui, self.state
        title = Rect(area.x, area.y, area.width - REMOVE_WIDTH - theme.GAP, HEADER)
        self.field.draw(title, name, lambda new: state.rename(name, new), theme.HEADING)
        if ui.button(Rect(area.right - REMOVE_WIDTH, area.y, REMOVE_WIDTH, HEADER), "Remove", hint="Delete"):
            state.change(changes.remove, name)
        return area.below(HEADER + theme.GAP)

    def label(self, row: Rect, label: str, width: float = LABEL_WIDTH) -> Rect:
        """Returns the room beside it."""
        self.ui.text(label, (row.x, row.centre[1]), theme.SMALL, theme.MUTED, room=width - 6)
        return row._replace(x=row.x + width, width=row.width - width)

    def text(self, row: Rect, label: str, text: str, confirm: Confirm, blank: str = "") -> None:
        self.field.draw(self.label(row, label), text, confirm, theme.SMALL, blank)

    def formula(
        self,
        row: Rect,
        label: str,
        text: str,
        confirm: Confirm,
        names: Callable[[], Mapping[str, str]],
        others: Mapping[str, str] = {},
        blank: str = "",
    ) -> None:
        """It completes the `names`, with their measures, and the `others`."""
        room = self.label(row, label) if label else row
        self.field.draw(
            room,
            text,
            confirm,
            theme.SMALL,
            blank,
            lambda typed, caret: completions(typed, caret, names(), others),
        )

    def choice(self, row: Rect, options: Mapping[str, str], current: str) -> str | None:
        """`options` has a hint for each. Returns the one that was picked, if it is not the current one."""
        picked = self.toggles(row, options, [current])
        return None if picked == current else picked

    def toggles(
        self, row: Rect, options: Mapping[str, str], lit: Collection[str], widest: float = math.inf
    ) -> str | None:
        """Returns the one that was pressed."""
        most, first = max(int(row.width // NARROWEST_OPTION), 2), 0
        if len(options) > most:
            (row, more), most = split(row, ROW), most - 1
            self._firsts[row] += most * self.ui.button(more, "…", hint="More", font=theme.SMALL)
            first = self._firsts[row] = self._firsts[row] * (self._firsts[row] < len(options))
        row = row._replace(width=min(row.width, widest * max(len(options), 1)))
        shown = islice(options.items(), first, first + most)
        picked = [
            option
            for (option, hint), rect in zip(shown, row.columns(min(len(options), most) or 1, 3), strict=False)
            if self.ui.button(rect, option, hint=hint, chosen=option in lit, font=theme.SMALL)
        ]
        return picked[0] if picked else None

    def switch(
        self, row: Rect, label: str, on: bool, change: Callable[[bool], object], hint: str = ""
    ) -> None:
        if picked := self.choice(self.label(row, label), {"off": hint, "on": hint}, "on" if on else "off"):
            change(picked == "on")

    def explain(self, row: Rect, section: type[Section], key: str) -> None:
        """While the pointer is on its label, in the words of the schema."""
        if self.ui.hovers(label := row._replace(width=LABEL_WIDTH)):
            self.ui.hint((section.model_fields[key].description or "").replace("`", ""), label)

    def setting(
        self,
        section: Section,
        path: Sequence[str],
        stops: Sequence[float],
        label: str = "",
        change: Callable[..., None] = set_key,
    ) -> Cell:
        """A slider for the number at this path in the level, which ends in one of the section's keys."""

        def draw(row: Rect) -> None:
            key, confirm = path[-1], partial(self.state.change, change, path)
            self.number(row, label or key.capitalize(), getattr(section, key) or 0, stops, confirm)
            self.explain(row, type(section), key)

        return draw

    def heading(self, text: str, **buttons: Callable[[], object]) -> Line:
        def draw(row: Rect) -> None:
            self.ui.text(text, (row.x, row.centre[1]), theme.LABEL, theme.GOLD, room=row.width)
            if picked := self.toggles(
                split(row, REMOVE_WIDTH * len(buttons))[1], dict.fromkeys(buttons, ""), ()
            ):
                buttons[picked]()

        return Line(draw)

    def paragraph(self, text: str, width: float, colour: theme.Colour = theme.MUTED) -> Line:
        lines = self.ui.wrap(text.replace("`", ""), theme.SMALL, width, 5)
        return Line(lambda room: self.ui.lines(lines, room, theme.SMALL, colour), LINE * len(lines))

    def page(self, area: Rect, name: Hashable, lines: Sequence[Line]) -> None:
        """The wheel scrolls it if it doesn't all fit."""
        ui, heights = self.ui, [each.height + ROW_GAP for each in lines]
        last, room = len(lines), area.height + ROW_GAP
        while last and (room := room - heights[last - 1]) >= 0:
            last -= 1
        scrolled = self._firsts[name] - 2 * ui.controls.wheel * (ui.hovers(area) and not self.field.is_open)
        first = self._firsts[name] = min(max(scrolled, 0), last)
        y = area.y
        for each in lines[first:]:
            if y + each.height > area.bottom + 0.5:
                break
            each.draw(Rect(area.x, y, area.width, each.height))
            y += each.height + ROW_GAP
        if last:
            scale = area.height / sum(heights)
            ui.box(
                Rect(area.right + 5, area.y + sum(heights[:first]) * scale, 3, area.height * scale),
                theme.FAINT,
                2,
            )

    def scroll_to_end(self, name: Hashable) -> None:
        self._firsts[name] = sys.maxsize

    def number(
        self,
        row: Rect,
        label: str,
        value: float,
        stops: Sequence[float],
        confirm: Callable[[float], bool],
        label_width: float = LABEL_WIDTH,
    ) -> None:
        """A slider that clicks into `stops` and takes effect when let go, and a field for any other value."""
        ui, room = self.ui, self.label(row, label, label_width)
        track = Rect(room.x + 8, room.y + 6, room.width - NUMBER_WIDTH - 24, room.height - 12)
        if self._sliding and self._sliding[0] == track:
            value = self._sliding[1]
            if ui.controls.button is None:
                self._sliding = None
                confirm(value)
        last = max(len(stops) - 1, 1)
        share = ui.slider(track, min(range(len(stops)), key=lambda stop: abs(stops[stop] - value)) / last)
        if ui.grips(track.inset(-6)):
            self._sliding = (track, stops[round(share * (len(stops) - 1))])
        box = Rect(room.right - NUMBER_WIDTH, room.y, NUMBER_WIDTH, room.height)
        self.field.draw(box, f"{value:.7g}", lambda text: self._confirm_number(text, confirm), theme.SMALL)

    def _confirm_number(self, text: str, confirm: Callable[[float], bool]) -> bool:
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            self.state.complain("Type a number, such as 3 or 0.5.")
        return math.isfinite(number) and confirm(number)

"""The rows that the forms are made of: a label, and a slider, a field or some buttons."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from ogrefield.level.editing import changes
from ogrefield.view.editor.editor_state import EditorState
from ogrefield.view.editor.text_field import Confirm, TextField
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

ROW, ROW_GAP = 26, 5
LABEL_WIDTH, NUMBER_WIDTH = 82, 48
HEADER = 34
REMOVE_WIDTH = 84


def rows(area: Rect) -> Iterator[Rect]:
    return (Rect(area.x, area.y + index * (ROW + ROW_GAP), area.width, ROW) for index in count())


class Form:
    def __init__(self, ui: Ui, state: EditorState) -> None:
        self.ui, self.state = ui, state
        self.field = TextField(ui)
        self.first_member = 0  # of those that a long list shows
        self.first_option_row = 0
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

    def choice(self, row: Rect, options: dict[str, str], current: str) -> str | None:
        """`options` has a hint for each. Returns the one that was picked, if it is not the current one."""
        picked = [
            option
            for (option, hint), rect in zip(options.items(), row.columns(len(options), 3), strict=True)
            if self.ui.button(rect, option, hint=hint, chosen=option == current, font=theme.SMALL)
        ]
        return picked[0] if picked and picked[0] != current else None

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
        self.field.draw(box, f"{value:g}", lambda text: self._confirm_number(text, confirm), theme.SMALL)

    def _confirm_number(self, text: str, confirm: Callable[[float], bool]) -> bool:
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            self.state.complain("Type a number, such as 3 or 0.5.")
        return math.isfinite(number) and confirm(number)

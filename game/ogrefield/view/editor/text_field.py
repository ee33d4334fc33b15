"""Typing into one field at a time. Enter or a click elsewhere confirms, and Esc cancels."""

from collections.abc import Callable

from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.theme import Font
from ogrefield.view.widgets.ui import Ui

LONGEST = 500  # characters, beyond which typing adds none
SIDE_PADDING = 8
MOST_SHOWN = 120  # characters, which is more than fit
ALL_CHOSEN = theme.faded(theme.GOLD, 0.35)

Confirm = Callable[[str], bool]  # returns whether the text was accepted


class TextField:
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._open: tuple[Rect, Confirm] | None = None
        self._text, self._caret = "", 0
        self._all_chosen = False  # so that typing replaces it

    def take_input(self) -> None:
        """Call before anything else looks at the keys."""
        if self._open is None:
            return
        controls = self._ui.controls
        if controls.typed:
            self._splice(self._caret, self._caret, controls.typed)
        keys, controls.keys = controls.keys, []
        for key in keys:
            self._press(key)
        if "control-s" in keys or (self._open and controls.button and not self._ui.grips(self._open[0])):
            self.finish()
            controls.keys += {"control-s"}.intersection(keys)

    def finish(self) -> None:
        if self._open:
            self._open[1](self._text.strip())
            self._open = None

    def draw(self, rect: Rect, text: str, confirm: Confirm, font: Font = theme.BODY, blank: str = "") -> None:
        """`blank` shows while there is no text."""
        ui = self._ui
        is_open = self._open is not None and self._open[0] == rect
        if ui.clicked(rect) and not is_open:
            self._open, self._text, self._caret, self._all_chosen = (rect, confirm), text, len(text), True
        elif ui.clicked(rect):
            self._place_caret(rect, font)
        if is_open:
            self._draw_open(rect, font)
            return
        ui.box(rect, theme.HOVER if ui.hovers(rect) else theme.WELL, 7)
        at, ink = (rect.x + SIDE_PADDING, rect.centre[1]), theme.WHITE if text else theme.FAINT
        ui.text(text or blank, at, font, ink, room=rect.width - SIDE_PADDING)

    def _press(self, key: str) -> None:
        caret, length = self._caret, len(self._text)
        places = {"arrow_left": caret - 1, "arrow_right": caret + 1, "home": 0, "end": length}
        if key in places:
            self._caret, self._all_chosen = min(max(places[key], 0), length), False
        elif key == "backspace":
            self._splice(max(caret - 1, 0), caret, "")
        elif key == "delete":
            self._splice(caret, caret + 1, "")
        elif key == "control-a":
            self._all_chosen = True
        elif key == "escape" or (
            key in ("enter", "tab") and self._open and self._open[1](self._text.strip())
        ):
            self._open = None

    def _splice(self, start: int, end: int, typed: str) -> None:
        if self._all_chosen:
            start, end, self._all_chosen = 0, len(self._text), False
        typed = typed[: max(LONGEST - len(self._text) + end - start, 0)]  # a file's text may be longer
        self._text, self._caret = self._text[:start] + typed + self._text[end:], start + len(typed)

    def _first_shown(self, rect: Rect, font: Font) -> int:
        """Long text scrolls, to keep the caret in sight."""
        first, room = self._caret, rect.width - 2 * SIDE_PADDING
        while first > 0 and (room := room - self._ui.measure(self._text[first - 1], font)) > 0:
            first -= 1
        return first

    def _place_caret(self, rect: Rect, font: Font) -> None:
        first, pointer = self._first_shown(rect, font), self._ui.controls.pointer or rect.centre
        reach = pointer[0] - rect.x - SIDE_PADDING
        places = range(first, min(len(self._text), first + MOST_SHOWN) + 1)
        self._caret = min(places, key=lambda end: abs(self._ui.measure(self._text[first:end], font) - reach))
        self._all_chosen = False

    def _draw_open(self, rect: Rect, font: Font) -> None:
        ui, first = self._ui, self._first_shown(rect, font)
        x, middle, half = rect.x + SIDE_PADDING, rect.centre[1], font.size * 0.6
        caret = x + ui.measure(self._text[first : self._caret], font)
        ui.box(rect, theme.INK, 7)
        ui.box(rect, theme.GOLD, 7, outline=1.5)
        with ui.clipped(rect.inset(2)):
            if self._all_chosen:
                ui.box(Rect(x, middle - half, ui.measure(self._text[first:], font), 2 * half), ALL_CHOSEN, 2)
            ui.text(self._text[first:], (x, middle), font)
            ui.line((caret, middle - half), (caret, middle + half), theme.GOLD)

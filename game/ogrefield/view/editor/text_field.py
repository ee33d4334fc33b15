"""Typing into one field at a time. Enter or a click elsewhere confirms, and Esc cancels.

A formula's field also lists what could finish the word at the caret. Tab or a click takes one.
"""

from collections.abc import Callable

from ogrefield.level.editing.completion import Completion
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import RIGHT
from ogrefield.view.widgets.rect import Point, Rect
from ogrefield.view.widgets.theme import Font
from ogrefield.view.widgets.ui import Ui

LONGEST = 500  # characters, beyond which typing adds none
SIDE_PADDING = 8
MOST_SHOWN = 120  # characters, which is more than fit
MOST_OFFERS = 7
OFFER = (290, 24)  # its width and height
ALL_CHOSEN = theme.faded(theme.GOLD, 0.35)

Confirm = Callable[[str], bool]  # returns whether the text was accepted
Complete = Callable[[str, int], list[Completion]]  # given the text and the caret


class TextField:
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._open: tuple[Rect, Confirm] | None = None
        self._text, self._caret = "", 0
        self._all_chosen = False  # so that typing replaces it
        self._complete: Complete | None = None
        self._offers: dict[Rect, Completion] = {}  # as last drawn
        self._offer = 0  # the one that Tab takes
        self._browsed = False  # with the arrows, so that Enter takes it too

    @property
    def is_open(self) -> bool:
        return self._open is not None

    def take_input(self) -> None:
        """Call before anything else looks at the keys."""
        if self._open is None:
            return
        controls = self._ui.controls
        if controls.pressed_at and self._take_click(controls.pressed_at):
            controls.pressed_at, controls.button = None, None  # so that nothing under the list is pressed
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

    def draw(
        self,
        rect: Rect,
        text: str,
        confirm: Confirm,
        font: Font = theme.BODY,
        blank: str = "",
        complete: Complete | None = None,
    ) -> None:
        """`blank` shows while there is no text."""
        ui = self._ui
        is_open = self._open is not None and self._open[0] == rect
        if ui.clicked(rect) and not is_open:
            self._open, self._text, self._caret, self._all_chosen = (rect, confirm), text, len(text), True
            self._complete, self._offers, self._offer, self._browsed = complete, {}, 0, False
        elif ui.clicked(rect):
            self._place_caret(rect, font)
        if is_open:
            self._draw_open(rect, font)
            return
        ui.box(rect, theme.HOVER if ui.hovers(rect) else theme.WELL, 7)
        at, ink = (rect.x + SIDE_PADDING, rect.centre[1]), theme.WHITE if text else theme.FAINT
        ui.text(text or blank, at, font, ink, room=rect.width - SIDE_PADDING)

    def draw_offers(self) -> None:
        """Call after all that they may cover."""
        ui, offers, self._offers = self._ui, self._completions(), {}
        if not (offers and self._open):
            return
        field, first = self._open[0], max(self._offer - MOST_OFFERS + 1, 0)
        shown = offers[first : first + MOST_OFFERS]
        typed = self._text[min(self._first_shown(field, theme.SMALL), offers[0].start) : offers[0].start]
        x = min(field.x + ui.measure(typed, theme.SMALL), max(field.right - OFFER[0], field.x))
        height = len(shown) * OFFER[1]
        top = field.bottom + 6 if field.bottom + height + 12 < ui.window.bottom else field.y - height - 6
        ui.box(Rect(x, top, OFFER[0], height).inset(-3), theme.INK, 8)
        ui.box(Rect(x, top, OFFER[0], height).inset(-3), theme.FAINT, 8, outline=1)
        for index, offer in enumerate(shown):
            row = Rect(x, top + index * OFFER[1], *OFFER)
            self._offers[row], is_next = offer, first + index == self._offer
            if is_next or ui.hovers(row):
                ui.box(row, ALL_CHOSEN if is_next else theme.WELL, 6)
            meaning = offer.meaning + "  ·  Tab" * is_next
            ui.text(offer.text, (row.x + 6, row.centre[1]), theme.SMALL, room=row.width * 0.4)
            ui.text(meaning, (row.right - 6, row.centre[1]), theme.TINY, theme.MUTED, RIGHT, row.width * 0.56)

    def _completions(self) -> list[Completion]:
        if not (self._open and self._complete) or (self._all_chosen and self._text):
            return []
        return self._complete(self._text, self._caret)

    def _take_click(self, point: Point) -> bool:
        offer = next((offer for row, offer in self._offers.items() if row.holds(point)), None)
        if offer:
            self._splice(offer.start, offer.end, offer.text)
        return offer is not None

    def _browse(self, key: str) -> bool:
        """Returns whether the key was for the list of completions."""
        offers, step = self._completions(), {"arrow_down": 1, "arrow_up": -1}.get(key)
        if offers and step:
            self._offer, self._browsed = (self._offer + step) % len(offers), True
        elif offers and (key == "tab" or (key == "enter" and self._browsed)):
            offer = offers[self._offer]
            self._splice(offer.start, offer.end, offer.text)
        else:
            self._offer, self._browsed = 0, False
            return False
        return True

    def _press(self, key: str) -> None:
        if self._browse(key):
            return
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
        self._offer, self._browsed = 0, False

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
        self._all_chosen, self._offer = False, 0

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

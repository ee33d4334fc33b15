"""A list above the minimap, from which the player picks by a key, a click or the gamepad."""

from collections.abc import Callable, Container
from typing import NamedTuple

from ogrefield.view.hud.minimap import minimap_rect
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

ROW, TALL_ROW = 23, 34
FEW = 6  # choices, which get tall rows
TOP = 90  # units, which clears the scoreboard


class Choice(NamedTuple):
    name: str
    label: str
    action: str = ""  # whose key picks it
    key: str = ""  # or else one that can't be rebound
    hint: str = ""


class ChoiceList:
    def __init__(self, title: str, choices: list[Choice], pick: Callable[[str], None]) -> None:
        self._title, self._all, self._pick = title, choices, pick
        self._cursor = 0  # the one that the gamepad would pick

    def take_input(self, ui: Ui, open_now: Container[str]) -> None:
        if not self._all:
            return
        if way := ui.pad_key("+") - ui.pad_key("-"):
            ahead = [(self._cursor + way * step) % len(self._all) for step in range(1, len(self._all) + 1)]
            self._cursor = next((each for each in ahead if self._all[each].name in open_now), self._cursor)
        pointed = self._all[self._cursor] if ui.pad_key("enter") else None
        for choice in self._all:
            pressed = ui.action(choice.action) if choice.action else ui.key(choice.key)
            if (pressed or choice is pointed) and choice.name in open_now:
                self._pick(choice.name)

    def draw(self, ui: Ui, open_now: Container[str], standing: str | None) -> None:
        if not self._all:
            return
        below, has_pad, is_short = minimap_rect(ui), ui.controls.pad is not None, len(self._all) <= FEW
        frame = theme.PADDING + 30
        row = min(TALL_ROW if is_short else ROW, (below.y - theme.GAP - TOP - frame) / len(self._all))
        height = frame + row * len(self._all)
        caption = self._title + ": LB, RB, A" * has_pad
        inside = ui.panel(Rect(below.x, below.y - theme.GAP - height, below.width, height), caption)
        for index, choice in enumerate(self._all):
            rect = Rect(inside.x - 4, inside.y + index * row, inside.width + 8, row - 2)
            is_open, stands = choice.name in open_now, choice.name == standing
            if is_open and ui.clicked(rect):
                self._pick(choice.name)
            if (is_open and ui.hovers(rect)) or (has_pad and index == self._cursor):
                ui.box(rect, theme.HOVER, 6)
            if stands:
                ui.box(rect, theme.GOLD, 6, outline=1.5)
            if choice.hint and ui.hovers(rect):
                ui.hint(choice.hint, rect)
            ink = theme.GOLD if stands else theme.WHITE if is_open else theme.FAINT
            key = ui.controls.label(choice.action) if choice.action else choice.key
            cap = rect._replace(width=max(rect.height, ui.measure(key, theme.SMALL) + 8))
            ui.key_cap(cap, key, ink)
            font, room = theme.LABEL if is_short else theme.SMALL, rect.width - cap.width - 10
            ui.text(choice.label, (cap.right + 7, cap.centre[1]), font, ink, room=room)

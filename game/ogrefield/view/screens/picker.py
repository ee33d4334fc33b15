"""The title screen's scrolling list of levels, runs and replays."""

from pathlib import Path

from ogrefield.view.catalogue import CatalogueEntry
from ogrefield.view.sources import difficulties
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import RIGHT
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

ROW = 33


class Picker:
    def __init__(self, entries: list[CatalogueEntry], remembered: str) -> None:
        self.entries: list[CatalogueEntry] = []
        self.index = 0
        self._first = 0  # the top row in view
        self._remembered: str | None = remembered  # until it is found, or the user picks another
        self._revealed: int | None = None
        self.add(entries)

    @property
    def entry(self) -> CatalogueEntry:
        return self.entries[self.index]

    def add(self, entries: list[CatalogueEntry]) -> None:
        self.entries += entries
        names = [key_of(entry) for entry in self.entries]
        if self._remembered and self._remembered not in names:  # an easy or hard file is listed as its level
            self._remembered = str(difficulties(Path(self._remembered)).get("even", self._remembered))
        if self._remembered in names:
            self.index, self._remembered = names.index(self._remembered), None

    def draw(self, ui: Ui, area: Rect) -> None:
        rows, count = min(int(area.height // ROW), len(self.entries)), len(self.entries)
        self._pick((self.index + ui.key("arrow_down") - ui.key("arrow_up")) % count)
        if self._revealed != self.index:
            self._revealed = self.index
            self._first = min(max(self._first, self.index - rows + 1), self.index)
        if ui.hovers(area):
            self._first -= ui.controls.wheel
        track = Rect(area.right, area.y, 12, area.height)
        if ui.grips(track) and ui.controls.pointer:
            self._first = round((ui.controls.pointer[1] - area.y) / area.height * count - rows / 2)
        self._first = min(max(self._first, 0), count - rows)
        for place in range(rows):
            self._draw_row(ui, Rect(area.x, area.y + place * ROW, area.width, ROW - 2), self._first + place)
        if rows < count:
            share = area.height / count
            ui.box(Rect(area.right + 4, area.y + self._first * share, 4, rows * share), theme.FAINT, 2)

    def _pick(self, index: int) -> None:
        if index != self.index:
            self.index, self._remembered = index, None

    def _draw_row(self, ui: Ui, rect: Rect, index: int) -> None:
        entry, chosen, middle = self.entries[index], index == self.index, rect.centre[1]
        if chosen or ui.hovers(rect):
            ui.box(rect, theme.WHITE if chosen else theme.WELL, 8)
        tag = ("play" if entry.playable else "") if entry.kind == "level" else entry.kind
        ink = theme.INK if chosen else theme.BAD if entry.broken else theme.WHITE
        ui.text(entry.title, (rect.x + 10, middle), theme.BODY, ink, room=rect.width - (60 if tag else 20))
        ui.text(tag, (rect.right - 10, middle), theme.TINY, theme.INK if chosen else theme.GOLD, RIGHT)
        if ui.clicked(rect):
            self._pick(index)


def key_of(entry: CatalogueEntry) -> str:
    """How the settings remember it."""
    return entry.path.stem if entry.kind == "level" else str(entry.path)

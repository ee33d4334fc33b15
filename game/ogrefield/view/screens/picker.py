"""One of the title screen's scrolling lists: a pack's missions, or levels, runs and replays."""

from pathlib import Path

from ogrefield.campaign.packs import Mission, Pack
from ogrefield.campaign.progress import Progress
from ogrefield.view.catalogue import CatalogueEntry
from ogrefield.view.sources import difficulties
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import RIGHT
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.stars import PITCH, draw_stars
from ogrefield.view.widgets.ui import Ui

ROW = 30
STAR = 7.5  # its radius


class Picker:
    def __init__(
        self, entries: list[CatalogueEntry], remembered: str, progress: Progress, pack: Pack | None = None
    ) -> None:
        """Given a `pack`, the entries are its missions, and it opens on the one to play next."""
        self.entries, self.pack, self._progress = entries, pack, progress
        self.stars = progress.stars(pack) if pack else 0
        self._first = 0  # the top row in view
        self._revealed: int | None = None
        names = [key_of(entry) for entry in entries]
        if remembered and remembered not in names:  # an easy or hard file is listed as its level
            remembered = str(difficulties(Path(remembered)).get("even", remembered))
        self.index = names.index(remembered) if remembered in names else 0
        if pack and (remembered not in names or progress.best(self.entries[self.index].path).wins):
            self.index = pack.missions.index(progress.next_mission(pack))

    @property
    def entry(self) -> CatalogueEntry | None:
        return self.entries[self.index] if self.entries else None

    def is_open(self, entry: CatalogueEntry) -> bool:
        return not self.pack or self._progress.is_open(self.pack, Mission(entry.path.stem, entry.path))

    def draw(self, ui: Ui, area: Rect) -> None:
        rows, count = min(int(area.height // ROW), len(self.entries)), len(self.entries)
        if not count:
            return
        self.index = (self.index + ui.key("arrow_down") - ui.key("arrow_up")) % count
        if self._revealed != self.index:
            self._revealed = self.index
            self._first = min(max(self._first, self.index - rows + 1), self.index)
        if ui.hovers(area):
            self._first -= ui.controls.wheel
        track = Rect(area.right, area.y, 12, area.height)
        if ui.grips(track) and ui.controls.pointer:
            self._first = round((ui.controls.pointer[1] - area.y) / area.height * count - rows / 2)
        self._first = min(max(self._first, 0), count - rows)
        rects = {
            self._first + row: Rect(area.x, area.y + row * ROW, area.width, ROW - 2) for row in range(rows)
        }
        self.index = next((index for index, rect in rects.items() if ui.clicked(rect)), self.index)
        hovered = next((index for index, rect in rects.items() if ui.hovers(rect)), None)
        # Looking up the stars goes to the disk, for each file's full path.
        ui.memo(
            "picker",
            (self, area, self._first, self.index, hovered),
            lambda: self._draw_rows(ui, rects, hovered),
        )
        if rows < count:
            share = area.height / count
            ui.box(Rect(area.right + 4, area.y + self._first * share, 4, rows * share), theme.FAINT, 2)

    def _draw_rows(self, ui: Ui, rects: dict[int, Rect], hovered: int | None) -> None:
        for index, rect in rects.items():
            entry, chosen, middle = self.entries[index], index == self.index, rect.centre[1]
            if chosen or index == hovered:
                ui.box(rect, theme.INK if chosen else theme.WELL, 8)
            if chosen:
                ui.box(rect, theme.GOLD, 8, outline=1.5)
            is_open, right = self.is_open(entry), (rect.right - 8, middle)
            ink = theme.BAD if entry.broken else theme.WHITE if is_open else theme.FAINT
            if entry.stars and is_open:
                draw_stars(ui, right, STAR, self._progress.best(entry.path).stars, entry.stars, RIGHT)
            else:
                tag = {"level": "play" * entry.playable, "mission": "locked" * (not is_open)}
                ui.text(
                    tag.get(entry.kind, entry.kind), right, theme.TINY, theme.GOLD if is_open else ink, RIGHT
                )
            left = rect.x + (36 if self.pack else 10)
            if self.pack:
                ui.text(
                    str(index + 1), (rect.x + 26, middle), theme.LABEL, theme.MUTED if is_open else ink, RIGHT
                )
            room = right[0] - left - max(entry.stars * PITCH * STAR, 40) - 4
            ui.text(entry.title, (left, middle), theme.BODY, ink, room=room)


def key_of(entry: CatalogueEntry) -> str:
    """How the settings remember it."""
    return entry.path.stem if entry.kind == "level" else str(entry.path)

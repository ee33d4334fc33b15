"""The hierarchy as a live diagram. One that is larger than its frame is dragged or scrolled."""

from itertools import islice

import numpy as np

from game.level import Level
from game.view.hud.captions import caption
from game.view.hud.hierarchy_layout import Link, lay_out
from game.view.widgets import theme
from game.view.widgets.canvas import CENTRE, RIGHT
from game.view.widgets.rect import Point, Rect
from game.view.widgets.ui import Ui
from game.world.snapshot import Snapshot

BOX = (122, 38)
UPRIGHT_PITCH = (132, 58)  # from one box to the next, with groups above their members
SIDEWAYS_PITCH = (150, 44)  # and with groups to their left, for a hierarchy too broad for that
SCROLL = 60  # units for each notch of the wheel
MOST_LINKS = 600  # drawn at once
MOST_DOTS = 10
GROUP_FILL = (0.17, 0.21, 0.29, 1.0)
LINK = (0.55, 0.61, 0.7, 1.0)
SPELT_OUT = ("greater", "less", "formula")  # these take the whole second line, so their total gives way


class HierarchyDiagram:
    def __init__(self, level: Level, tiers: int | None = None) -> None:
        self.level, self.layout = level, lay_out(level, tiers)
        self.boxes: dict[str, Rect] = {}  # on the canvas, as last drawn; some may lie outside the frame
        self._rows = {name: row for row, name in enumerate(level.groups)}
        self._scrolled: Point | None = None
        self._arranged: tuple[Rect, Point] | None = None
        self._visible: list[str] = []
        self._links: list[Link] = []
        self._upright = True

    def size(self, room: float) -> Point:
        """Of the whole diagram, in a frame so wide."""
        layout = self.layout
        upright = self._fits_upright(room)
        columns, rows = (layout.breadth, layout.depth) if upright else (layout.depth, layout.breadth)
        pitch = UPRIGHT_PITCH if upright else SIDEWAYS_PITCH
        return (columns - 1) * pitch[0] + BOX[0], (rows - 1) * pitch[1] + BOX[1]

    def name_at(self, point: Point | None) -> str | None:
        return next((name for name in self._visible if self.boxes[name].holds(point)), None)

    def draw(self, ui: Ui, frame: Rect, snapshot: Snapshot, marked: str | None = None) -> str | None:
        """Returns the name that was clicked, if any."""
        self._scroll(ui, frame)
        with ui.clipped(frame.inset(-3)):
            ui.memo("hierarchy", (self, self._arranged, marked), lambda: self._draw_structure(ui, marked))
            numbers = (self, self._arranged, snapshot.scores.tobytes(), snapshot.utilities.tobytes())
            ui.memo("hierarchy numbers", numbers, lambda: self._draw_numbers(ui, snapshot))
        self._draw_scroll_bars(ui, frame)
        pointed = self.name_at(ui.controls.pointer) if ui.hovers(frame) else None
        if pointed:
            ui.hint(f"{pointed}: {caption(self.level, pointed)}", self.boxes[pointed])
        return pointed if ui.clicked(frame) and not ui.controls.dragged else None

    def _fits_upright(self, room: float) -> bool:
        return (self.layout.breadth - 1) * UPRIGHT_PITCH[0] + BOX[0] <= room

    def _scroll(self, ui: Ui, frame: Rect) -> None:
        width, height = self.size(frame.width)
        x, y = self._scrolled or self._first_scroll(frame)
        if ui.grips(frame):
            x, y = x - ui.controls.moved[0], y - ui.controls.moved[1]
        if ui.hovers(frame):
            y -= ui.controls.wheel * SCROLL
        self._scrolled = (_within(x, width - frame.width), _within(y, height - frame.height))
        if self._arranged != (frame, self._scrolled):
            self._arranged = (frame, self._scrolled)
            self._arrange(frame, (frame.x - self._scrolled[0], frame.y - self._scrolled[1]))

    def _first_scroll(self, frame: Rect) -> Point:
        """Brings the topmost group into view."""
        top = min(self.layout.places.values(), key=lambda place: place.depth)
        middle = top.across * SIDEWAYS_PITCH[1] + (BOX[1] - frame.height) / 2
        return 0.0, 0.0 if self._fits_upright(frame.width) else middle

    def _arrange(self, frame: Rect, corner: Point) -> None:
        self._upright = self._fits_upright(frame.width)
        pitch = UPRIGHT_PITCH if self._upright else SIDEWAYS_PITCH
        for name, place in self.layout.places.items():
            column, row = place if self._upright else place[::-1]
            self.boxes[name] = Rect(
                round(corner[0] + column * pitch[0]), round(corner[1] + row * pitch[1]), *BOX
            )
        self._visible = [name for name, box in self.boxes.items() if box.touches(frame)]
        self._links = [link for link in self.layout.links if _spanned(*self._ends(link)).touches(frame)]

    def _ends(self, link: Link) -> tuple[Point, Point]:
        group, member = self.boxes[link.group], self.boxes[link.member]
        if self._upright:
            return (group.centre[0], group.bottom), (member.centre[0], member.y)
        return (group.right, group.centre[1]), (member.x, member.centre[1])

    def _draw_structure(self, ui: Ui, marked: str | None) -> None:
        links = self._links[:MOST_LINKS]
        for link in links:
            ui.line(*self._ends(link), theme.GOLD if marked in link[:2] else LINK)
        for name in self._visible:
            self._draw_box(ui, name, name == marked)
            if name in self.level.groups and self.layout.places[name].depth == self.layout.depth - 1:
                self._draw_hidden_ogres(ui, name)
        for link in links:
            if link.affiliation != 1:
                _draw_affiliation(ui, link.affiliation, *self._ends(link))

    def _draw_box(self, ui: Ui, name: str, marked: bool) -> None:
        box = self.boxes[name]
        fill = GROUP_FILL if name in self.level.groups else (*self.level.ogres[name].rgb, 1.0)
        ui.box(box, fill, 8)
        if marked:
            ui.box(box.inset(-2), theme.GOLD, 10, outline=2)
        ink = theme.ink_on(fill)
        ui.text(name, (box.x + 8, box.y + 12), theme.SMALL, ink, room=box.width - 52)
        shares_line = name in self.level.groups and self.level.groups[name].combine not in SPELT_OUT
        room = box.width - (60 if shares_line else 12)
        ui.text(
            caption(self.level, name), (box.x + 8, box.y + 27), theme.TINY, theme.faded(ink, 0.8), room=room
        )

    def _draw_hidden_ogres(self, ui: Ui, name: str) -> None:
        """Dots along the foot of a group whose members lie too deep to be shown."""
        level, box, under = self.level, self.boxes[name], self.level.ogres_under(name)
        entries = (ogre for entry, ogre in level.ogres.items() if entry in under)
        colours = list(islice((ogre.rgb for ogre in entries for _ in range(ogre.count)), MOST_DOTS + 1))
        for index, rgb in enumerate(colours if len(colours) <= MOST_DOTS else ()):
            ui.dot(
                (box.centre[0] + (index - (len(colours) - 1) / 2) * 11, box.bottom - 1), 4, theme.vivid(rgb)
            )

    def _draw_numbers(self, ui: Ui, snapshot: Snapshot) -> None:
        for name in self._visible:
            box = self.boxes[name]
            if name in self._rows:
                total, ink = snapshot.totals[self._rows[name]], theme.WHITE
                utility = round(float(snapshot.utilities[self._rows[name]]), 1) + 0.0
                text = f"u {utility:,.{0 if abs(utility) >= 100 else 1}f}".replace("-", "−")
                colour = theme.BAD if utility < 0 else theme.GOOD
                is_spelt_out = self.level.groups[name].combine in SPELT_OUT
                ui.text(
                    text, (box.right - 8, box.y + (12 if is_spelt_out else 27)), theme.TINY, colour, RIGHT
                )
                if is_spelt_out:
                    continue
            else:
                ogres = self.level.ogre_ranges[name]
                total = np.add.reduce(snapshot.scores[ogres.start : ogres.stop])
                ink = theme.ink_on((*self.level.ogres[name].rgb, 1.0))
            ui.text(f"{total:.0f}", (box.right - 8, box.y + 12), theme.LABEL, ink, RIGHT)

    def _draw_scroll_bars(self, ui: Ui, frame: Rect) -> None:
        (width, height), (x, y) = self.size(frame.width), self._scrolled or (0, 0)
        if height > frame.height:
            share = frame.height / height
            ui.box(Rect(frame.right + 5, frame.y + y * share, 3, frame.height * share), theme.FAINT, 2)
        if width > frame.width:
            share = frame.width / width
            ui.box(Rect(frame.x + x * share, frame.bottom + 5, frame.width * share, 3), theme.FAINT, 2)


def _within(scrolled: float, overflow: float) -> float:
    """What has room to spare is centred."""
    return min(max(scrolled, 0), overflow) if overflow > 0 else overflow / 2


def _spanned(start: Point, end: Point) -> Rect:
    return Rect(min(start[0], end[0]), min(start[1], end[1]), abs(end[0] - start[0]), abs(end[1] - start[1]))


def _draw_affiliation(ui: Ui, affiliation: float, start: Point, end: Point) -> None:
    text, middle = f"×{affiliation:g}", _spanned(start, end).centre
    ui.box(Rect.around(middle, ui.measure(text, theme.TINY) + 8, 14), theme.INK, 7)
    ui.text(text, middle, theme.TINY, theme.GOLD, CENTRE)

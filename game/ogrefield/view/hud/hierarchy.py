"""The hierarchy as a live diagram. One that is larger than its frame is dragged or scrolled."""

import numpy as np

from ogrefield.level import GroupSection, Level
from ogrefield.view.captions import caption, widest_label
from ogrefield.view.cast import Cast
from ogrefield.view.hierarchy_layout import Layout, Link
from ogrefield.view.numbers import score_text
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE, RIGHT
from ogrefield.view.widgets.rect import Point, Rect
from ogrefield.view.widgets.ui import Ui
from ogrefield.world.snapshot import Snapshot

BOX = (122, 38)
MOST_WIDENING = 70  # of a box, for long names
BESIDE_NAME, BESIDE_CAPTION = 42, 14  # units of a box's width
UPRIGHT_PITCH = (132, 58)  # from one box to the next, with groups above their members
SIDEWAYS_PITCH = (150, 44)  # and with groups to their left, for a hierarchy too broad for that
DIGIT_WIDTH, UTILITY_WIDTH = 9, 34
SCROLL = 60  # units for each notch of the wheel
MOST_DOTS = 10
GROUP_FILL = (0.17, 0.21, 0.29, 1.0)
LINK = (0.55, 0.61, 0.7, 1.0)


class HierarchyDiagram:
    def __init__(self, cast: Cast, layout: Layout, widening: int = 0) -> None:
        self._cast, self.layout = cast, layout
        self._box_size, self._upright_pitch, self._sideways_pitch = (
            (width + widening, height) for width, height in (BOX, UPRIGHT_PITCH, SIDEWAYS_PITCH)
        )
        self._scrolled: Point | None = None
        self._arranged: tuple[Rect, Point] | None = None
        self._corner: Point = (0, 0)  # of the whole diagram, on the canvas
        self._visible: dict[str, Rect] = {}
        self._links: list[Link] = []
        self._upright = True

    @property
    def _level(self) -> Level:
        return self.layout.level

    def rearrange(self, layout: Layout) -> None:
        """For the same cast, after some have changed sides."""
        self.layout, self._arranged = layout, None

    def size(self, room: float) -> Point:
        """Of the whole diagram, in a frame so wide."""
        layout = self.layout
        upright = self._fits_upright(room)
        columns, rows = (layout.breadth, layout.depth) if upright else (layout.depth, layout.breadth)
        pitch = self._upright_pitch if upright else self._sideways_pitch
        return (columns - 1) * pitch[0] + self._box_size[0], (rows - 1) * pitch[1] + self._box_size[1]

    def _name_at(self, point: Point | None) -> str | None:
        return next((name for name, box in self._visible.items() if box.holds(point)), None)

    def draw(self, ui: Ui, frame: Rect, snapshot: Snapshot, marked: str | None = None) -> str | None:
        """Returns the name that was clicked, if any."""
        self._scroll(ui, frame)
        with ui.clipped(frame.inset(-3)):
            ui.memo(
                "hierarchy", (self.layout, self._arranged, marked), lambda: self._draw_structure(ui, marked)
            )
            numbers = (self.layout, self._arranged, snapshot.scores.tobytes(), snapshot.utilities.tobytes())
            ui.memo("hierarchy numbers", numbers, lambda: self._draw_numbers(ui, snapshot))
        self._draw_scroll_bars(ui, frame)
        pointed = self._name_at(ui.controls.pointer) if ui.hovers(frame) else None
        if pointed:
            ui.hint(f"{pointed}: {caption(self._level, pointed)}", self._visible[pointed])
        return pointed if ui.clicked(frame) and not ui.controls.dragged else None

    def _fits_upright(self, room: float) -> bool:
        return (self.layout.breadth - 1) * self._upright_pitch[0] + self._box_size[0] <= room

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
            self._corner = (frame.x - self._scrolled[0], frame.y - self._scrolled[1])
            self._arrange(frame)

    def _first_scroll(self, frame: Rect) -> Point:
        """Brings the topmost group into view."""
        spots = self.layout.spots
        middle = (
            spots[spots[:, 1].argmin(), 0] * self._sideways_pitch[1] + (self._box_size[1] - frame.height) / 2
        )
        return 0.0, 0.0 if self._fits_upright(frame.width) else middle

    def _arrange(self, frame: Rect) -> None:
        self._upright = self._fits_upright(frame.width)
        corners = (
            np.array(
                [(frame.x - self._box_size[0], frame.y - self._box_size[1]), (frame.right, frame.bottom)]
            )
            - self._corner
        )
        low, high = (
            corners / self._upright_pitch if self._upright else (corners / self._sideways_pitch)[:, ::-1]
        )
        names, self._links = self.layout.in_view(self.layout.spots, low, high)
        self._visible = {name: self._box(name) for name in names}

    def _box(self, name: str) -> Rect:
        place, (x, y) = self.layout.places[name], self._corner
        (column, row), pitch = (
            (place, self._upright_pitch) if self._upright else (place[::-1], self._sideways_pitch)
        )
        return Rect(round(x + column * pitch[0]), round(y + row * pitch[1]), *self._box_size)

    def _ends(self, link: Link) -> tuple[Point, Point]:
        group, member = self._box(link.group), self._box(link.member)
        if self._upright:
            return (group.centre[0], group.bottom), (member.centre[0], member.y)
        return (group.right, group.centre[1]), (member.x, member.centre[1])

    def _draw_structure(self, ui: Ui, marked: str | None) -> None:
        for link in self._links:
            ui.line(*self._ends(link), theme.GOLD if marked in link[:2] else LINK)
        for name in self._visible:
            self._draw_box(ui, name, name == marked)
            if name in self._level.groups and self.layout.places[name].depth == self.layout.depth - 1:
                self._draw_hidden_ogres(ui, name)
        for link in self._links:
            if link.affiliation != 1:
                (x, y), (to_x, to_y) = self._ends(link)
                draw_affiliation(ui, link.affiliation, ((x + to_x) / 2, (y + to_y) / 2))

    def _draw_box(self, ui: Ui, name: str, marked: bool) -> None:
        box = self._visible[name]
        fill = GROUP_FILL if name in self._level.groups else (*self._level.ogres[name].rgb, 1.0)
        ui.tile(box, fill, 8)
        if marked:
            ui.box(box.inset(-2), theme.GOLD, 10, outline=2)
        ink = theme.ink_on(fill)
        shares_line = name in self._level.groups and not _is_spelt_out(self._level.groups[name])
        room = box.width - (60 if shares_line else 12)
        ui.text(
            caption(self._level, name),
            (box.x + 8, box.y + 27),
            theme.TINY,
            theme.faded(ink, 0.8),
            room=room,
        )

    def _draw_hidden_ogres(self, ui: Ui, name: str) -> None:
        """Dots along the foot of a group whose members lie too deep to be shown."""
        level, box = self._level, self._visible[name]
        under = level.ogres_under(name)
        if len(under) > MOST_DOTS or sum(level.ogres[entry].count for entry in under) > MOST_DOTS:
            return
        entries = sorted(under, key=lambda entry: level.ogre_ranges[entry].start)
        colours = [level.ogres[entry].rgb for entry in entries for _ in level.ogre_ranges[entry]]
        for index, rgb in enumerate(colours):
            ui.dot(
                (box.centre[0] + (index - (len(colours) - 1) / 2) * 11, box.bottom - 1), 4, theme.vivid(rgb)
            )

    def _draw_numbers(self, ui: Ui, snapshot: Snapshot) -> None:
        for name, box in self._visible.items():
            group, first_line = self._level.groups.get(name), (box.right - 8, box.y + 12)
            ink = theme.WHITE if group else theme.ink_on((*self._level.ogres[name].rgb, 1.0))
            if group:
                utility = snapshot.utilities[self._cast.group_rows[name]]
                at = first_line if _is_spelt_out(group) else (box.right - 8, box.y + 27)
                _draw_utility(ui, float(utility), at)
            taken = UTILITY_WIDTH
            if not (group and _is_spelt_out(group)):
                total = score_text(self._cast.total(snapshot, name) or 0)
                ui.text(total, first_line, theme.LABEL, ink, RIGHT)
                taken = DIGIT_WIDTH * max(len(total), 2)  # not measured, or the name would flicker
            ui.text(name, (box.x + 8, box.y + 12), theme.SMALL, ink, room=box.width - 20 - taken)

    def _draw_scroll_bars(self, ui: Ui, frame: Rect) -> None:
        (width, height), (x, y) = self.size(frame.width), self._scrolled or (0, 0)
        if height > frame.height:
            share = frame.height / height
            ui.box(Rect(frame.right + 5, frame.y + y * share, 3, frame.height * share), theme.FAINT, 2)
        if width > frame.width:
            share = frame.width / width
            ui.box(Rect(frame.x + x * share, frame.bottom + 5, frame.width * share, 3), theme.FAINT, 2)


def widening_for(ui: Ui, level: Level) -> int:
    """How much wider than usual the boxes must be to hold its names."""
    widest = widest_label(
        level,
        lambda name: ui.measure(name, theme.SMALL) + BESIDE_NAME,
        lambda words: ui.measure(words, theme.TINY) + BESIDE_CAPTION,
    )
    return min(max(round(widest) - BOX[0], 0), MOST_WIDENING)


def _is_spelt_out(group: GroupSection) -> bool:
    """Then its caption takes the whole second line, and its total gives way."""
    return bool(group.formula or group.combining.sign or group.measure != "score")


def _within(scrolled: float, overflow: float) -> float:
    """What has room to spare is centred."""
    return min(max(scrolled, 0), overflow) if overflow > 0 else overflow / 2


def _draw_utility(ui: Ui, utility: float, at: Point) -> None:
    utility = round(utility, 1) + 0.0  # which turns a negative zero positive
    style = ".1f" if abs(utility) < 100 else ",.0f" if abs(utility) < 1e6 else ".0e"
    text = f"u {utility:{style}}".replace("-", "−")
    ui.text(text, at, theme.TINY, theme.BAD if utility < 0 else theme.GOOD, RIGHT)


def draw_affiliation(ui: Ui, affiliation: float, middle: Point) -> None:
    text = f"×{affiliation:g}"
    ui.box(Rect.around(middle, ui.measure(text, theme.TINY) + 8, 14), theme.INK, 7)
    ui.text(text, middle, theme.TINY, theme.GOLD, CENTRE)

"""The hierarchy as boxes to click and drag."""

from collections.abc import Callable

from ogrefield.level import Level
from ogrefield.view.captions import caption
from ogrefield.view.editor.boxes import (
    SMALLEST_CAPTION,
    Badge,
    draw_badge,
    draw_box,
    draw_links,
    draw_ring,
    draw_total,
    widest_box,
)
from ogrefield.view.editor.dropping import drop_for
from ogrefield.view.editor.editor_state import EditorState
from ogrefield.view.editor.viewport import BOX, Viewport
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.rect import Point, Rect
from ogrefield.view.widgets.ui import Ui

EDGE, EDGE_PAN = 18, 420  # a box that is dragged within so many units of an edge pans at so many a second
CARRIED_ZOOM = 0.85
WIDEST_TAG = 240


class Diagram:
    def __init__(self, ui: Ui, state: EditorState) -> None:
        self._ui, self._state = ui, state
        self.view = Viewport()
        self._pressed: tuple[Point, str | None] | None = None  # where the button went down, and on what
        self._revealed: str | None = None
        self._measured: Level | None = None
        self._widest = 0.0  # that its boxes need to be

    def draw(
        self, frame: Rect, badges: dict[str, Badge], total: Callable[[str], float | None], dt: float
    ) -> None:
        """`total` gives a name's pickups in the match that is on, which may be a change or two behind."""
        ui, view, level, selected = self._ui, self.view, self._state.level, self._state.selected
        if level is not self._measured:
            self._measured, self._widest = level, widest_box(ui, level)
        view.follow(level, frame, dt, self._widest)
        if selected and selected != self._revealed:
            view.reveal(selected, frame)
        self._revealed = selected
        hovered = self._name_at(ui.controls.pointer) if ui.hovers(frame) else None
        with ui.clipped(frame):
            shape = (view, view.revision, selected, tuple(map(badges.get, view.visible)))
            ui.memo("editor's diagram", shape, lambda: self._draw_structure(level, selected, badges))
            for name, box in view.visible.items() if view.zoom >= SMALLEST_CAPTION else ():
                draw_total(ui, box, level, name, total(name))
            if hovered and hovered != selected:
                draw_ring(ui, view.visible[hovered], theme.FAINT)
        if hovered and view.zoom < SMALLEST_CAPTION and not ui.controls.dragged:
            ui.hint(f"{hovered}: {caption(level, hovered)}", view.visible[hovered])
        self._take_input(frame, hovered, dt)

    def _name_at(self, point: Point | None) -> str | None:
        return next((name for name, box in self.view.visible.items() if box.holds(point)), None)

    def _draw_structure(self, level: Level, selected: str | None, badges: dict[str, Badge]) -> None:
        ui, view = self._ui, self.view
        draw_links(ui, view, selected)
        for name, box in view.visible.items():
            draw_box(ui, box, level, name)
            if name == selected:
                draw_ring(ui, box, theme.GOLD)
            if name in badges:
                draw_badge(ui, (box.right, box.y), badges[name], max(view.zoom, 0.5))

    def _take_input(self, frame: Rect, hovered: str | None, dt: float) -> None:
        ui, controls = self._ui, self._ui.controls
        pointer, start = controls.pointer, controls.pressed_at
        if pointer and controls.wheel and ui.hovers(frame):
            self.view.zoom_at((pointer[0] - frame.centre[0], pointer[1] - frame.centre[1]), controls.wheel)
        if not (pointer and start and ui.listening and frame.holds(start)):
            self._pressed = None
            return
        if self._pressed is None or self._pressed[0] != start:
            self._pressed = (start, self._name_at(start) if controls.button == "mouse1" else None)
        name = self._pressed[1]
        if not controls.dragged:
            if controls.released:
                self._state.select(name)
        elif name and self._state.has(name):
            self._carry(frame, name, pointer, hovered, dt)
        else:
            self.view.pan(controls.moved)

    def _carry(self, frame: Rect, name: str, pointer: Point, target: str | None, dt: float) -> None:
        ui, controls, inner = self._ui, self._ui.controls, frame.inset(EDGE)
        if frame.holds(pointer) and not inner.holds(pointer) and not self.view.fitted:
            across = (pointer[0] < inner.x) - (pointer[0] > inner.right)
            down = (pointer[1] < inner.y) - (pointer[1] > inner.bottom)
            self.view.pan((across * EDGE_PAN * dt, down * EDGE_PAN * dt))
        stay = not controls.held.isdisjoint(("shift", "lshift", "rshift"))
        drop = drop_for(self._state, name, target, stay) if frame.holds(pointer) else None
        if drop and target:
            draw_ring(ui, self.view.visible[target], theme.GOOD)
        carried = Rect(pointer[0] + 8, pointer[1] + 10, *(BOX * CARRIED_ZOOM).tolist())
        ui.box(carried._replace(y=carried.y + 5), theme.faded(theme.INK, 0.6), 9, blur=8)
        draw_box(ui, carried, self._state.level, name)
        if drop:
            _draw_tag(ui, (carried.x, carried.bottom + 4), drop.words, theme.GOOD)
            if controls.released:
                drop.action()


def _draw_tag(ui: Ui, corner: Point, words: str, colour: theme.Colour) -> None:
    tag = Rect(*corner, min(ui.measure(words, theme.SMALL), WIDEST_TAG) + 18, 22)
    ui.box(tag, colour, 11)
    ui.text(words, tag.centre, theme.SMALL, theme.INK, CENTRE, tag.width - 12)

"""Widgets. Each call draws one and says what the user did to it: `if ui.button(rect, "Play"): ...`."""

from collections.abc import Callable, Sequence

from panda3d.core import NodePath

from ogrefield.view.bindings import key_for
from ogrefield.view.controls import Controls
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE, Canvas
from ogrefield.view.widgets.icons import draw_icon
from ogrefield.view.widgets.rect import Point, Rect
from ogrefield.view.widgets.theme import Colour, Font

SLIDER_STEP = 0.1  # of its length, for each arrow key
CAPTION_HEIGHT = 22


class Ui(Canvas):
    def __init__(self, parent: NodePath, controls: Controls, on_click: Callable[[], None]) -> None:
        super().__init__(parent)
        self.controls = controls
        self.listening = True  # False while drawing what lies under a menu
        self.navigable = False  # while True, the arrow keys and Enter reach the widgets drawn
        self._on_click = on_click
        self.panels: list[Rect] = []  # drawn so far in this frame
        self._last_panels: list[Rect] = []
        self._stops: list[Rect] = []
        self._first_stop: Rect | None = None
        self._focus: Rect | None = None
        self._focus_shown = False  # only once a key has moved it
        self._hint: tuple[str, Rect] | None = None

    def begin(self, size: tuple[int, int]) -> None:
        super().begin(size)
        self.controls.poll(self.window.width, self.window.height)
        self._last_panels, self.panels, self._stops = self.panels, [], []
        self._first_stop = self._hint = None
        self.listening, self.navigable = True, False

    def end(self) -> None:
        self._move_focus()
        if self._hint:
            self._draw_hint(*self._hint)
        super().end()

    def key(self, *names: str) -> bool:
        """Whether one of these was pressed. Only the first to ask hears of it."""
        keys = self.controls.keys
        for name in names if keys and self.listening else ():
            if name in keys:
                keys.remove(name)
                return True
        return False

    def action(self, name: str) -> bool:
        """As `key`, for the one bound to an action. Ctrl or Alt may be down, as the sprint's key."""
        controls, bound = self.controls, key_for(self.controls.chosen_keys, name)
        key = controls.in_layout(bound)
        if key not in controls.pad_keys and self.key(key, f"control-{key}", f"alt-{key}"):
            return True
        return self.listening and bound in controls.places

    def pad_key(self, name: str) -> bool:
        """As `key`, but only for the gamepad's button that stands for it."""
        return name in self.controls.pad_keys and self.key(name)

    def hovers(self, rect: Rect) -> bool:
        return self.listening and rect.holds(self.controls.pointer)

    def clicked(self, rect: Rect) -> bool:
        return self.controls.released and self.hovers(rect) and rect.holds(self.controls.pressed_at)

    def grips(self, rect: Rect) -> bool:
        """Whether a mouse button went down here and is still down."""
        return self.listening and self.controls.button is not None and rect.holds(self.controls.pressed_at)

    def is_clear(self, point: Point | None) -> bool:
        """Whether the scene, and no panel, is at this point."""
        return (
            self.listening and point is not None and not any(rect.holds(point) for rect in self._last_panels)
        )

    def panel(self, rect: Rect, caption: str = "", colour: Colour = theme.PANEL) -> Rect:
        """Returns the room inside it."""
        self.panels.append(rect)
        self.box(rect, colour, theme.RADIUS)
        inside = rect.inset(theme.PADDING)
        if not caption:
            return inside
        self.text(caption, (inside.x, inside.y + 6), theme.LABEL, room=inside.width - 24)
        return inside.below(CAPTION_HEIGHT)

    def button(
        self,
        rect: Rect,
        label: str = "",
        *,
        icon: str = "",
        hint: str = "",
        primary: bool = False,
        chosen: bool = False,
        enabled: bool = True,
        font: Font = theme.LABEL,
    ) -> bool:
        """The `primary` one is gold, and is what Enter presses at first."""
        hovered, focused = enabled and self.hovers(rect), enabled and self._stop_at(rect, primary)
        if primary and enabled:
            fill, ink = theme.BRIGHT_GOLD if hovered else theme.GOLD, theme.INK
        elif chosen:
            fill, ink = theme.WHITE, theme.INK
        else:
            fill, ink = theme.HOVER if hovered else theme.WELL, theme.WHITE if enabled else theme.FAINT
        self.box(rect, fill, 9)
        if icon:
            draw_icon(self, icon, rect.centre, ink)
        else:
            self.text(label, rect.centre, font, ink, CENTRE, rect.width - 8)
        if hint and self.hovers(rect):
            self.hint(hint, rect)
        pressed = (hovered and self.clicked(rect)) or (focused and self.key("enter"))
        if pressed:
            self._on_click()
        return pressed

    def key_cap(self, rect: Rect, label: str, ink: Colour = theme.WHITE) -> None:
        self.box(rect, theme.WELL, 6)
        self.text(label, rect.centre, theme.SMALL, ink, CENTRE, rect.width - 2)

    def switch(self, rect: Rect, is_on: bool) -> bool:
        return self.choice(rect, ["off", "on"], "on" if is_on else "off") == "on"

    def hint(self, text: str, owner: Rect) -> None:
        """A label beside `owner`, over everything else in this frame."""
        self._hint = (text, owner)

    def choice(self, rect: Rect, options: Sequence[str], current: str, font: Font = theme.LABEL) -> str:
        """A row of buttons, of which one is lit. Returns the one that is chosen now."""
        chosen = current
        for option, place in zip(options, rect.columns(len(options), 4), strict=True):
            if self.button(place, option.capitalize(), chosen=option == current, font=font):
                chosen = option
        return chosen

    def slider(self, rect: Rect, share: float) -> float:
        """From 0 to 1. Returns where it is now."""
        controls = self.controls
        if self.grips(rect.inset(-6)) and controls.pointer:
            share = (controls.pointer[0] - rect.x) / rect.width
        if self._stop_at(rect, False):
            share += SLIDER_STEP * (self.key("arrow_right") - self.key("arrow_left"))
        share, middle = min(max(share, 0.0), 1.0), rect.centre[1]
        self.bar(Rect(rect.x, middle - 3, rect.width, 6), share)
        self.dot((rect.x + share * rect.width, middle), 8, theme.WHITE)
        return share

    def bar(self, rect: Rect, share: float, colour: Colour = theme.GOLD) -> None:
        self.box(rect, theme.TRACK, rect.height)
        if share > 0:
            width = max(rect.width * min(share, 1.0), rect.height)
            self.box(Rect(rect.x, rect.y, width, rect.height), colour, rect.height)

    def tile(self, rect: Rect, colour: Colour, radius: float) -> None:
        """A box in a side's own colour, with a rim if that would be lost on a dark panel."""
        self.box(rect, colour, radius)
        if theme.is_dark(colour):
            self.box(rect, theme.vivid(colour[:3]), radius, outline=1.5)

    def _stop_at(self, rect: Rect, first: bool) -> bool:
        """Lets the arrow keys stop here. Returns whether they have."""
        if not (self.navigable and self.listening):
            return False
        self._stops.append(rect)
        if first:
            self._first_stop = rect
        if rect == self._focus and self._focus_shown:
            self.box(rect.inset(-3), theme.WHITE, 12, outline=2)
        return rect == self._focus

    def _move_focus(self) -> None:
        stops, self.listening = self._stops, True
        if self._focus not in stops or not self._focus_shown:
            self._focus = self._first_stop or next(iter(stops), None)
        if self._focus is None:
            return
        step = self.key("arrow_down", "arrow_right", "tab") - self.key("arrow_up", "arrow_left")
        if step:
            self._focus, self._focus_shown = stops[(stops.index(self._focus) + step) % len(stops)], True

    def _draw_hint(self, hint: str, owner: Rect) -> None:
        width = min(self.measure(hint, theme.SMALL) + 20, self.window.width - 8)
        x = min(max(owner.centre[0] - width / 2, 4), self.window.width - width - 4)
        rect = Rect(x, owner.y - 38 if owner.y > 60 else owner.bottom + 12, width, 26)
        self.box(rect, theme.INK, 8)
        self.text(hint, rect.centre, theme.SMALL, align=CENTRE, room=width - 19)

"""The page on which keys are rebound: press an action's button, then its new key."""

from ogrefield.view.app import App
from ogrefield.view.bindings import ERRANDS, MOVES, ORDERS, RESERVED, rebound
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect

COLUMNS = {"Your ogre": MOVES, "Your clan": ORDERS, "Errands on a map": ERRANDS}
ROW = 34
KEY_WIDTH = 104
KEYS_SIZE = (800, 70 + ROW * len(ERRANDS))
# Panda reports each of these together with a name for either side.
ONE_SIDED = [side + key for side in "lr" for key in ("shift", "control", "alt", "meta")]


class KeysPage:
    def __init__(self, app: App) -> None:
        self._app = app
        self._asking: str | None = None  # the action whose new key is awaited
        self._news = ""

    def take_key(self) -> None:
        """Call before anything else hears of the keys."""
        controls, settings = self._app.controls, self._app.settings
        pressed = [key for key in controls.bare_keys if key not in ONE_SIDED]
        if self._asking is None or not pressed:
            return
        key, action, self._asking, self._news = pressed[0], self._asking, None, ""
        if key != "escape" and not controls.pad_keys:
            if key in RESERVED:
                self._news = f"{controls.label_of(key)} is kept for the menus and the window. Choose another."
            else:
                settings.keys = rebound(settings.keys, action, key, controls.in_layout)
                self._app.keep_settings()
        controls.keys.clear()

    def draw(self, area: Rect) -> None:
        ui, settings = self._app.ui, self._app.settings
        if ui.controls.released:
            self._asking = None
        for (heading, bindings), column in zip(COLUMNS.items(), area.columns(len(COLUMNS), 28), strict=True):
            ui.text(heading, (column.x, column.y + 10), theme.HEADING, theme.GOLD)
            for index, (action, binding) in enumerate(bindings.items()):
                cap = Rect(column.right - KEY_WIDTH, column.y + 30 + index * ROW, KEY_WIDTH, ROW - 4)
                ui.text(binding.label, (column.x, cap.centre[1]), room=column.width - KEY_WIDTH - 6)
                is_asked = action == self._asking
                if ui.button(cap, "Press a key" if is_asked else ui.controls.label(action), chosen=is_asked):
                    self._asking, self._news = action, ""
        foot = area.below(KEYS_SIZE[1] - 32)._replace(height=30)
        news = self._news or "Pick an action, then press its new key. If that is taken, the two swap."
        ui.text(news, (foot.x, foot.centre[1]), theme.BODY, theme.BAD if self._news else theme.MUTED)
        if ui.button(foot._replace(x=foot.right - 150, width=150), "Usual keys", enabled=bool(settings.keys)):
            settings.keys = {}
            self._app.keep_settings()

    def close(self) -> None:
        self._asking, self._news = None, ""

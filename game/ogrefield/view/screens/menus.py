"""The menus that open over any screen: pause, help and settings."""

from collections.abc import Callable
from typing import Literal

from ogrefield.view.app import App
from ogrefield.view.screens.help import STORY, Keys, draw_help, help_size
from ogrefield.view.screens.keys_page import KEYS_SIZE, KeysPage
from ogrefield.view.screens.settings_page import SETTINGS_SIZE, draw_settings
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

Page = Literal["pause", "help", "settings", "keys"]
BUTTON_HEIGHT = 42
PAUSE_WIDTH = 260
TITLE_HEIGHT = 50
BORDER = 24


class Menus:
    """While one is open, a screen should stand still and set `ui.listening` to False."""

    def __init__(self, app: App, keys: Keys, story: str = STORY) -> None:
        self._app, self._keys, self._story = app, keys, story
        self._pages: list[Page] = []
        self._keys_page = KeysPage(app)

    @property
    def is_open(self) -> bool:
        return bool(self._pages)

    def open(self, page: Page) -> None:
        self._pages.append(page)

    def draw(self, actions: dict[str, Callable[[], None]] | None) -> None:
        """Call last in a frame. `actions` go in the pause menu; with None, there is no such menu."""
        ui = self._app.ui
        ui.listening = True
        if self._pages[-1:] == ["keys"]:
            self._keys_page.take_key()
        else:
            self._keys_page.close()
        if self._pages and ui.key("escape"):
            self._pages.pop()
        elif actions is not None and ui.key("escape"):
            self.open("pause")
        if ui.key("f1", "h"):
            self._pages = self._pages[:-1] if self._pages[-1:] == ["help"] else [*self._pages, "help"]
        if not self._pages:
            return
        ui.navigable = True
        if self._pages[-1] == "pause":
            self._draw_pause(ui, actions or {})
        elif self._pages[-1] == "help":
            draw_help(ui, self._page(ui, "Help", help_size(self._keys)), self._keys, self._story)
        elif self._pages[-1] == "keys":
            self._keys_page.draw(self._page(ui, "Keys", KEYS_SIZE))
        elif draw_settings(self._app, self._page(ui, "Settings", SETTINGS_SIZE)):
            self.open("keys")

    def _page(self, ui: Ui, title: str, size: tuple[float, float]) -> Rect:
        inside = dialog(ui, title, size[0], size[1] + BUTTON_HEIGHT + 12)
        back = Rect(inside.centre[0] - 80, inside.bottom - BUTTON_HEIGHT, 160, BUTTON_HEIGHT)
        if ui.button(back, "Back", primary=True):
            self._pages.pop()
        return inside

    def _draw_pause(self, ui: Ui, actions: dict[str, Callable[[], None]]) -> None:
        pages: dict[str, Page] = {"Settings": "settings", "Help": "help"}
        leaving = {"Title screen": self._app.go_home, "Quit": self._app.quit}
        labels = ["Resume", *actions, *pages, *leaving]
        inside = dialog(ui, "Paused", PAUSE_WIDTH, len(labels) * (BUTTON_HEIGHT + theme.GAP) - theme.GAP)
        for index, label in enumerate(labels):
            rect = Rect(inside.x, inside.y + index * (BUTTON_HEIGHT + theme.GAP), inside.width, BUTTON_HEIGHT)
            if not ui.button(rect, label, primary=index == 0):
                continue
            if label in pages:
                self.open(pages[label])
            else:
                self._pages.clear()
                (actions | leaving).get(label, lambda: None)()


def dialog(ui: Ui, title: str, width: float, height: float) -> Rect:
    """A panel in the middle of the window. Returns the room in it, which is of the size asked for."""
    rect = Rect.around(ui.window.centre, width + 2 * BORDER, height + 2 * BORDER + TITLE_HEIGHT)
    ui.panel(rect, colour=theme.SOLID_PANEL)
    ui.text(title, (rect.centre[0], rect.y + BORDER + 14), theme.SCORE, align=CENTRE, room=width)
    return rect.inset(BORDER).below(TITLE_HEIGHT)

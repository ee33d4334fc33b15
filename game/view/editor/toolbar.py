"""The file's name and the editor's buttons, and the keys that stand for them."""

from collections.abc import Callable
from typing import NamedTuple

from game.view.editor.desk import Desk
from game.view.screens.help import Keys
from game.view.widgets import theme
from game.view.widgets.rect import Rect
from game.view.widgets.ui import Ui

BUTTON_WIDTH = 74
EDITING_KEYS: Keys = {
    "The diagram": {
        "Click": "Select an ogre or a group",
        "Drag a box": "Move it into a group, or out",
        "Shift and drag": "Put it in one more group",
        "Drag, wheel": "Pan and zoom",
        "Tab": "Select the next",
        "Delete": "Remove the selected one",
        "O, G": "Add an ogre, add a group",
        "F": "Fit the diagram to its frame",
    },
    "The level": {
        "Ctrl+S": "Save",
        "Ctrl+Z, Ctrl+Y": "Undo, redo",
        "Click a name": "Rename",
        "Click a number": "Type an exact value",
        "Enter, Esc": "Confirm or cancel typing",
        "Drag the field": "Turn the camera",
        "Space": "Pause the match",
    },
}


class Tool(NamedTuple):
    label: str
    hint: str
    keys: tuple[str, ...]
    action: Callable[[], object]
    enabled: bool = True
    primary: bool = False


def draw_tools(ui: Ui, area: Rect, tools: list[Tool]) -> None:
    for tool, rect in zip(tools, area.columns(len(tools), 4), strict=True):
        pressed = ui.button(rect, tool.label, hint=tool.hint, enabled=tool.enabled, primary=tool.primary)
        if pressed or (ui.key(*tool.keys) and tool.enabled):
            tool.action()


def draw_file_bar(
    ui: Ui, rect: Rect, desk: Desk, save: Callable[[], None], close: Callable[[], None]
) -> None:
    manuscript, area = desk.manuscript, ui.panel(rect, colour=theme.SOLID_PANEL).inset(-3)
    tools = [
        Tool("Undo", "Ctrl+Z", ("control-z", "meta-z"), manuscript.undo, bool(manuscript.past)),
        Tool("Redo", "Ctrl+Y", ("control-y", "shift-control-z"), manuscript.redo, bool(manuscript.future)),
        Tool("Save", "Ctrl+S", ("control-s", "meta-s"), save, primary=manuscript.unsaved),
        Tool("Close", "To the title screen", (), close),
    ]
    width = len(tools) * BUTTON_WIDTH
    state = "Unsaved changes" if manuscript.unsaved else "Saved"
    if manuscript.file.is_bundled:
        state = "Bundled: saving makes a copy"
    ui.text(manuscript.file.path.name, (area.x + 5, area.y + 8), theme.LABEL, room=area.width - width - 12)
    ui.text(state, (area.x + 5, area.y + 26), theme.SMALL, theme.GOLD if manuscript.unsaved else theme.MUTED)
    draw_tools(ui, area._replace(x=area.right - width, width=width), tools)

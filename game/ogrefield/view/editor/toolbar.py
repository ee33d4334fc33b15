"""The file's name and the editor's buttons, and the keys that stand for them."""

from collections.abc import Callable
from typing import NamedTuple

from ogrefield.view.editor.editor_state import EditorState
from ogrefield.view.screens.help import Keys
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

BUTTON_WIDTH = 74
EDITING_KEYS: Keys = {
    "The diagram": {
        "Click": "Select an ogre or a group",
        "Drag a box": "Move it into a group, or out",
        "Shift and drag": "Put it in one more group",
        "Drag, wheel": "Pan and zoom",
        "Tab": "Select the next",
        "Delete, Backspace": "Remove the selected one",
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
    ui: Ui, rect: Rect, state: EditorState, save: Callable[[], None], close: Callable[[], None]
) -> None:
    session, area = state.session, ui.panel(rect, colour=theme.SOLID_PANEL).inset(-3)
    tools = [
        Tool("Undo", "Ctrl+Z", ("control-z",), session.undo, bool(session.past)),
        Tool("Redo", "Ctrl+Y", ("control-y", "shift-control-z"), session.redo, bool(session.future)),
        Tool("Save", "Ctrl+S", ("control-s",), save, primary=session.unsaved),
        Tool("Close", "To the title screen", (), close),
    ]
    width = len(tools) * BUTTON_WIDTH
    status = "Unsaved changes" if session.unsaved else "Saved"
    if session.file.is_bundled:
        status = "Bundled: saving makes a copy"
    ui.text(session.file.path.name, (area.x + 5, area.y + 8), theme.LABEL, room=area.width - width - 12)
    ui.text(status, (area.x + 5, area.y + 26), theme.SMALL, theme.GOLD if session.unsaved else theme.MUTED)
    draw_tools(ui, area._replace(x=area.right - width, width=width), tools)

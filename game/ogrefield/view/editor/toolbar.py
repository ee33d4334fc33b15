"""The file's name and the editor's buttons, and the keys that stand for them."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from ogrefield.view.editor.editor_state import EditorState
from ogrefield.view.screens.help import Keys
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

BUTTON_WIDTH = 66
FILE_ROW, TAB_ROW = 34, 28  # heights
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
        "Tab, in a formula": "Take the word that is offered",
    },
    "The level": {
        "Ctrl+S": "Save",
        "Ctrl+Z, Ctrl+Y": "Undo, redo",
        "Click a name": "Rename",
        "Click a number": "Type an exact value",
        "Enter, Esc": "Confirm or cancel typing",
        "1 to 6": "Go to that page",
        "P": "Play it as it stands; Esc returns",
        "Drag the field": "Turn the camera, or on Map, paint",
        "Right drag, wheel": "Move and zoom the camera",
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
    ui: Ui,
    area: Rect,
    state: EditorState,
    save: Callable[[], None],
    play: Callable[[], None],
    close: Callable[[], None],
) -> None:
    session = state.session
    tools = [
        Tool("Undo", "Ctrl+Z", ("control-z",), session.undo, bool(session.past)),
        Tool("Redo", "Ctrl+Y", ("control-y", "shift-control-z"), session.redo, bool(session.future)),
        Tool("Play", "Play it as it stands (P). Esc returns", ("p",), play),
        Tool("Save", "Ctrl+S", ("control-s",), save, primary=session.unsaved),
        Tool("Close", "To the title screen", (), close),
    ]
    width = len(tools) * BUTTON_WIDTH
    status = "Unsaved changes" if session.unsaved else "Saved"
    if session.file.is_bundled:
        status = "Bundled: saving makes a copy"
    room, ink = area.width - width - 12, theme.GOLD if session.unsaved else theme.MUTED
    ui.text(session.file.path.name, (area.x + 5, area.y + 8), theme.LABEL, room=room)
    ui.text(status, (area.x + 5, area.y + 26), theme.SMALL, ink, room=room)
    draw_tools(ui, area._replace(x=area.right - width, width=width), tools)


def draw_tabs(ui: Ui, row: Rect, names: Collection[str], current: str) -> str:
    """Returns the one that is open now."""
    picked = ui.choice(row, list(names), current)
    return next((name for number, name in enumerate(names, 1) if ui.key(str(number))), picked)

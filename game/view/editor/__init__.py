"""The level editor: the hierarchy as a diagram to change with the mouse, beside the live match."""

from game.view.app import App, Screen
from game.view.editor.screen import EditorScreen
from game.view.sources import Source


def open_editor(app: App, source: Source) -> Screen:
    """`source` must be a level file."""
    return EditorScreen(app, source)

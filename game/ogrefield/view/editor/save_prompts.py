"""Saving and leaving. It asks before anyone's work would be lost."""

from collections.abc import Callable
from typing import NamedTuple

from ogrefield.errors import printable
from ogrefield.level.editing.edit_session import OutsideEdit
from ogrefield.view.editor.editor_state import EditorState
from ogrefield.view.jobs import telling_failure
from ogrefield.view.screens.menus import BUTTON_HEIGHT, dialog
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.ui import Ui

LOOK_SECONDS = 0.3  # between looks at the file
QUESTION_SIZE = (560, 116)

Action = Callable[[], object]


class Question(NamedTuple):
    title: str
    text: str
    answers: dict[str, Action]  # the first is the safest


class SavePrompts:
    def __init__(self, state: EditorState) -> None:
        self._state, self._session = state, state.session
        self.question: Question | None = None
        self._discarded = False
        self._unwatched = 0.0  # seconds

    @property
    def at_risk(self) -> bool:
        return self._session.unsaved and not self._discarded

    def watch_file(self, dt: float) -> None:
        """With nothing unsaved here, the editor follows what a text editor saves."""
        self._unwatched += dt
        if self._unwatched < LOOK_SECONDS or self._session.unsaved:
            return
        self._unwatched = 0.0
        if self._session.file.changed_outside():
            self._reload()

    def save(self, then: Action = lambda: None) -> None:
        try:
            self._write(self._session.save, then)
        except OutsideEdit:
            answers: dict[str, Action] = {
                "Save a copy": lambda: self._write(self._session.save_copy, then),
                "Load theirs": self._reload,
                "Overwrite": lambda: self._write(lambda: self._session.save(overwrite=True), then),
            }
            text = f"Another program has changed {self._session.file.path.name} since it was opened here."
            self.question = Question("The file has changed", text, answers)

    def leave(self, then: Action) -> None:
        def discard() -> None:
            self._discarded = True
            then()

        if not self.at_risk:
            then()
            return
        text = f"Your changes to {self._session.file.path.name} are not saved."
        answers: dict[str, Action] = {"Save and leave": lambda: self.save(then), "Discard": discard}
        self.question = Question("Save before leaving?", text, answers)

    def rescue(self) -> None:
        """For an end that nobody could be asked about, such as Ctrl-C."""
        if not self.at_risk:
            return
        file, text = self._session.file, self._session.draft.text
        try:
            file.write_copy(text, "-unsaved")
        except OSError as error:
            print(
                printable(
                    f"Your unsaved changes can't be written: {error.strerror}. Here they are:\n\n{text}"
                )
            )
        else:
            print(printable(f"Your unsaved changes are in {file.path}"))

    def draw(self, ui: Ui) -> None:
        """Call last in a frame."""
        if self.question is None:
            return
        ui.listening = ui.navigable = True
        title, text, answers = self.question
        ui.box(ui.window, theme.faded(theme.INK, 0.55))
        area = dialog(ui, title, *QUESTION_SIZE)
        ui.lines(ui.wrap(text, theme.BODY, area.width, 3), area.below(6), theme.BODY, theme.MUTED)
        labels = [*answers, "Cancel"]
        buttons = area.below(area.height - BUTTON_HEIGHT).columns(len(labels), theme.GAP)
        for label, rect in zip(labels, buttons, strict=True):
            if ui.button(rect, label, primary=label == labels[0]) or (label == "Cancel" and ui.key("escape")):
                self.question = None
                answers.get(label, lambda: None)()

    def _write(self, write: Action, then: Action) -> None:
        with telling_failure(self._state.complain):
            write()
            self._state.tell(f"Saved as {self._session.file.path}")
            then()

    def _reload(self) -> None:
        with telling_failure(self._state.complain):
            self._session.reload()
            self._state.tell("Loaded the file as another program left it. Undo goes back.")

"""A level file under the designer's hands: its drafts, undo and redo, and saving."""

from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ogrefield.errors import InputError, printable
from ogrefield.level.editing.draft import Draft, read_draft
from ogrefield.level.editing.level_file import LevelFile
from ogrefield.level.editing.rewrite import read_data, rewrite
from ogrefield.level.reading.document import read_document
from ogrefield.level.reading.overrides import apply_override
from ogrefield.level.reading.values import plain_data

MOST_UNDOS = 500


class OutsideEdit(Exception):
    """Saving would overwrite what another program has written."""


class EditSession:
    def __init__(self, path: Path, overrides: Sequence[str] = ()) -> None:
        """Any overrides, which the loader must have accepted, are its first unsaved change."""
        self.file = LevelFile(path)
        self._title = printable(path.stem)
        self._saved = self.file.read()
        self.draft = read_draft(self._saved, self._title)
        self.past: deque[Draft] = deque(maxlen=MOST_UNDOS)
        self.future: list[Draft] = []
        if overrides:
            root = read_document(self._saved.encode())[0]
            for override in overrides:
                root = apply_override(root, override)[0]
            self._adopt(rewrite(self._saved, plain_data(root)))

    @property
    def unsaved(self) -> bool:
        return self.draft.text != self._saved

    def change(self, change: Callable[..., None], *arguments: Any) -> None:
        """Makes one of `changes`, as one step to undo. If it raises InputError, nothing has changed."""
        data = read_data(self.draft.text)
        change(data, *arguments)
        self._adopt(rewrite(self.draft.text, data))

    def undo(self) -> None:
        if self.past:
            self.future.append(self.draft)
            self.draft = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.draft)
            self.draft = self.future.pop()

    def reload(self) -> None:
        """Takes what the file holds now. Undo brings the draft back."""
        self._saved = self.file.read()
        self._adopt(self._saved)

    def save(self, overwrite: bool = False) -> None:
        """A bundled level is saved as a copy."""
        if self.file.is_bundled:
            self.save_copy()
            return
        self._require_finished()
        if self.file.changed_outside() and not overwrite:
            raise OutsideEdit
        self.file.write(self.draft.text)
        self._saved = self.draft.text

    def save_copy(self) -> None:
        self._require_finished()
        self.file.write_copy(self.draft.text)
        self._saved = self.draft.text

    def _require_finished(self) -> None:
        if self.draft.faults:
            raise InputError(f"Not saved, since it wouldn't load. {next(iter(self.draft.faults.values()))}")

    def _adopt(self, text: str) -> None:
        if text != self.draft.text:
            draft = read_draft(text, self._title)
            self.past.append(self.draft)
            self.draft, self.future = draft, []

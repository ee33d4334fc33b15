"""The file behind the editor. It keeps its encoding and line endings, and notices edits made elsewhere."""

import errno
import itertools
import json
import os
import stat
from pathlib import Path

from ogrefield import paths
from ogrefield.files import write_atomically
from ogrefield.level import limits
from ogrefield.level.reading.document import without_padding_above_map
from ogrefield.level.reading.load import parse_any_level, parse_level


class LevelFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._content, self._encoding, self._line_ending = b"", "utf-8", "\n"

    @property
    def is_bundled(self) -> bool:
        return self.path.resolve().is_relative_to(paths.LEVELS.resolve())

    def read(self, any_kind: bool = False) -> str:
        """Its text, with lines ending in \\n. Raises LevelError unless it is a valid level."""
        with self.path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
        (parse_any_level if any_kind else parse_level)(content, self.path.name)
        self._content, self._encoding = content, json.detect_encoding(content)
        text = content.decode(self._encoding)
        self._line_ending = max(("\n", "\r\n", "\r"), key=lambda ending: text.count(ending) * len(ending))
        return without_padding_above_map(text.replace(self._line_ending, "\n").encode()).decode()

    def changed_outside(self) -> bool:
        """Since it was last read or written here. A file that has gone holds nothing to lose."""
        try:
            return self.path.read_bytes() != self._content
        except OSError:
            return False

    def write(self, text: str) -> None:
        file, content = self.path.resolve(), self._encoded(text)
        mode = file.stat().st_mode if file.exists() else None
        if mode is not None and not mode & stat.S_IWUSR:  # replacing the file would get round that
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(self.path))
        write_atomically(file, content)
        self._content = content
        if mode is not None:
            file.chmod(stat.S_IMODE(mode))

    def write_copy(self, text: str, ending: str = "") -> None:
        """Under a free name, which it keeps from then on. A bundled level's goes in the current folder."""
        model = Path(self.path.name) if self.is_bundled else self.path
        for number in itertools.count(1):
            path = model.with_stem(f"{model.stem}{ending}{f'-{number}' if number > 1 else ''}")
            try:
                path.touch(exist_ok=False)  # claims the name
            except FileExistsError:
                continue
            before, self.path = self.path, path
            try:
                self.write(text)
            except OSError:
                self.path = before
                path.unlink()
                raise
            return

    def _encoded(self, text: str) -> bytes:
        return text.replace("\n", self._line_ending).encode(self._encoding)

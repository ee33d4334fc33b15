"""Writing files whole, under harmless names."""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFTS = ".ogrefield-*.draft"


def write_atomically(path: Path, content: bytes | str) -> None:
    """Whatever happens, the path holds either what it did or all of the content."""
    draft = path.parent / DRAFTS.replace("*", f"{os.getpid()}-{threading.get_ident()}")
    try:
        with blaming(path):
            with draft.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def clear_drafts(folder: Path) -> None:
    """Those that a killed process left. Only for a folder that nobody else is writing to."""
    for draft in folder.glob(DRAFTS):
        draft.unlink(missing_ok=True)


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Names the file in any error, which a failed write doesn't do by itself."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


def file_stem(title: str) -> str:
    """Users' text, as a harmless part of a file's name."""
    return re.sub(r"\W+", "-", title.lower()).strip("-")[:40] or "level"

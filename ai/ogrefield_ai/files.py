"""Writing a file whole or not at all, and telling whether it still is."""

import errno
import json
import os
import threading
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

DRAFTS = ".ogrefield-*.draft"
PAUSES = (0.01, 0.02, 0.04, 0.08, 0.15, 0.3, 0.4)  # seconds between tries at a file that is in use
IN_USE = (5, 32)  # Windows' errors for replacing such a file: access denied, and a sharing violation


class FileInUse(OSError):
    """Windows won't replace a file while another program has it open."""


def write_atomically(path: Path, content: bytes | str) -> None:
    """Whatever happens, the path holds either what it did or all of the content."""
    draft = path.parent / DRAFTS.replace("*", f"{os.getpid()}-{threading.get_ident()}")
    try:
        with blaming(path), draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        put_in_place(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def put_in_place(draft: Path, path: Path) -> None:
    """Waits a second for a file in use, which is enough for a virus scanner or a sync client to let go."""
    with blaming(path):
        for pause in (*PAUSES, 0):
            try:
                draft.replace(path)
                return
            except PermissionError as error:
                if getattr(error, "winerror", None) not in IN_USE:
                    raise
            time.sleep(pause)
    raise FileInUse(errno.EBUSY, "it is open in another program, or read-only", str(path))


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Names the file in any error, which a failed write doesn't do by itself."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


def checksum(header: Mapping[str, Any], tensors: Mapping[str, Any]) -> int:
    """Of what a safetensors file holds. The format has none of its own."""
    total = zlib.crc32(json.dumps(header, default=float).encode())
    for name, tensor in sorted(tensors.items()):
        total = zlib.crc32(f"{name} {tensor.dtype} {tensor.shape}".encode(), total)
        total = zlib.crc32(tensor.ravel().data, total)
    return total

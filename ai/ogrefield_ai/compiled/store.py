"""A cache on disk that stays small, and that can only cost time: whatever goes wrong with it is a miss."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

SUFFIX = ".cached"
SEAL_BYTES = hashlib.sha256().digest_size
LOCKS = "locks"  # a folder of at most 256 empty files


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:32]


@dataclass(frozen=True)
class Store:
    """Each file starts with a hash of its key and content, so it needs no lock and no draft.

    One that a kill, a full disk or a second writer has spoilt is not read, and the next write replaces it.
    """

    folder: Path
    most_files: int
    most_bytes: int

    def read(self, key: str) -> bytes | None:
        path = self._path(key)
        try:
            with path.open("rb") as file:
                seal, content = file.read(SEAL_BYTES), file.read(min(path.stat().st_size, self.most_bytes))
        except OSError:
            return None
        with suppress(OSError):
            os.utime(path)
        return content if seal == _seal(key, content) else None

    def write(self, key: str, content: bytes) -> None:
        if SEAL_BYTES + len(content) > self.most_bytes:
            return
        path = self._path(key)
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            self._make_room(SEAL_BYTES + len(content))
            try:
                path.write_bytes(_seal(key, content) + content)
            except OSError:
                path.unlink()  # on a full disk, the run may need the room

    @contextmanager
    def turn_to_make(self, key: str, patience: float) -> Iterator[None]:
        """Waits, for at most so many seconds, while another process has its turn. Dying ends a turn."""
        import filelock  # which this package needs for nothing else

        with ExitStack() as turn:
            with suppress(OSError):  # running out of patience is one
                turn.enter_context(
                    filelock.FileLock(self.folder / LOCKS / digest(key.encode())[:2], patience)
                )
            yield

    def _path(self, key: str) -> Path:
        return self.folder / f"{digest(key.encode())}{SUFFIX}"

    def _make_room(self, size: int) -> None:
        """Drops what has gone unused for longest."""
        files = []
        for path in self.folder.glob(f"*{SUFFIX}"):
            with suppress(FileNotFoundError):  # another process has just dropped it
                files.append((path.stat(), path))
        for count, (status, path) in enumerate(sorted(files, key=lambda file: -file[0].st_mtime_ns), 1):
            size += status.st_size
            if count >= self.most_files or size > self.most_bytes:
                path.unlink(missing_ok=True)


def _seal(key: str, content: bytes) -> bytes:
    return hashlib.sha256(key.encode() + content).digest()

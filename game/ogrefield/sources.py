"""The one list of the source files that results depend on. Every cache's key is made from it."""

from pathlib import Path
from typing import NamedTuple

from ogrefield.paths import AI_PACKAGE, PACKAGE


class Source(NamedTuple):
    folder: Path  # with all the folders in it
    has_kernels: bool = False
    only_showing: tuple[str, ...] = ()  # folders in it that can change no result


SOURCES = (
    Source(AI_PACKAGE, has_kernels=True),
    Source(PACKAGE / "level"),
    Source(PACKAGE / "world", has_kernels=True),
    Source(PACKAGE / "agents", has_kernels=True),
    Source(PACKAGE / "classics", has_kernels=True),
    Source(PACKAGE / "training", only_showing=("report", "export")),
    Source(PACKAGE / "sweeps"),
)


def source_files(kernels_only: bool = False) -> list[Path]:
    files: set[Path] = set()
    for folder, has_kernels, only_showing in SOURCES:
        if has_kernels or not kernels_only:
            files |= _files_in(folder).difference(*(_files_in(folder / name) for name in only_showing))
    return sorted(files)


def _files_in(folder: Path) -> set[Path]:
    if files := set(folder.rglob("*.py")):
        return files
    raise FileNotFoundError(f"{folder} holds no Python file. Correct SOURCES in {__file__}.")

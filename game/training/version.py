"""Which code trains and tests, so that results from other code are never mixed with its own."""

from ai.compiled.entries import version_of
from game.paths import PACKAGE

_FOLDERS = (
    PACKAGE.parent / "ai",
    *(PACKAGE / name for name in ("level", "world", "minds", "classics", "training")),
)
_ONLY_SHOWING = {PACKAGE / "training" / name for name in ("report", "server", "export")}

CODE_VERSION = version_of(
    path for folder in _FOLDERS for path in folder.rglob("*.py") if path.parent not in _ONLY_SHOWING
)

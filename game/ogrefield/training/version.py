"""Which code trains and tests, so that results from other code are never mixed with its own."""

from ogrefield.paths import AI_PACKAGE, PACKAGE
from ogrefield_ai.compiled.entries import version_of

_FOLDERS = (
    AI_PACKAGE,
    *(PACKAGE / name for name in ("level", "world", "agents", "classics", "training", "sweeps")),
)
_ONLY_SHOWING = {PACKAGE / "training" / name for name in ("report", "export")}

CODE_VERSION = version_of(
    path for folder in _FOLDERS for path in folder.rglob("*.py") if path.parent not in _ONLY_SHOWING
)

"""Where bundled data and the user's cache and settings live."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; a checkout has it beside the package.
_DATA = PACKAGE if (PACKAGE / "levels").is_dir() else PACKAGE.parent
ASSETS = _DATA / "assets"
LEVELS = _DATA / "levels"


def cache_folder() -> Path:
    """Compiled code and trained levels. Safe to delete at any time."""
    return Path(os.environ.get("OGREFIELD_CACHE") or platformdirs.user_cache_dir("ogrefield", False))


def settings_folder() -> Path:
    return Path(os.environ.get("OGREFIELD_SETTINGS") or platformdirs.user_config_dir("ogrefield", False))

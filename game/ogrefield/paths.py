"""Where bundled data and the user's cache and settings live."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs

import ogrefield_ai

PACKAGE = Path(__file__).resolve().parent
AI_PACKAGE = Path(ogrefield_ai.__file__).resolve().parent
CHECKOUT = PACKAGE.parents[1]
# A wheel carries the data inside the package; a checkout has it at its top.
_DATA = PACKAGE if (PACKAGE / "levels").is_dir() else CHECKOUT
ASSETS = _DATA / "assets"
LEVELS = _DATA / "levels"


def cache_folder() -> Path:
    """Compiled code and trained levels. Safe to delete at any time."""
    return _users_folder("OGREFIELD_CACHE", platformdirs.user_cache_dir)


def settings_folder() -> Path:
    return _users_folder("OGREFIELD_SETTINGS", platformdirs.user_config_dir)


def _users_folder(variable: str, usual: Callable[..., str]) -> Path:
    try:
        return Path(os.environ.get(variable) or usual("ogrefield", False))
    except RuntimeError:  # the user has no home, so nothing is kept
        return Path(os.devnull, "ogrefield")

"""Where bundled data and the user's cache and settings live."""

import os
import re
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


def with_home(text: str) -> str:
    """A shell leaves ~ as it is in --out=~/runs, in quotes and on Windows. A name like ~old.yaml stays."""
    return os.path.expanduser(text) if re.match(r"~([^/\\]*[/\\]|$)", text) else text  # noqa: PTH111


def users_path(path: str | os.PathLike[str]) -> Path:
    return Path(with_home(os.fspath(path)))


def cache_folder() -> Path:
    """Compiled code and trained levels. Safe to delete at any time."""
    return _users_folder("OGREFIELD_CACHE", platformdirs.user_cache_dir)


def settings_folder() -> Path:
    return _users_folder("OGREFIELD_SETTINGS", platformdirs.user_config_dir)


def _users_folder(variable: str, usual: Callable[..., str]) -> Path:
    try:
        return users_path(os.environ.get(variable) or usual("ogrefield", False))
    except RuntimeError:  # the user has no home, so nothing is kept
        return Path(os.devnull, "ogrefield")

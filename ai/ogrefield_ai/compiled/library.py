"""The compiler for this package's own entry points, which other games call."""

import os
from pathlib import Path

from numba.misc.appdirs import user_cache_dir

from ogrefield_ai.compiled.entries import Compiler

_CACHE = os.path.expanduser(os.environ.get("OGREFIELD_CACHE") or user_cache_dir("ogrefield", False))  # noqa: PTH111
_SOURCES = sorted(Path(__file__).resolve().parents[1].rglob("*.py"))
COMPILER = Compiler(Path(_CACHE, "compiled"), _SOURCES, f"{__name__}:COMPILER", takes_turns=False)

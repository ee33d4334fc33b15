"""The one compiler that all the game's entry points go through."""

from ai.compiled.entries import Compiler
from game.paths import PACKAGE, cache_folder

_KERNEL_FOLDERS = (PACKAGE.parent / "ai", PACKAGE / "world", PACKAGE / "minds")
_SOURCES = [path for folder in _KERNEL_FOLDERS for path in folder.rglob("*.py")]
# Kernels also bake in the constants that they import from the level package.
COMPILER = Compiler(cache_folder() / "compiled", [*_SOURCES, PACKAGE / "level" / "states.py"])

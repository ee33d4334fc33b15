"""The one compiler that all the game's entry points go through."""

from ogrefield.paths import AI_PACKAGE, PACKAGE, cache_folder
from ogrefield_ai.compiled.entries import Compiler

_KERNEL_FOLDERS = (AI_PACKAGE, PACKAGE / "world", PACKAGE / "agents")
_SOURCES = [path for folder in _KERNEL_FOLDERS for path in folder.rglob("*.py")]
# Kernels also bake in the constants that they import from the level package.
COMPILER = Compiler(
    cache_folder() / "compiled", [*_SOURCES, PACKAGE / "level" / "sections" / "thesis_states.py"]
)

"""The one compiler that all the game's entry points go through."""

from ogrefield.paths import cache_folder
from ogrefield.sources import source_files
from ogrefield_ai.compiled.entries import Compiler

COMPILER = Compiler(cache_folder() / "compiled", source_files(kernels_only=True), f"{__name__}:COMPILER")

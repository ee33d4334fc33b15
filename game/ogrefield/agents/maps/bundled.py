"""The brain that comes with the game, from which training on a map starts. `tools.tactics` builds it."""

from collections.abc import Sequence

from ogrefield.paths import ASSETS
from ogrefield.tensors import pack_tensors, read_tensors
from ogrefield_ai.learning.values import Tensors

BUNDLED_BRAIN = ASSETS / "brains" / "maps.safetensors"
KIND, VERSION = "start", 1


def read_bundled() -> tuple[Tensors, Sequence[str]]:
    """Its weights, and the names of its senses."""
    about, tensors = read_tensors(BUNDLED_BRAIN, KIND, VERSION)
    return tensors, about["inputs"]


def write_bundled(tensors: Tensors, inputs: Sequence[str]) -> None:
    BUNDLED_BRAIN.write_bytes(pack_tensors(KIND, VERSION, {"inputs": list(inputs)}, tensors))

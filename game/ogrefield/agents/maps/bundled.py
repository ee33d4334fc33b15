"""The ladder of brains that comes with the game. Training on a map starts from the top one.

`python -m tools.rated_brains` builds it.
"""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ogrefield.paths import ASSETS
from ogrefield.tensors import pack_tensors, read_tensors
from ogrefield_ai.learning.values import Tensors

LADDER = ASSETS / "brains" / "maps.safetensors"
KIND, VERSION = "ladder", 1


class Ladder(NamedTuple):
    rungs: Sequence[Tensors]  # weakest first: an entry's `skill`, less 1
    inputs: Sequence[str]  # the names of their senses


@functools.cache
def read_ladder() -> Ladder:
    about, tensors = read_tensors(LADDER, KIND, VERSION)
    rungs = [dict(zip(tensors, layers, strict=True)) for layers in zip(*tensors.values(), strict=True)]
    return Ladder(rungs, about["inputs"])


def write_ladder(ladder: Ladder) -> None:
    tensors = {name: np.stack([rung[name] for rung in ladder.rungs]) for name in ladder.rungs[0]}
    LADDER.write_bytes(pack_tensors(KIND, VERSION, {"inputs": list(ladder.inputs)}, tensors))

"""A classic level's brain as a file, and the one that comes with the game."""

import functools
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel, NonNegativeInt

from ogrefield.classics.brain import Brain
from ogrefield.classics.crossing import minds
from ogrefield.classics.tavern import players
from ogrefield.files import write_atomically
from ogrefield.level.sections.crossing import CrossingLevel
from ogrefield.level.sections.tavern import TavernLevel
from ogrefield.paths import ASSETS
from ogrefield.tensors import (
    Count,
    Stored,
    are_bounded,
    demand,
    demand_layout,
    pack_tensors,
    read_tensors,
    refusing_damage,
)

KIND, VERSION = "classic brain", 1
CURVE = "curve."
# The shape of each measure of a test.
MEASURES: dict[str, dict[str, tuple[int, ...]]] = {
    "crossing": {"values": (2,), "arrivals": (2,), "regrets": (2,)},
    "tavern": {"points": (), "wins": ()},
}
BUNDLED = ASSETS / "brains" / "tavern.safetensors"


class _Header(BaseModel):
    level: CrossingLevel | TavernLevel
    seed: NonNegativeInt
    episodes: Count
    steps: Count


def save_brain(brain: Brain[Any], path: Path) -> None:
    write_atomically(path, pack_brain(brain))


def pack_brain(brain: Brain[Any]) -> bytes:
    header = _Header(level=brain.level, seed=brain.seed, episodes=brain.episodes, steps=brain.steps)
    curve = {CURVE + name: column for name, column in brain.curve.items()}
    return pack_tensors(KIND, VERSION, header.model_dump(mode="json", by_alias=True), brain.tensors | curve)


def load_brain(stored: Stored) -> Brain[Any]:
    about, tensors = read_tensors(stored, KIND, VERSION)
    with refusing_damage(stored, KIND):
        header = _Header(**about)
        demand_layout(tensors, _layout(header.level, tests=max(len(tensors[f"{CURVE}episodes"]), 1)))
        demand(are_bounded(tensors))
        demand(all((tensor >= 0).all() for name, tensor in tensors.items() if name.endswith(".visits")))
    curve = {name.removeprefix(CURVE): tensors.pop(name) for name in list(tensors) if name.startswith(CURVE)}
    return Brain(header.level, header.seed, header.episodes, header.steps, tensors, curve)


def _layout(level: CrossingLevel | TavernLevel, tests: int) -> dict[str, Any]:
    blank = players.blank_tensors(level, 0) if isinstance(level, TavernLevel) else minds.blank_tensors(level)
    return {
        f"{CURVE}episodes": ((tests,), np.int64),
        **{CURVE + name: ((tests, *shape), np.float64) for name, shape in MEASURES[level.kind].items()},
        **{name: (tensor.shape, tensor.dtype) for name, tensor in blank.items()},
    }


@functools.cache
def bundled_brain() -> Brain[TavernLevel]:
    """What the bundled tavern level trains with seed 0."""
    return load_brain(BUNDLED)


def ready_brain(level: CrossingLevel | TavernLevel, seed: int = 0) -> Brain[TavernLevel] | None:
    """The bundled brain, if training this level would only make it again."""
    if not isinstance(level, TavernLevel):
        return None
    brain = bundled_brain()
    return (
        replace(brain, level=level) if (level.learning, seed) == (brain.level.learning, brain.seed) else None
    )

"""A classic level's brain as a file, and the one that comes with the game."""

import functools
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel, NonNegativeInt

from game.classics.brain import Brain, Tensors
from game.classics.crossing import minds
from game.classics.tavern import players
from game.files import damaged, read_tensors, write_tensors
from game.level.crossing import CrossingLevel
from game.level.tavern import TavernLevel
from game.paths import ASSETS

KIND, VERSION = "classic brain", 1
CURVE = "curve."
BUNDLED = ASSETS / "brains" / "tavern.safetensors"


class _Header(BaseModel):
    level: CrossingLevel | TavernLevel
    seed: NonNegativeInt
    episodes: NonNegativeInt
    steps: NonNegativeInt


def save_brain(brain: Brain[Any], path: Path) -> None:
    header = _Header(level=brain.level, seed=brain.seed, episodes=brain.episodes, steps=brain.steps)
    curve = {CURVE + name: column for name, column in brain.curve.items()}
    write_tensors(path, KIND, VERSION, header.model_dump(mode="json", by_alias=True), brain.tensors | curve)


def load_brain(path: Path) -> Brain[Any]:
    about, stored = read_tensors(path, KIND, VERSION)
    try:
        header = _Header(**about)
    except ValueError:
        raise damaged(path, KIND) from None
    level = header.level
    curve = {name.removeprefix(CURVE): stored.pop(name) for name in list(stored) if name.startswith(CURVE)}
    blank = players.blank_tensors(level, 0) if isinstance(level, TavernLevel) else minds.blank_tensors(level)
    whole_curve = "episodes" in curve and len({column.shape[:1] for column in curve.values()}) == 1
    finite = all(np.isfinite(tensor).all() for tensor in stored.values())
    if not (whole_curve and finite and _layout(stored) == _layout(blank)):
        raise damaged(path, KIND)
    return Brain(level, header.seed, header.episodes, header.steps, stored, curve)


def _layout(tensors: Tensors) -> dict[str, Any]:
    return {name: (tensor.shape, tensor.dtype) for name, tensor in tensors.items()}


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

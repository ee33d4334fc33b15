"""Brains of levels that were trained to be looked at, kept so that the next look is instant."""

import contextlib
import hashlib
import os
from pathlib import Path
from typing import Any

from game.errors import InputError
from game.level import AnyLevel, dump_level
from game.paths import cache_folder
from game.training.kinds import AnyBrain, kind_of

MOST_BRAINS = 200
MOST_BYTES = 500_000_000


def _path(level: AnyLevel, seed: int) -> Path:
    """Named for the level and for the code that trained it, so that a change to either misses."""
    key = hashlib.sha256(f"{kind_of(level).version} {seed} {dump_level(level)}".encode()).hexdigest()[:32]
    return cache_folder() / "brains" / f"{key}.safetensors"


def recall(level: AnyLevel, seed: int) -> Any:
    """A brain of the level's kind, or None."""
    if brain := kind_of(level).ready_brain(level, seed):
        return brain
    path = _path(level, seed)
    try:
        brain = kind_of(level).load_brain(path)
        os.utime(path)
    except (InputError, OSError):
        return None
    return brain


def remember(brain: AnyBrain) -> None:
    """A cache that can't be written only costs the next training."""
    path = _path(brain.level, brain.seed)
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        kind_of(brain.level).save_brain(brain, path)
        size = 0
        for count, other in enumerate(sorted(path.parent.iterdir(), key=os.path.getmtime, reverse=True)):
            size += other.stat().st_size
            if count >= MOST_BRAINS or size > MOST_BYTES:
                other.unlink()

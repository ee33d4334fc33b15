"""Brains of levels that were trained to be looked at, kept so that the next look is instant."""

import contextlib
import hashlib
import os
from pathlib import Path

from game.errors import InputError
from game.level import Level, dump_level
from game.minds.compiler import COMPILER
from game.paths import cache_folder
from game.training.brain import Brain, load_brain, save_brain

MOST_BRAINS = 200
MOST_BYTES = 500_000_000


def _path(level: Level, seed: int) -> Path:
    """Named for the level and for the code that trained it, so that a change to either misses."""
    key = hashlib.sha256(f"{COMPILER.version} {seed} {dump_level(level)}".encode()).hexdigest()[:32]
    return cache_folder() / "brains" / f"{key}.safetensors"


def recall(level: Level, seed: int) -> Brain | None:
    path = _path(level, seed)
    try:
        brain = load_brain(path)
        os.utime(path)
    except (InputError, OSError):
        return None
    return brain


def remember(brain: Brain) -> None:
    """A cache that can't be written only costs the next training."""
    path = _path(brain.level, brain.seed)
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        save_brain(brain, path)
        size = 0
        for count, other in enumerate(sorted(path.parent.iterdir(), key=os.path.getmtime, reverse=True)):
            size += other.stat().st_size
            if count >= MOST_BRAINS or size > MOST_BYTES:
                other.unlink()

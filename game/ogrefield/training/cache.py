"""Brains of levels that were trained to be looked at, kept so that the next look is instant."""

import functools
from contextlib import suppress
from importlib import metadata
from typing import Any

from ogrefield.level import AnyLevel
from ogrefield.paths import cache_folder
from ogrefield.training.kinds import AnyBrain, kind_of
from ogrefield.training.version import CODE_VERSION
from ogrefield_ai.compiled.entries import machine
from ogrefield_ai.compiled.reach import Reach
from ogrefield_ai.compiled.store import Store

MOST_BRAINS = 200
MOST_BYTES = 500_000_000
LEARNING_LIBRARIES = ("torch", "nashpy", "scipy")  # besides those of the code's version


def recall(level: AnyLevel, seed: int) -> Any:
    """A brain of the level's kind, or None."""
    kind = kind_of(level)
    if brain := kind.ready_brain(level, seed):
        return brain
    content = _store().read(_key(level, seed))
    return kind.load_brain(content) if content else None


def remember(brain: AnyBrain) -> None:
    _store().write(_key(brain.level, brain.seed), kind_of(brain.level).pack_brain(brain))


def _store() -> Store:
    return Store(cache_folder() / "brains", MOST_BRAINS, MOST_BYTES)


def _key(level: AnyLevel, seed: int) -> str:
    kernels = Reach(kind_of(level).entry_points).digest
    return f"{CODE_VERSION} {kernels} {machine()} {_libraries()} {seed} {level.model_dump_json()}"


@functools.cache
def _libraries() -> dict[str, str]:
    versions = {}
    for name in LEARNING_LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            versions[name] = metadata.version(name)
    return versions

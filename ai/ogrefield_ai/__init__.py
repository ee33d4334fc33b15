"""Learning, with no knowledge of ogres: group utilities, sarsa(λ), value functions, exploration."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ogrefield_ai.groups.rewards import Group, GroupRewards

__all__ = ["Group", "GroupRewards"]


def __getattr__(name: str) -> Any:
    """On first use, so that reading a level doesn't wait for numba."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module("ogrefield_ai.groups.rewards"), name)

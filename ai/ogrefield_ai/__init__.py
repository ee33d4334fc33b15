"""Learning, with no knowledge of ogres: group utilities, sarsa(λ), value functions, exploration."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ogrefield_ai.groups.group import Group
    from ogrefield_ai.groups.rewards import GroupRewards
    from ogrefield_ai.learner.interface import Learner

__all__ = ["Group", "GroupRewards", "Learner"]
_MODULES = {"Group": "groups.group", "GroupRewards": "groups.rewards", "Learner": "learner.interface"}


def __getattr__(name: str) -> Any:
    """On first use, so that reading a level doesn't wait for numba."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)

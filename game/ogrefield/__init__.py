"""Ogrefield from Python: load a level, train it, test it and export it. Bad input raises InputError."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ogrefield.api import *  # noqa: F403

__all__ = [  # noqa: F405
    "Brain",
    "Evaluation",
    "InputError",
    "Level",
    "Match",
    "Senses",
    "evaluate",
    "evaluate_scripts",
    "export_brain",
    "input_names",
    "load_level",
    "load_run",
    "parse_level",
    "train",
]


def __getattr__(name: str) -> Any:
    """On first use, so that commands which compile nothing don't wait for numba."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module("ogrefield.api"), name)

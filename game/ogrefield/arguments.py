"""Checks on what a Python caller passes in. Compiled code trusts its arguments, so none goes unchecked."""

import math
import reprlib
from collections.abc import Sequence
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any

from ogrefield.errors import InputError
from ogrefield.level import Level, dump_level, parse_level
from ogrefield.paths import users_path

LARGEST_SEED = 2**64 - 1  # the most that torch takes


def refusal(name: str, value: Any, remedy: str) -> InputError:
    shown = reprlib.repr(value) if value is None or isinstance(value, str | Real) else None
    return InputError(f"`{name}` can't be {shown or f'of the type {type(value).__name__}'}. {remedy}")


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    if not (isinstance(value, Integral) and least <= int(value) <= most):
        raise refusal(name, value, f"Use a whole number from {least:,} to {most:,}.")
    return int(value)


def finite_number(name: str, value: Any) -> float:
    if not (isinstance(value, Real) and math.isfinite(value)):
        raise refusal(name, value, "Use a finite number.")
    return float(value)


def checked_seed(seed: Any) -> int:
    return whole_number("seed", seed, 0, LARGEST_SEED)


def checked_path(name: str, path: Any) -> Path:
    if not isinstance(path, str | PathLike):
        raise refusal(name, path, "Give a path or a name.")
    return users_path(path)


def checked_overrides(overrides: Any) -> Sequence[str]:
    if not (isinstance(overrides, list | tuple) and all(isinstance(one, str) for one in overrides)):
        raise refusal("overrides", overrides, 'Give a list of settings, such as ["ogres.grunt.count=2"].')
    return overrides


def checked_level(level: Any, overrides: Any = ()) -> Level:
    """Reads it again as a file, since a level that was made or copied in Python has skipped the checks."""
    if not isinstance(level, Level):
        raise refusal("level", level, "Give a foraging level from `load_level` or `parse_level`.")
    return parse_level(dump_level(level), "level", checked_overrides(overrides))

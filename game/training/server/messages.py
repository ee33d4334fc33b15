"""What a server sends: a greeting in JSON, then snapshots and progress as safetensors.

The readers trust nothing, and raise ValueError for whatever isn't safe to draw.
"""

import dataclasses
import json
from typing import Any

import numpy as np
import safetensors.numpy
from pydantic import BaseModel, Field

from ai.values import Tensors
from game.errors import InputError
from game.level import Level, LevelError, dump_level, parse_level
from game.training.brain import Brain, Curve
from game.training.replay import array_shape
from game.world.snapshot import Doing, Snapshot

VERSION = 1
MOST_BYTES = 32_000_000  # in a message: above the largest level, and the largest snapshot of one
LARGEST_NUMBER = 1e15

_SCALARS = {"episode": int, "tick": int, "progress": float, "over": bool}
_DTYPES = {
    **_SCALARS,
    **dict.fromkeys(("origin", "destination", "heading", "pickups"), np.float32),
    **dict.fromkeys(("doing", "target", "victim", "scores"), np.int32),
    **dict.fromkeys(("began", "ends", "serials"), np.int64),
    **dict.fromkeys(("totals", "utilities"), np.float64),
    **dict.fromkeys(("loaded", "defected"), bool),
}


class Greeting(BaseModel):
    ogrefield: int = VERSION
    level: str
    seed: int = Field(ge=0)
    speed: float = Field(gt=0, allow_inf_nan=False)  # of the match on show, in times normal speed


def write_greeting(brain: Brain, speed: float) -> str:
    return Greeting(level=dump_level(brain.level), seed=brain.seed, speed=speed).model_dump_json()


def read_greeting(message: str | bytes) -> tuple[Greeting, Level]:
    try:
        if json.loads(message)["ogrefield"] != VERSION:
            raise InputError("The server runs another version of Ogrefield. Use the same one on both sides.")
        greeting = Greeting.model_validate_json(message)
        return greeting, parse_level(greeting.level, "the server's level")
    except (LookupError, TypeError, RecursionError, LevelError) as error:
        raise ValueError from error


def write_snapshot(snapshot: Snapshot) -> bytes:
    return _write({field.name: getattr(snapshot, field.name) for field in dataclasses.fields(snapshot)})


def write_progress(brain: Brain) -> bytes:
    return _write({"trained": [brain.episodes, brain.steps], **brain.curve._asdict()})


def _write(parts: dict[str, Any]) -> bytes:
    return safetensors.numpy.save({name: np.asarray(part, order="C") for name, part in parts.items()})


def read_update(message: Any, level: Level, seed: int) -> Snapshot | Brain:
    """A snapshot, or a brain that has its curve and counts but none of what it has learned."""
    try:
        tensors = safetensors.numpy.load(message)
    except (safetensors.SafetensorError, LookupError, TypeError) as error:
        raise ValueError from error
    _demand(all((np.abs(each.astype(float)) < LARGEST_NUMBER).all() for each in tensors.values()))
    return _read_progress(tensors, level, seed) if "trained" in tensors else _read_snapshot(tensors, level)


def _read_snapshot(tensors: Tensors, level: Level) -> Snapshot:
    shapes = {name: () if name in _SCALARS else array_shape(level, name) for name in _DTYPES}
    _demand_layout(tensors, {name: (shapes[name], dtype) for name, dtype in _DTYPES.items()})
    parts: dict[str, Any] = {
        name: each.item() if name in _SCALARS else each for name, each in tensors.items()
    }
    ranges = {
        "target": (-1, level.pickups.count - 1),
        "victim": (-1, level.ogre_count - 1),
        "doing": (0, max(Doing)),
        "progress": (0, 1),
        "heading": (-2, 2),
        **dict.fromkeys(("origin", "destination", "pickups"), (-1, level.field.size + 1)),
        **dict.fromkeys(("episode", "tick", "scores", "serials"), (0, LARGEST_NUMBER)),
    }
    for name, (lowest, highest) in ranges.items():
        _demand(lowest <= tensors[name].min() and tensors[name].max() <= highest)
    return Snapshot(**parts)


def _read_progress(tensors: Tensors, level: Level, seed: int) -> Brain:
    tests = max(np.size(tensors.get("episodes", ())), 1)
    layout = {
        "trained": ((2,), np.int64),
        "episodes": ((tests,), np.int64),
        "pickups": ((tests,), np.float64),
        "gaps": ((tests, len(level.groups)), np.float64),
    }
    _demand_layout(tensors, layout)
    _demand(all((each >= 0).all() for each in tensors.values()))
    episodes, steps = tensors.pop("trained").tolist()
    return Brain(level, seed, episodes, steps, {}, Curve(**tensors))


def _demand_layout(tensors: Tensors, layout: dict[str, Any]) -> None:
    _demand({name: (each.shape, each.dtype) for name, each in tensors.items()} == layout)


def _demand(holds: Any) -> None:
    if not holds:
        raise ValueError("The message doesn't fit the level.")

"""What a server sends: a greeting in JSON, then snapshots and progress as safetensors.

The readers trust nothing, and raise ValueError for whatever isn't safe to draw.
"""

import json
from typing import Any

import numpy as np
import safetensors.numpy
from pydantic import BaseModel, Field

from ogrefield.errors import InputError
from ogrefield.level import Level, LevelError, dump_level, parse_level
from ogrefield.tensors import Tensors, demand, demand_layout, header_length, is_within
from ogrefield.training.brain import Brain, read_curve
from ogrefield.training.snapshots import SCALARS, array_layout, demand_in_range, event_columns, take_events
from ogrefield.world.snapshot import ARRAYS, LARGEST, Snapshot

VERSION = 2
MOST_BYTES = 32_000_000  # in a message: above the largest snapshot
MOST_GREETING_BYTES = 10_000_000  # above the largest level
MOST_HEADER_BYTES = 10_000  # of a snapshot or of progress
MOST_EVENTS = 1024  # in a snapshot's message: the latest, and more than a frame can show
FASTEST = 1e9  # times normal speed, which no computer reaches


class Greeting(BaseModel):
    ogrefield: int = VERSION
    level: str
    seed: int = Field(ge=0)
    speed: float = Field(gt=0, le=FASTEST)  # of the match on show, in times normal speed


def write_greeting(brain: Brain, speed: float) -> str:
    return Greeting(level=dump_level(brain.level), seed=brain.seed, speed=speed).model_dump_json()


def read_greeting(message: str | bytes) -> tuple[Greeting, Level]:
    demand(len(message) <= MOST_GREETING_BYTES)
    try:
        if json.loads(message)["ogrefield"] != VERSION:
            raise InputError("The server runs another version of Ogrefield. Use the same one on both sides.")
        greeting = Greeting.model_validate_json(message)
        return greeting, parse_level(greeting.level, "the server's level")
    except (LookupError, TypeError, RecursionError, LevelError) as error:
        raise ValueError from error


def write_snapshot(snapshot: Snapshot) -> bytes:
    fields = {name: getattr(snapshot, name) for name in (*SCALARS, *ARRAYS)}
    return _write(fields | event_columns(snapshot.events[-MOST_EVENTS:]))


def write_progress(brain: Brain) -> bytes:
    return _write({"trained": [brain.episodes, brain.steps], **brain.curve._asdict()})


def _write(parts: dict[str, Any]) -> bytes:
    return safetensors.numpy.save({name: np.asarray(part, order="C") for name, part in parts.items()})


def read_update(message: Any, level: Level, seed: int) -> Snapshot | Brain:
    """A snapshot, or a brain that has its curve and counts but none of what it has learned."""
    try:
        demand(header_length(message) <= MOST_HEADER_BYTES)
        tensors = safetensors.numpy.load(message)
    except (safetensors.SafetensorError, LookupError, TypeError) as error:
        raise ValueError from error
    return _read_progress(tensors, level, seed) if "trained" in tensors else _read_snapshot(tensors, level)


def _read_snapshot(tensors: Tensors, level: Level) -> Snapshot:
    events = take_events(tensors, level)
    demand_layout(tensors, array_layout(level) | {name: ((), dtype) for name, dtype in SCALARS.items()})
    demand_in_range(level, tensors)
    parts: dict[str, Any] = {name: each.item() if name in SCALARS else each for name, each in tensors.items()}
    return Snapshot(events=events, **parts)


def _read_progress(tensors: Tensors, level: Level, seed: int) -> Brain:
    trained = tensors.pop("trained")
    demand((trained.shape, trained.dtype) == ((2,), np.int64) and is_within(trained, 0, LARGEST))
    episodes, steps = trained.tolist()
    return Brain(level, seed, episodes, steps, {}, (), read_curve(tensors, level))

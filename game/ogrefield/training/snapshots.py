"""What a snapshot from a replay or a server must be like, to be safe to draw. The checks raise ValueError."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Level
from ogrefield.tensors import Tensors, demand, demand_layout, is_within
from ogrefield.world.snapshot import ARRAYS, EVENT, LARGEST, on_field, row_counts

SCALARS = {"episode": int, "tick": int, "progress": float, "over": bool}
_SCALAR_BOUNDS = {"episode": (0, LARGEST), "tick": (0, LARGEST), "progress": (0, 1), "over": (0, 1)}
_EVENT_COLUMNS = {f"events.{name}": name for name in EVENT.names or ()}


def array_layout(level: Level) -> dict[str, tuple[tuple[int, ...], Any]]:
    """The shape and type of each array in the level's snapshots."""
    counts = row_counts(level)
    return {name: (array.shape(counts[array.per]), array.dtype) for name, array in ARRAYS.items()}


def demand_in_range(level: Level, fields: Tensors) -> None:
    """Each holds values of the snapshot's field of that name."""
    for name, values in fields.items():
        demand(is_within(values, *(_SCALAR_BOUNDS[name] if name in SCALARS else ARRAYS[name].bounds(level))))


def event_columns(events: NDArray[np.void]) -> Tensors:
    return {stored: events[name] for stored, name in _EVENT_COLUMNS.items()}


def take_events(tensors: Tensors, level: Level) -> NDArray[np.void]:
    """Takes the columns of events out of the tensors, and joins them."""
    columns = {name: tensors.pop(stored) for stored, name in _EVENT_COLUMNS.items() if stored in tensors}
    events = np.zeros(np.size(columns.get("serial", ())), EVENT)
    demand_layout(columns, {name: (events.shape, EVENT[name]) for name in _EVENT_COLUMNS.values()})
    # A subject is an ogre, a pickup or whatever else suits the kind.
    bounds = dict.fromkeys(("x", "y"), on_field(level)) | {"actor": (-1, level.ogre_count - 1)}
    bounds |= {"subject": (-1, LARGEST), "amount": (-LARGEST, LARGEST)}
    for name, column in columns.items():
        demand(is_within(column, *bounds.get(name, (0, LARGEST))))
        events[name] = column
    demand((np.diff(events["serial"]) > 0).all() and (np.diff(events["tick"]) >= 0).all())
    return events

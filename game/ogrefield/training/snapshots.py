"""What a snapshot from a replay or a server must be like, to be safe to draw."""

from typing import Any

import numpy as np

from ogrefield.level import Level
from ogrefield.tensors import Tensors, demand, is_within
from ogrefield.world.snapshot import Doing

LARGEST_NUMBER = 1e15
SCALARS = {"episode": int, "tick": int, "progress": float, "over": bool}


def array_layout(level: Level) -> dict[str, tuple[tuple[int, ...], Any]]:
    """The shape and type of each array in the level's snapshots."""
    ogres, pickups, groups = level.ogre_count, level.pickups.count, len(level.groups)
    return {
        **dict.fromkeys(("origin", "destination", "heading"), ((ogres, 2), np.float32)),
        **dict.fromkeys(("began", "ends"), ((ogres,), np.int64)),
        **dict.fromkeys(("doing", "target", "victim", "scores"), ((ogres,), np.int32)),
        **dict.fromkeys(("loaded", "defected"), ((ogres,), bool)),
        "pickups": ((pickups, 2), np.float32),
        "serials": ((pickups,), np.int64),
        **dict.fromkeys(("totals", "utilities"), ((groups,), np.float64)),
    }


def demand_in_range(level: Level, fields: Tensors) -> None:
    """Each holds values of the snapshot's field of that name. Raises ValueError."""
    ranges = {
        "target": (-1, level.pickups.count - 1),
        "victim": (-1, level.ogre_count - 1),
        "doing": (0, max(Doing)),
        "progress": (0, 1),
        "heading": (-2, 2),
        "utilities": (-np.finfo(float).max, np.finfo(float).max),  # a formula may give anything
        **dict.fromkeys(("origin", "destination", "pickups"), (-1, level.field.size + 1)),
        **dict.fromkeys(("episode", "tick", "scores", "serials"), (0, LARGEST_NUMBER)),
    }
    for name, values in fields.items():
        demand(is_within(values, *ranges.get(name, (-LARGEST_NUMBER, LARGEST_NUMBER))))

"""Replays in format 1 hold no events or measures. They are worked out here, as such a file is opened."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from ogrefield.level.sections.formula import MEASURES
from ogrefield.training.array_changes import Changes
from ogrefield.world.events import code_for
from ogrefield.world.measures import HITS, HURT, SCORE
from ogrefield.world.snapshot import EVENT, Doing

ARRAYS = (
    *("origin", "destination", "began", "ends", "heading", "doing", "target", "victim", "loaded"),
    *("scores", "defected", "pickups", "serials", "totals", "utilities"),
)
METRES_IN_A_TICK = 1e6  # more than any field, so that a search by place keeps to one tick

Arrays = dict[str, Changes]
Events = NDArray[np.void]


def find_events(arrays: Arrays, last_tick: int) -> Events:
    events = np.concatenate([*_pickups(arrays), *_shots(arrays), _defections(arrays)])
    events = events[np.argsort(events["tick"], kind="stable")]
    events["serial"] = range(len(events))
    return events[events["tick"] <= last_tick]


def find_measures(events: Events, ogres: int) -> Changes:
    pickups, stuns = (events[events["kind"] == code_for(name)] for name in ("pickup", "stun"))
    gains = [
        (tick, ogre, measure, amount)
        for some, party, measure in (
            (pickups, "actor", SCORE),
            (stuns, "actor", HITS),
            (stuns, "subject", HURT),
        )
        for tick, ogre, amount in some[["tick", party, "amount"]].tolist()
    ]
    totals = np.zeros((ogres, len(MEASURES)))
    ticks, rows = np.zeros((2, len(gains)), np.int32)
    changes = Changes(ticks, rows, np.zeros((len(gains), len(MEASURES))))
    for index, (tick, ogre, measure, amount) in enumerate(sorted(gains)):
        totals[ogre, measure] += amount
        changes.ticks[index], changes.rows[index], changes.values[index] = tick, ogre, totals[ogre]
    return changes


def _pickups(arrays: Arrays) -> tuple[Events, Events]:
    """An ogre whose score rose took the nearest of the pickups that were replaced in that tick."""
    ticks, ogres, scores = arrays["scores"].after_start()
    replaced_at, rows, _ = arrays["serials"].after_start()
    lay = arrays["pickups"].at(replaced_at - 1, rows)
    scorers = np.column_stack([ticks * METRES_IN_A_TICK, arrays["destination"].at(ticks, ogres)])
    _, nearest = KDTree(np.column_stack([replaced_at * METRES_IN_A_TICK, lay])).query(scorers)
    amounts = scores - arrays["scores"].at(ticks - 1, ogres)
    return (
        _events("pickup", ticks, ogres, -1, amounts, lay[nearest]),
        _events("appear", replaced_at, -1, rows, 0, arrays["pickups"].at(replaced_at, rows)),
    )


def _shots(arrays: Arrays) -> tuple[Events, Events]:
    """Each action has a new end. No bolt missed, and each landed as its shot ended."""
    ticks, ogres, ends = arrays["ends"].after_start()
    shots = (arrays["doing"].at(ticks, ogres) == Doing.SHOOTING) & (arrays["victim"].at(ticks, ogres) >= 0)
    ticks, ogres, ends = ticks[shots], ogres[shots], ends[shots]
    victims = arrays["victim"].at(ticks, ogres)
    return (
        _events("shot", ticks, ogres, victims, 0, arrays["origin"].at(ticks, ogres)),
        _events("stun", np.maximum(ends, ticks), ogres, victims, 1, arrays["destination"].at(ends, victims)),
    )


def _defections(arrays: Arrays) -> Events:
    ticks, ogres, _ = arrays["defected"].after_start()
    return _events("defection", ticks, ogres, -1, 0, arrays["destination"].at(ticks, ogres))


def _events(kind: str, ticks: Any, actors: Any, subjects: Any, amounts: Any, places: NDArray[Any]) -> Events:
    events = np.zeros(len(ticks), EVENT)
    events["kind"], events["tick"], events["amount"] = code_for(kind), ticks, amounts
    events["actor"], events["subject"] = actors, subjects
    events["x"], events["y"] = places.T
    return events

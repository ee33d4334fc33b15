"""What happened between two snapshots, for effects and sounds."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from ogrefield.world.snapshot import Doing, Snapshot

MOST_EVENTS = 64  # of each kind in one frame; at high speeds nobody could follow more


class Happening(StrEnum):
    PICKUP = "pickup"
    SHOT = "shot"
    STUN = "stun"
    DEFECTION = "defection"


@dataclass(frozen=True)
class Event:
    kind: Happening
    ogre: int  # who took the pickup, shot, was stunned, or changed sides
    position: tuple[float, float]  # of the pickup, or else of the ogre


def follows(before: Snapshot, after: Snapshot) -> bool:
    """False across a new episode or a seek backwards."""
    return after.episode == before.episode and after.tick >= before.tick


def changed_rows(before: Snapshot, after: Snapshot) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows of each snapshot's pickups that differ in the other. Few do, which saves sorting all."""
    shared = min(len(before.serials), len(after.serials))
    rows = np.flatnonzero(before.serials[:shared] != after.serials[:shared])
    old, new = (np.concatenate([rows, np.arange(shared, len(each.serials))]) for each in (before, after))
    return old, new


def events_between(before: Snapshot, after: Snapshot) -> list[Event]:
    if after is before or not follows(before, after):
        return []
    events = _pickups(before, after)
    begun = (after.began != before.began) | (after.doing != before.doing)
    involved = {
        Happening.SHOT: begun & (after.doing == Doing.SHOOTING.value),
        Happening.STUN: begun & (after.doing == Doing.STUNNED.value),
        Happening.DEFECTION: after.defected & ~before.defected
        if len(before.defected) == len(after.defected)
        else after.defected,
    }
    for kind, ogres in involved.items():
        for ogre in np.flatnonzero(ogres)[:MOST_EVENTS].tolist():
            events.append(Event(kind, ogre, tuple(after.origin[ogre].tolist())))
    return events


def _pickups(before: Snapshot, after: Snapshot) -> list[Event]:
    """Pairs each ogre whose score rose with the nearest pickup that vanished."""
    scorers = np.flatnonzero(after.scores > before.scores)[:MOST_EVENTS]
    if not len(scorers):
        return []
    old, new = changed_rows(before, after)
    vanished = before.pickups[old[~np.isin(before.serials[old], after.serials[new])]]
    if not len(vanished):
        return []
    offsets = after.origin[scorers, None] - vanished
    nearest = (offsets[..., 0] ** 2 + offsets[..., 1] ** 2).argmin(axis=1)
    pairs = zip(scorers.tolist(), vanished[nearest].tolist(), strict=True)
    return [Event(Happening.PICKUP, ogre, (x, y)) for ogre, (x, y) in pairs]

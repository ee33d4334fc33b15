"""The simulation's events as effects and sounds take them: once each, and only the kinds that show."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from ogrefield.view.scene.looks import PLAIN_GEM, Look
from ogrefield.world.events import code_for
from ogrefield.world.snapshot import Snapshot

MOST_EVENTS = 64  # of each kind in one frame; at high speeds nobody could follow more


class Happening(StrEnum):
    """The kinds that are drawn on an ogre or heard, by the names that the simulation gives them."""

    PICKUP = "pickup"
    SHOT = "shot"
    STUN = "stun"
    DEFECTION = "defection"
    TAKE = "take"  # into a sack
    BANK = "bank"
    RAID = "raid"
    SWING = "swing"
    CLUB = "club"
    SPILL = "spill"
    LOOT = "loot"
    REGROW = "regrow"
    CAPTURE = "capture"
    HOLD = "hold"


ON_SUBJECT = {Happening.STUN, Happening.CLUB}  # the rest show on their actor
TAKINGS = {Happening.PICKUP, Happening.TAKE}
_HAPPENINGS = {code_for(kind): kind for kind in Happening}
_ARRIVALS = [code_for(name) for name in ("appear", "regrow", "spill")]  # whose subject is a pickup's row


@dataclass(frozen=True)
class Event:
    kind: Happening
    ogre: int  # on which it shows: who took the pickup, shot, was stunned, or changed sides; or -1
    position: tuple[float, float]  # of the pickup, or else of the ogre
    amount: float = 0.0
    actor: int = -1
    subject: int = -1
    look: Look = PLAIN_GEM  # of what was taken


def follows(before: Snapshot, after: Snapshot) -> bool:
    """False across a new episode or a seek backwards."""
    return after.episode == before.episode and after.tick >= before.tick


def unseen_events(before: Snapshot | None, after: Snapshot) -> NDArray[np.void]:
    """The later snapshot's, less those that the earlier had. Straight after a cut there are none."""
    if before is None or not follows(before, after):
        return after.events[:0]
    latest = before.events["serial"][-1] if len(before.events) else -1
    return after.events[after.events["serial"] > latest]


def shown_events(events: NDArray[np.void], ogres: int) -> list[Event]:
    shown = []
    for code in set(events["kind"].tolist()) & _HAPPENINGS.keys():
        kind = _HAPPENINGS[code]
        for _, _, _, actor, subject, amount, x, y in events[events["kind"] == code][-MOST_EVENTS:].tolist():
            ogre = subject if kind in ON_SUBJECT else actor
            if 0 <= ogre < ogres or kind is Happening.REGROW:
                shown.append(Event(kind, ogre, (x, y), amount, actor, subject))
    return shown


def arrivals(events: NDArray[np.void], pickups: int) -> NDArray[np.int64]:
    """The rows of the pickups that have come onto the field."""
    rows = events["subject"][np.isin(events["kind"], _ARRIVALS)] if len(events) else events["subject"]
    return rows[(rows >= 0) & (rows < pickups)]

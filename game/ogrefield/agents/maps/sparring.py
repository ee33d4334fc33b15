"""Opponents for training on a map. Learners that only ever meet themselves are lost against anyone else.

In some episodes one member of a contest goes on learning, and the learners of the others are replaced by
tacticians with random thresholds. Those are drawn with no knowledge of the tuned ones.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.agents.controls import Control, Controller
from ogrefield.agents.maps.tactician import THRESHOLDS, Tactics
from ogrefield.world.state import NONE
from ogrefield_ai.compiled.kernels import Generic
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.compiled.streams import Stream, below, make_stream, restart, uniform
from ogrefield_ai.groups.hierarchy import Hierarchy, tie_owners

SPARRING_SHARE = 0.5  # of the episodes
PARTNERS = 1024
# Each threshold is drawn evenly from its range. Most are weights, whose sign the script fixes.
WEIGHT = (0.0, 2.0)
RANGES = (
    dict.fromkeys(("bank", "strike", "raid", "hold"), (-1.0, 1.0))
    | dict.fromkeys(("guard", "escort", "flee"), (-2.0, 0.0))
    | dict.fromkeys(("homeward", "home_far", "husbandry"), (0.0, 1.0))
    | dict.fromkeys(("stubbornness", "last_call"), (0.0, 0.25))
)


class Schedule(Record):
    share: float
    sides: int


class Sparring(NamedTuple):
    schedule: Schedule
    sides: NDArray[np.int64]  # for each learner in the contest, from 0; otherwise NONE
    partners: Rows[Tactics]
    stream: Stream


class NoSparring(NamedTuple):
    pass


def make_sparring(hierarchy: Hierarchy, controllers: Rows[Controller], seed: int, trains: bool) -> Sparring:
    """In the widest contest, if at least two of its members have learners."""
    groups, ties, owners = hierarchy.groups, hierarchy.ties, tie_owners(hierarchy)
    sides = np.full(len(hierarchy.agents), NONE)
    if groups.per_member.any():
        inside = ties.group == np.argmax(groups.agents * groups.per_member)
        sides[owners[inside]] = hierarchy.seats[ties.first_seat[inside]]
    sides = np.where(controllers.control == Control.LEARN, sides[: len(controllers)], NONE)
    members, sides[sides != NONE] = np.unique(sides[sides != NONE], return_inverse=True)
    random = np.random.default_rng([seed, PARTNERS])
    thresholds = {name: random.uniform(*RANGES.get(name, WEIGHT), PARTNERS) for name in THRESHOLDS}
    schedule = Schedule.one(share=SPARRING_SHARE * (trains and len(members) > 1), sides=len(members))
    return Sparring(schedule, sides, Tactics.rows(PARTNERS, **thresholds), make_stream(seed, PARTNERS))


@Generic
def pick_opponents(sparring: Any, controllers: Rows[Controller], scripts: Any, episode: int) -> None:
    """Before an episode, from its number alone. On an open field, nothing."""


@pick_opponents.of(Sparring)
def _pick(sparring: Sparring, controllers: Rows[Controller], scripts: Any, episode: int) -> None:
    if sparring.schedule.share == 0:
        return
    restart(sparring.stream, episode)
    spars = uniform(sparring.stream) < sparring.schedule.share
    learning, first = below(sparring.stream, sparring.schedule.sides), below(sparring.stream, PARTNERS)
    for who, side in enumerate(sparring.sides):
        if side != NONE:
            scripted, role = spars and side != learning, scripts.tactics[who].role
            controllers[who].control = Control.TACTICIAN.value if scripted else Control.LEARN.value
            scripts.tactics[who] = sparring.partners[(first + side) % PARTNERS]
            scripts.tactics[who].role = role

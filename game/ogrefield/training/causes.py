"""The likely cause of a relation's failure, from the level's own checks and from what was measured."""

import math
from collections.abc import Collection
from enum import StrEnum
from functools import partial
from typing import NamedTuple

import numpy as np

from ogrefield.level import Level
from ogrefield.level.checking.cautions import cautions
from ogrefield.level.checking.demands import Limits, can_be_met
from ogrefield.level.checking.estimates import estimated_limits
from ogrefield.level.checking.reach import Unmeetable, unmeetable
from ogrefield.level.checking.sentences import MOST_NAMES, listed
from ogrefield.training.evaluation import Evaluation, evaluate, scripted
from ogrefield.training.verdicts import MOST_EPISODES

Reach = dict[str, tuple[float, float]]  # the least and the most that each entry can be counted on to score


class Kind(StrEnum):
    OUT_OF_REACH = "out of reach"
    CONFLICT = "in conflict"
    UNHEEDED = "unheeded"
    LEARNING = "still learning"


class Cause(NamedTuple):
    kind: Kind
    text: str  # why it seems so, then the remedy
    others: tuple[str, ...] = ()  # the relations that it is in conflict with

    @property
    def heading(self) -> str:
        return f"{self.kind} with {listed(self.others)}" if self.others else self.kind


def failing_episode(tested: Evaluation, name: str) -> int:
    """The middle one of those that miss. If none does, the one in which the foraging stopped soonest."""
    met, outcomes = tested.met(name), tested.outcome(name)
    if met is None or met.all():
        return int(tested.score(name).argmin())
    missed = np.flatnonzero(~met)
    return int(
        missed[np.lexsort((outcomes["shortfall"][missed], outcomes["time_met"][missed]))[len(missed) // 2]]
    )


def likely_causes(tested: Evaluation, failing: Collection[str], trained: float = 1.0) -> dict[str, Cause]:
    """`trained` is the share of its training that the brain has had. The surest causes are tried first."""
    level = tested.level
    if not failing:
        return {}
    found = _from_checks(level)
    if not found.keys() >= set(failing):
        reach = _measured_reach(tested)
        for each in unmeetable(level, found, partial(_limits, reach)):
            found |= {name: _beyond_reach(name, each, reach, level) for name in each.groups}
    return {name: found.get(name) or _last_resort(level, name, trained) for name in failing}


def _from_checks(level: Level) -> dict[str, Cause]:
    found: dict[str, Cause] = {}
    for caution in cautions(level):
        if caution.kind in ("contradiction", "out-of-reach", "unheeded"):
            for name in caution.names:
                others = tuple(other for other in caution.names if other != name)
                alone = Kind.UNHEEDED if caution.kind == "unheeded" else Kind.OUT_OF_REACH
                found.setdefault(name, Cause(Kind.CONFLICT if others else alone, caution.message, others))
    return found


def _measured_reach(tested: Evaluation) -> Reach:
    """A learner can have what it or a free script gets in most episodes. Others get what they got."""
    level = tested.level
    scripts = ("uncontested", "tactician")[: 1 + level.uses_map_rules]
    results = [tested, *(evaluate(scripted(level, script), None, len(tested.pickups)) for script in scripts)]
    reach = {}
    for name, ogre in level.ogres.items():
        sure = max(float(np.quantile(result.score(name), 1 - MOST_EPISODES)) for result in results)
        usual = float(tested.score(name).mean())
        reach[name] = (0.0, max(sure, 0.0)) if ogre.learns else (usual * (not ogre.defects), usual)
    return reach


def _limits(reach: Reach, level: Level, progress: float) -> Limits:
    limits = dict(estimated_limits(level, progress))
    for total in limits:
        if total.measure == "score":
            least, most = reach[total.entry]
            limits[total] = float(math.floor(progress * least)), float(math.ceil(progress * most))
    return limits


def _beyond_reach(name: str, found: Unmeetable, reach: Reach, level: Level) -> Cause:
    amounts = [
        f"{entry} {'can count on' if level.ogres[entry].learns else 'gets'} about "
        f"{found.progress * reach[entry][1]:,.0f}"
        for entry in found.entries[:MOST_NAMES]
    ]
    when = "In an episode" if found.progress == 1 else f"By {found.progress:.0%} of an episode"
    others = tuple(other for other in found.groups if other != name)
    finding = "too little for them all" if others else "and it asks for more"
    text = f"{when}, {', '.join(amounts)}: {finding}. Ask for less, or change a speed, a count or the loot."
    return Cause(Kind.CONFLICT if others else Kind.OUT_OF_REACH, text, others)


def _last_resort(level: Level, name: str, trained: float) -> Cause:
    learners = {entry for entry in level.ogres_under(name) if level.ogres[entry].learns}
    if not learners:
        return Cause(Kind.UNHEEDED, "None of its ogres is trained for it. Let one learn, with no `skill`.")
    if trained < 1:
        return Cause(Kind.LEARNING, f"The ogres have had {trained:.0%} of their training. Wait for the rest.")
    aims = tuple(
        other
        for other, group in level.groups.items()
        if group.combining.is_relation and not can_be_met(group) and learners & level.ogres_under(other)
    )
    if aims:
        finding = f"Its ogres, and any rivals, are also paid for {listed(aims)}, which never has enough."
        return Cause(Kind.CONFLICT, f"{finding} Raise their affiliations here, or ask for less.", aims)
    return Cause(
        Kind.LEARNING,
        "Nothing was found that rules it out. Train for longer, or raise its members' affiliations.",
    )

"""Seeded random levels whose relations can be met, of every kind, and the most that each could collect."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import yaml
from numpy.random import Generator

from ogrefield.level import Level, parse_level
from ogrefield.level.checking.demands import Total, demands_of
from ogrefield.level.checking.estimates import estimated_limits
from ogrefield.level.checking.solving import best_totals
from ogrefield.training.evaluation import Evaluation, evaluate, scripted
from ogrefield.training.stalls import free_scores
from tools.relation_kinds import KINDS, Draft, add_twists

EPISODES = 100  # of `uncontested`, which show what each ogre can collect
BAD, GOOD = 0.03, 0.97  # quantiles of an entry's score over those
LEAST_SHARE = 0.25  # of what free foraging collects, that the best total must come to
MOST_MET_FREELY = 0.7  # of episodes. A level that free foraging meets more often tests nothing
MOMENTS = (0.15, 0.3, 0.5, 0.75)  # before the end, at which a relation over time must be within reach


class Generated(NamedTuple):
    kind: str
    text: str


def generated_level(seed: int, number: int) -> Generated:
    """Each kind comes in turn, and is drawn again until it is feasible and doesn't come free."""
    kind: Callable[[Draft], None] = KINDS[number % len(KINDS)]
    random: Generator = np.random.default_rng([seed, number])
    while True:
        draft = Draft(random)
        kind(draft)
        name = "+".join([kind.__name__, *add_twists(draft)])
        data: dict[str, Any] = {"title": name, **draft.settings, "ogres": draft.ogres, "groups": draft.groups}
        text = yaml.safe_dump(data, sort_keys=False, default_flow_style=None, width=200)
        if _is_a_fair_test(parse_level(text)):
            return Generated(name, text)


def foraging_freely(level: Level) -> Evaluation:
    return evaluate(scripted(level, "uncontested"), None, EPISODES if level.ogre_count < 100 else None)


def best_total(level: Level, free: Evaluation | None = None) -> float | None:
    """The largest total in whole scores that meets every relation, tolerances included. None if none does.

    Each entry of learners is capped at its mean under `uncontested`, to the nearest whole, and a script or
    the player scores its mean. scipy's `milp` finds it, and a search where a formula is curved. A relation
    over time counts as it stands at the end.
    """
    scores = _best(level, free_scores(free or foraging_freely(level)))
    return None if scores is None else sum(scores.values())


def _best(level: Level, scores: dict[Total, float], progress: float = 1.0) -> dict[Total, float] | None:
    limits = dict(estimated_limits(level))
    for total, score in scores.items():
        most = float(round(progress * score))
        limits[total] = 0.0 if level.ogres[total.entry].control == "learn" else most, most
    best = best_totals(demands_of(level, progress), limits)
    return None if best is None else {total: best[total] for total in scores}


def _is_a_fair_test(level: Level) -> bool:
    """It can be met when every learner has a bad episode at once, whether the scripts' is bad or good."""
    free = foraging_freely(level)
    met = [each for name in level.groups if (each := free.met(name)) is not None]
    usual = _best(level, free_scores(free))
    if not met or np.all(met, axis=0).mean() > MOST_MET_FREELY or usual is None:
        return False
    if sum(usual.values()) < LEAST_SHARE * free.pickups.mean():
        return False
    for scripts in (BAD, GOOD):
        scores = {}
        for total, mean in free_scores(free).items():
            own, learns = free.score(total.entry), level.ogres[total.entry].control == "learn"
            scores[total] = mean * np.quantile(own, BAD if learns else scripts) / max(own.mean(), 1e-9)
        if any(
            _best(level, scores, progress) is None
            for progress in (1.0, *MOMENTS)
            if demands_of(level, progress)
        ):
            return False
    return True

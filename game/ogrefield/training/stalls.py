"""Whether the foraging has stopped. Scores frozen at 0-0 meet most relations, but a cap may be low."""

import numpy as np

from ogrefield.level.checking.demands import Demand, Total, Totals, demands_of
from ogrefield.level.checking.estimates import UNLIMITED, estimated_limits
from ogrefield.level.checking.solving import best_totals, totals_in
from ogrefield.training.evaluation import Evaluation

STALLED = 0.15  # of what a group could collect with every relation met
BAD_EPISODE = 0.1  # the quantile of a script's or the player's score that the others can count on
NEXT_TO_NOTHING = 0.5  # points in an episode


def free_scores(free: Evaluation) -> dict[Total, float]:
    """Each entry's mean when all forage freely. A defector's is split between its two teams."""
    level, means = free.level, free.entries.mean(axis=0).tolist()
    scores = {Total(name): mean for name, mean in zip(level.ogres, means, strict=True)}
    for name, ogre in level.ogres.items():
        if ogre.defects:
            own = level.ogres_under(ogre.defects.to)
            brought = free.score(ogre.defects.to).mean() - sum(free.score(entry).mean() for entry in own)
            scores[Total(name, moved=True)] = moved = min(max(float(brought), 0.0), scores[Total(name)])
            scores[Total(name)] -= moved
    return scores


def stalled_shares(tested: Evaluation, free: Evaluation) -> dict[str, float]:
    """For each relation that can be met, the share of episodes in which next to nothing was collected."""
    demands = demands_of(tested.level)
    best = modest_best(tested, free, demands) if demands else {}
    columns = {name: column for column, name in enumerate(tested.level.groups)}
    shares = {}
    for demand in demands:
        collected = tested.totals[:, columns[demand.name]]
        least = STALLED * sum(best.get(total, 0.0) for total in demand.holdings.totals(demand.name))
        if least >= 1:
            shares[demand.name] = float((collected < least).mean())
        elif collected.mean() >= max(least, NEXT_TO_NOTHING) or _asks_for_no_score(demand):
            shares[demand.name] = 0.0  # there is so little to be had that an empty episode proves nothing
        else:
            shares[demand.name] = float((collected < 1).mean())
    return shares


def modest_best(tested: Evaluation, free: Evaluation, demands: list[Demand]) -> Totals:
    """The best totals that meet the demands, given what scripts and the player score in a bad episode."""
    level = tested.level
    limits = dict(estimated_limits(level))
    for total, most in free_scores(free).items():
        if level.ogres[total.entry].control != "learn":
            most = min(most, float(np.quantile(tested.score(total.entry), BAD_EPISODE)))
        limits[total] = 0.0, float(max(round(most), 0))
    return best_totals(demands, limits) or {}


def _asks_for_no_score(demand: Demand) -> bool:
    """As `red <= 0` does."""
    totals = totals_in([demand])
    if not demand.group.formula or any(total.measure != "score" for total in totals):
        return False
    best = best_totals([demand], dict.fromkeys(totals, (0.0, float(UNLIMITED))))
    return best is not None and not any(best.values())

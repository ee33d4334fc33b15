"""Whole scores, within limits, that meet a set of relations: whether there are any, and the best."""

from collections.abc import Sequence

from ogrefield.level.checking.demands import Demand, Limits, Total, Totals
from ogrefield.level.checking.programme import Programme
from ogrefield_ai.groups.search import Search

SEARCH_WORK = 150_000  # terms added up, in one search
MOST_SOLVED = 3_000  # terms; a larger programme takes too long
MOST_UNPROVED = 4  # totals, among which a search that finds nothing can be believed
POINTS_FOR_A_FAULT = 1e6  # in a search for the best, so that no total makes up for a relation that isn't met


def totals_in(demands: Sequence[Demand]) -> list[Total]:
    return list(dict.fromkeys(total for each in demands for terms in each.scores.values() for total in terms))


def cannot_be_met(demands: Sequence[Demand], limits: Limits) -> bool:
    """False where it can't tell. A short search settles ordinary levels without scipy."""
    limits = {total: limits[total] for total in totals_in(demands)}
    if _search(demands, limits, None, best=False) is not None or _size(demands) > MOST_SOLVED:
        return False
    found, proved = Programme(demands, limits).solve({})
    if found is None:
        return proved
    return len(limits) <= MOST_UNPROVED and _search(demands, limits, found, best=False, effort=5) is None


def best_totals(demands: Sequence[Demand], limits: Limits) -> Totals | None:
    """Those with the highest score in all. Exact unless a relation is curved; None if none were found."""
    if _size(demands) + len(limits) > MOST_SOLVED:
        return None
    found, _ = Programme(demands, limits).solve({total: 1.0 for total in limits if total.measure == "score"})
    if found is None or not any(demand.excess(found) for demand in demands):
        return found
    return _search(demands, limits, found, best=True, effort=5)


def _size(demands: Sequence[Demand]) -> int:
    return sum(len(each.program) + sum(map(len, each.scores.values())) for each in demands)


def _search(
    demands: Sequence[Demand], limits: Limits, start: Totals | None, best: bool, effort: int = 1
) -> Totals | None:
    def cost(point: Sequence[float]) -> float:
        totals = dict(zip(limits, point, strict=True))
        unmet = sum(demand.excess(totals) for demand in demands)
        score = sum(amount for total, amount in totals.items() if total.measure == "score")
        return POINTS_FOR_A_FAULT * (unmet + bool(unmet)) - score if best else unmet

    starts = [[start[total] for total in limits]] if start else []
    starts += (
        [low + share * (high - low) for low, high in limits.values()] for share in (0, 1, 0.5, 0.25, 0.75)
    )
    work = _size(demands) + sum(sum(demand.counts) for demand in demands) + 20
    enough = -float("inf") if best else 0.0
    lowest, point = Search(cost, list(limits.values()), enough, effort * SEARCH_WORK // work // 4).lowest(
        starts
    )
    return dict(zip(limits, point, strict=True)) if lowest <= 0 else None

"""Relations that can't be met by what the ogres can collect, alone or together, whatever their form."""

import dataclasses
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from ogrefield.level.checking.demands import Demand, Limits, demands_of
from ogrefield.level.checking.estimates import UNLIMITED, estimated_limits
from ogrefield.level.checking.solving import cannot_be_met, totals_in
from ogrefield.level.sections.model import Level

MOMENTS = (1.0, 0.85, 0.5, 0.15)  # at which relations over time are tried
MOST_FOUND = 3
MOST_TRIES = 24  # of a set of relations, to bound the time that a huge level takes


class Unmeetable(NamedTuple):
    groups: list[str]
    impossible: bool  # however much the ogres could collect
    progress: float
    entries: list[str]  # whose totals they are over
    barren: list[str]  # the measures that they go by, and that nothing in the level can raise


def unmeetable(
    level: Level, skipped: Collection[str], limits_at: Callable[[Level, float], Limits] = estimated_limits
) -> Iterator[Unmeetable]:
    """`limits_at` gives what each entry can have by some share of an episode."""
    blamed, tries = set(skipped), iter(range(MOST_TRIES * MOST_FOUND))

    def fails(demands: list[Demand], limits: Limits) -> bool:
        return bool(demands) and next(tries, None) is not None and cannot_be_met(demands, limits)

    def culprits(kept: list[Demand], suspects: list[Demand], limits: Limits) -> list[Demand]:
        """The fewest suspects that fail along with those kept, by halving (Junker's QuickXplain)."""
        if len(suspects) == 1:
            return suspects
        first, second = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
        for half in (first, second):
            if fails(kept + half, limits):
                return culprits(kept, half, limits)
        second = culprits(kept + first, second, limits)
        return culprits(kept + second, first, limits) + second

    found = 0
    for progress in MOMENTS:
        demands = demands_of(level, progress)
        limits = limits_at(level, progress) if demands else {}
        while found < MOST_FOUND and fails(
            demands := [each for each in demands if each.name not in blamed], limits
        ):
            few = culprits([], demands, limits)
            totals = totals_in(few)
            # Scores in the thousands would excuse any small gap.
            exact = [dataclasses.replace(each, tolerance_share=0.0) for each in few]
            barren = {total.measure for total in totals if total.measure != "score" and not limits[total][1]}
            yield Unmeetable(
                [each.name for each in few],
                cannot_be_met(exact, dict.fromkeys(totals, (0.0, float(UNLIMITED)))),
                progress,
                list(dict.fromkeys(total.entry for total in totals)),
                sorted(barren),
            )
            blamed.update(each.name for each in few)
            found += 1

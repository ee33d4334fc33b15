"""How an episode went for each relation: at its end or, if it uses the clock, all through."""

from ogrefield_ai.compiled.kernels import rare_kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.groups.hierarchy import Hierarchy
from ogrefield_ai.groups.utilities import is_met, shortfall, utility

MOST_OF_THE_TIME = 0.9  # a relation that uses the clock is met in an episode at this share of its samples


class Outcome(Record):
    time_met: float  # a share of the samples; 0 or 1 if only the end counts
    utility: float  # the mean of the samples, or the last
    shortfall: float  # the last


@rare_kernel
def sample_relations(hierarchy: Hierarchy, samples: int) -> None:
    """Counts the present totals and clock as so many samples."""
    for group in hierarchy.groups:
        if group.throughout:
            group.samples += samples
            group.samples_met += samples * is_met(hierarchy, group)
            group.sampled_utility += samples * utility(hierarchy, group)


@rare_kernel
def read_outcomes(hierarchy: Hierarchy, outcomes: Rows[Outcome]) -> None:
    for index, group in enumerate(hierarchy.groups):
        outcome = outcomes[index]
        outcome.shortfall = shortfall(hierarchy, group, group.first_member)
        if group.samples:
            outcome.time_met = group.samples_met / group.samples
            outcome.utility = group.sampled_utility / group.samples
        else:
            outcome.time_met, outcome.utility = is_met(hierarchy, group), utility(hierarchy, group)

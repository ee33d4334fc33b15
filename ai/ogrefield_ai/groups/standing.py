"""How an agent stands in a relation: what it must sense, if it is to learn to keep it."""

from typing import NamedTuple

from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.groups.hierarchy import Hierarchy, Tie
from ogrefield_ai.groups.utilities import score_of, shortfall


class Standing(NamedTuple):
    """Of the member that holds the agent."""

    lead: float  # over the members' mean
    behind_best: float
    ahead_of_worst: float
    shortfall: float  # the relation's, below 0 where it has a margin to spare


@kernel
def standing_in(hierarchy: Hierarchy, tie: Tie) -> Standing:
    group, member = hierarchy.groups[tie.group], hierarchy.seats[tie.first_seat]
    own, mean = score_of(hierarchy, member), group.score_sum / (group.end_member - group.first_member)
    return Standing(own - mean, group.highest - own, own - group.lowest, shortfall(hierarchy, group, member))

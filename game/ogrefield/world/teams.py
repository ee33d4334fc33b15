"""Who is on whose side."""

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.groups.hierarchy import Hierarchy, tie_owners


def teams_of(hierarchy: Hierarchy) -> NDArray[np.int64]:
    """For each agent, the largest team above it, or else a negative number of its own."""
    agents, groups = hierarchy.agents, hierarchy.groups
    teams = -2 - np.arange(len(agents))  # -1 is NONE
    owners, above = tie_owners(hierarchy), hierarchy.ties.group
    in_team = groups.team_weight[above] > 0
    owners, above = owners[in_team], above[in_team]
    largest_first = np.argsort(-groups.agents[above], kind="stable")
    members, first = np.unique(owners[largest_first], return_index=True)
    teams[members] = above[largest_first][first]
    return teams

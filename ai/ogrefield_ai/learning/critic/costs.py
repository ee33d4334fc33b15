"""What a shortfall costs, in rewards. These costs are all that the critic learns from."""

from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.groups.hierarchy import GroupRow, Hierarchy
from ogrefield_ai.groups.utilities import ROUNDING, score_of, tolerance_of
from ogrefield_ai.learning.critic.state import Critic, Relation

AIM_PRICE = 2.0  # of a point: enough that a member whose gain lowers the aim by as much goes without


@kernel
def _unforgiven(critic: Critic, hierarchy: Hierarchy, relation: Relation, points: float) -> float:
    """A low affiliation forgives its member a lead. Where no one member leads, the most that any is."""
    group, slack = hierarchy.groups[relation.group], relation.slack
    if slack > 0 and group.symmetric:
        for member in range(group.first_member, group.end_member):
            if score_of(hierarchy, member) >= group.highest:
                slack = min(slack, critic.slack[member])
    return max(points - slack, 0.0)


@kernel
def _beyond(group: GroupRow, points: float, unit: float) -> float:
    """Nothing within the tolerance. Then half a unit, since a near miss is a miss, and half of each point."""
    excess = points - tolerance_of(group)
    return 0.5 * (min(excess * 1e3, unit) + excess) if excess > ROUNDING else 0.0


@kernel
def final_cost(critic: Critic, hierarchy: Hierarchy, relation: Relation, points: float) -> float:
    group = hierarchy.groups[relation.group]
    if group.aim:
        return AIM_PRICE * points
    if group.throughout:
        return 0.0
    points = _unforgiven(critic, hierarchy, relation, points)
    return relation.fine * min(points, tolerance_of(group)) + critic.state.t[0] * _beyond(
        group, points, relation.unit
    )


@kernel
def cost_of_a_step(critic: Critic, hierarchy: Hierarchy, relation: Relation, points: float) -> float:
    group = hierarchy.groups[relation.group]
    if group.aim:
        return 0.0
    points = _unforgiven(critic, hierarchy, relation, points)
    if group.throughout:
        return critic.state.t[8] * _beyond(group, points, relation.unit)
    leads = points / group.coarse
    return relation.rent * (leads + (critic.state.t[5] - 1) * max(leads - max(tolerance_of(group), 1.0), 0.0))

"""What a relation's network is told: the clock, the shortfall, and how each member stands."""

import math

from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.groups.hierarchy import GroupRow, Hierarchy
from ogrefield_ai.groups.utilities import ROUNDING, score_of, shortfall
from ogrefield_ai.learning.critic.state import MOST_WATCHED, NONE, Critic, Moment


@kernel
def _squash(x: float, knee: float) -> float:
    """From -1 to 1, and half way there at the knee."""
    return x / (abs(x) + knee)


@kernel
def _clip(x: float, most: float) -> float:
    return min(max(x, -most), most)


@kernel
def _tell(moment: Moment, value: float) -> None:
    moment.inputs[moment.count] = value
    moment.count += 1


@rare_kernel
def describe(critic: Critic, hierarchy: Hierarchy, index: int, member: int, moment: Moment) -> None:
    """A relation as it stands. `member` matters only where each has a shortfall of its own."""
    state, relation, unit = critic.state, critic.relations[index], critic.prices[index].unit
    group = hierarchy.groups[relation.group]
    points = moment.shortfall = shortfall(hierarchy, group, member)
    left = state.left if state.foresight else state.length
    moment.count = 0
    _tell(moment, 2 * left / state.length - 1)
    _tell(moment, 1 - 2 * _squash(left, 15.0))
    _tell(moment, 2 - 2 * _squash(left, 3.0))
    # Apart, so that what is learned of large shortfalls doesn't make harmless ones look dear.
    moment.excess = 0.0 if group.aim else max(points - group.tolerance, 0.0) / unit
    _tell(moment, 0.5 * _clip(points / unit - moment.excess, 4.0))
    _tell(moment, 0.5 * min(moment.excess, 4.0))
    _tell(moment, 2 * _squash(moment.excess, 8.0))
    _tell(moment, 1.0 * (moment.excess > ROUNDING) if unit == 1 else min(moment.excess, 1.0))
    for slot in range(relation.slots):
        _describe_standing(hierarchy, group, group.first_member + slot, unit, moment)
        if state.foresight:
            _describe_prospects(critic, index, slot, moment)


@kernel
def _describe_standing(
    hierarchy: Hierarchy, group: GroupRow, member: int, unit: float, moment: Moment
) -> None:
    score = score_of(hierarchy, member)
    if group.symmetric:
        mean = group.score_sum / (group.end_member - group.first_member)
        _tell(moment, 3 * _squash((score - mean) / unit, 2.0))
        return
    _tell(moment, 4 * _squash(score / unit, 12.0) - 1)
    if group.end_shortfall > group.end_step:
        # A formula's shortfall doesn't say who is over and who is under, but one more point for each does.
        row = hierarchy.members[member]
        before, row.total = row.total, row.total + 1 / row.weight
        change = (shortfall(hierarchy, group, member) - moment.shortfall) / group.coarse
        row.total = before
        _tell(moment, 2 * _squash(change, 0.5))
        _tell(moment, _squash(change, 0.1) * 3 * _squash(moment.shortfall / unit, 4.0))


@kernel
def _describe_prospects(critic: Critic, index: int, slot: int, moment: Moment) -> None:
    """How soon the member could next gain, and how many of its agents could before the end."""
    state, soonest, in_time = critic.state, math.inf, 0.0
    for place in range(MOST_WATCHED):
        agent = critic.watched[index, slot, place]
        if agent == NONE:
            break
        wait = max(critic.ready_at[agent] - state.now, 0.0)
        soonest = min(soonest, wait)
        in_time += min(max(0.5 * (state.left - wait), 0.0), 1.0)
    _tell(moment, 2 / (1 + soonest * (1 / 6)) - 1)
    _tell(moment, 2 * _squash(in_time, 1.0) - 1)

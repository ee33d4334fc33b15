"""What a relation's shortfall costs, in rewards. These costs are all that the critic learns from."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.groups.hierarchy import GroupRow, Hierarchy, tie_owners
from ogrefield_ai.groups.utilities import ROUNDING, score_of, tolerance_of

# A miss is dear enough that a gain of 1 is worth only a small risk of one. Among many agents that risk is
# small anyway, and so high a price would magnify the network's errors until they stopped the foraging.
PRICE, PRICE_IF_LEVEL, PRICE_AMONG_MANY = 40.0, 25.0, 3.5
MANY_MEMBERS = 8
AGENTS_TO_A_UNIT = 9
NOTICEABLE = 0.3  # of a unit: the least change that is learned from by itself
AIM_PRICE = 2.0  # of a point: enough that a member whose gain lowers the aim by as much goes without
FINE = 2.5  # likewise, for the last point within a tolerance
# The steps for which a lead of one point must last to cost 1: at an affiliation of 1, and at the highest.
PATIENCE, LEAST_PATIENCE = 25.0, 1.0
EASY_RENT = 0.12  # of that rent, where agents would otherwise always be held up by somebody
CROWD_RENT, SMALL_CROWD_RENT = 0.08, 0.5  # between crowds, a lead of a point comes and goes all the time
# Times the rent, for each point beyond the tolerance.
STEEPER, STEEPER_IF_LEVEL, STEEPER_AMONG_MANY = 3.0, 30.0, 50.0
UNMET_STEP = 3.0  # for a relation that is judged all through
IDLE_SHARE = 0.35  # of the price, for an episode in which nothing is gained. Stalling meets most relations


class Prices(Record):
    """Of one relation."""

    unit: float  # the points that the network counts as one: more, between crowds
    miss: float  # for each unit beyond the tolerance, at the end
    fine: float  # for each point within it
    rent: float  # for each point, in each step before the end
    steeper: float
    slack: float  # the most points that an affiliation forgives any member


def set_prices(hierarchy: Hierarchy, indices: NDArray[np.int64]) -> tuple[Rows[Prices], NDArray[np.float64]]:
    """For those groups. Also the lead that each member's affiliation forgives it."""
    groups, ties, owners = hierarchy.groups, hierarchy.ties, tie_owners(hierarchy)
    cares = groups.is_relation[ties.group] & (ties.affiliation > 0)
    busiest, keenest = np.ones((2, len(groups)))
    np.maximum.at(busiest, ties.group, np.bincount(owners, cares)[owners])  # in relations to keep
    np.maximum.at(keenest, ties.group, ties.affiliation)
    slack = np.zeros(len(hierarchy.members))
    slack[hierarchy.seats[ties.first_seat[cares]]] = 1 / ties.affiliation[cares].clip(1e-9, 1) - 1

    chosen: Any = groups[indices]
    busiest, keenest = busiest[indices], keenest[indices]
    members = chosen.end_member - chosen.first_member
    unit = np.maximum(chosen.agents / members / AGENTS_TO_A_UNIT, 1)
    many = chosen.symmetric & (members > MANY_MEMBERS)
    is_formula = chosen.end_step > chosen.first_step  # which may have to get worse before it gets better
    strict = ((members == 2) & (busiest == 1) & ~is_formula) | (keenest > 1)
    large = unit * NOTICEABLE >= 1  # crowds, in which one point goes unnoticed
    level = strict & (unit == 1) & (chosen.tolerance > 0)  # it is kept dead level, so a miss is far off
    price = np.select([large, level | (unit > 1)], [0, PRICE_IF_LEVEL], PRICE)
    rent = np.select(
        [large, ~strict, unit > 1], [np.minimum(CROWD_RENT, 1 / unit), EASY_RENT, SMALL_CROWD_RENT], 1
    )
    prices = Prices.rows(
        len(indices),
        unit=unit,
        miss=np.where(many, PRICE_AMONG_MANY * unit, np.maximum(price, PRICE_AMONG_MANY * unit)),
        fine=FINE * (strict & ~large),
        rent=rent / (LEAST_PATIENCE + (PATIENCE - LEAST_PATIENCE) / keenest),
        steeper=np.select([many, level], [STEEPER_AMONG_MANY, STEEPER_IF_LEVEL], STEEPER),
        slack=[
            slack[first:end].max() for first, end in zip(chosen.first_member, chosen.end_member, strict=True)
        ],
    )
    return prices, slack


@kernel
def unforgiven(
    prices: Prices, slack: NDArray[np.float64], hierarchy: Hierarchy, group: GroupRow, points: float
) -> float:
    """A low affiliation forgives its member a lead. Where no member leads, the most that any is forgiven."""
    if group.aim:
        return points
    forgiven = prices.slack
    if forgiven > 0 and group.symmetric:
        for member in range(group.first_member, group.end_member):
            if score_of(hierarchy, member) >= group.highest:
                forgiven = min(forgiven, slack[member])
    return max(points - forgiven, 0.0)


@kernel
def _units_missed(prices: Prices, group: GroupRow, points: float) -> float:
    """None within the tolerance. Then a half, since a near miss is a miss, and half of each unit more."""
    excess = points - tolerance_of(group)
    return 0.5 * (1 + excess / prices.unit) if excess > ROUNDING else 0.0


@kernel
def final_cost(prices: Prices, group: GroupRow, points: float) -> float:
    if group.aim:
        return AIM_PRICE * points
    if group.throughout:
        return 0.0
    return prices.fine * min(points, tolerance_of(group)) + prices.miss * _units_missed(prices, group, points)


@kernel
def cost_of_a_step(prices: Prices, group: GroupRow, points: float) -> float:
    if group.aim:
        return 0.0
    if group.throughout:
        return UNMET_STEP * prices.unit * _units_missed(prices, group, points)
    lead = points / group.coarse
    return prices.rent * (lead + prices.steeper * max(lead - max(tolerance_of(group), 1.0), 0.0))

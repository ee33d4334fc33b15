"""What a relation's shortfall costs, in rewards. These costs are all that the critic learns from."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.groups.hierarchy import GroupRow, Hierarchy, tie_owners
from ogrefield_ai.groups.utilities import ROUNDING, score_of, tolerance_of

# The price of a miss starts low, since it magnifies the network's errors, and training raises it as needed.
# It may rise to what a good episode gains, held between the last two of these. In a crowd, less.
LEAST_PRICE, HIGH_PRICE, HIGHEST_PRICE = 8.0, 40.0, 100.0
LEAST_PRICE_OF_A_UNIT = 3.5  # between crowds
LEAST_PRICE_OF_A_LEVEL_PAIR = 14.0  # with less, its steep rent can outweigh all that foraging gains
AGENTS_TO_A_UNIT = 9
LARGE_UNIT = 10  # from which the network can't tell one point from none
MANY_MEMBERS = 8
AIM_PRICE = 2.0  # of a point: enough that a member whose gain lowers the aim by as much goes without
FINE = 2.5  # likewise, for the last unit within a tolerance
# The steps for which a lead of one unit must last to cost 1: at an affiliation of 1, and at the highest.
PATIENCE, LEAST_PATIENCE = 25.0, 1.0
EASY_RENT = 0.12  # of that rent, where agents would otherwise always be held up by somebody
STEEPER, STEEPER_IF_LEVEL = 3.0, 30.0  # times the rent, for each point beyond the tolerance
UNMET_STEP = 3.0  # for a relation that is judged all through
# Stalling meets most relations, so a point that is forgone costs this. At 1, no gain under a cap would pay.
FORGONE = 0.5


class Prices(Record):
    """Of one relation."""

    unit: float  # the points that the network counts as one: more, between crowds
    least: float  # price of a miss
    forgone: float  # the most that a point not gained costs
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
    # A formula may have to get worse before it gets better, and so may sides that an agent will move between.
    uneven = (chosen.end_step > chosen.first_step) | (np.bincount(ties.group)[indices] > chosen.agents)
    strict = ((members == 2) & (busiest == 1) & ~uneven) | (keenest > 1)
    level = (strict | many) & (chosen.tolerance > 0)  # it is kept level all through
    least = np.where(strict & level, LEAST_PRICE_OF_A_LEVEL_PAIR * np.sqrt(unit), LEAST_PRICE)
    least = np.maximum(least, LEAST_PRICE_OF_A_UNIT * unit)
    prices = Prices.rows(
        len(indices),
        unit=unit,
        least=np.select([chosen.aim, chosen.throughout], [LEAST_PRICE * unit, HIGH_PRICE], least),
        forgone=FORGONE / busiest,
        # Large crowds would hover at the edge of their tolerance. Smaller ones, so fined, go in lockstep.
        fine=strict * np.where(unit < LARGE_UNIT, FINE / unit, LEAST_PRICE_OF_A_UNIT / 2),
        rent=np.where(strict, 1, EASY_RENT) / unit / (LEAST_PATIENCE + (PATIENCE - LEAST_PATIENCE) / keenest),
        steeper=np.maximum(STEEPER, level * STEEPER_IF_LEVEL / unit),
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
def units_missed(prices: Prices, group: GroupRow, points: float) -> float:
    """None within the tolerance. Then a half, since a near miss is a miss, and half of each unit more."""
    excess = points - tolerance_of(group)
    return 0.5 * (1 + excess / prices.unit) if excess > ROUNDING else 0.0


@kernel
def final_cost(prices: Prices, group: GroupRow, points: float, price: float) -> float:
    if group.aim:
        return AIM_PRICE * points
    if group.throughout:
        return 0.0
    return prices.fine * min(points, tolerance_of(group)) + price * units_missed(prices, group, points)


@kernel
def cost_of_a_step(prices: Prices, group: GroupRow, points: float) -> float:
    if group.aim:
        return 0.0
    if group.throughout:
        return UNMET_STEP * prices.unit * units_missed(prices, group, points)
    lead = points / group.coarse
    return prices.rent * (lead + prices.steeper * max(lead - max(tolerance_of(group), 1.0), 0.0))

"""Whether a careful ogre should take a pickup: can the others still put every relation right by the end?"""

import math

from ogrefield.agents.careful.plan import Method, Plan, recount
from ogrefield.world.measures import SCORE
from ogrefield.world.state import NONE, World
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.groups.combining import ROUNDING
from ogrefield_ai.groups.hierarchy import Hierarchy, Tie
from ogrefield_ai.groups.utilities import (
    add_to_totals,
    restore,
    score_of,
    set_clock,
    shortfall,
    suppose,
    ties_of,
    tolerance_of,
)

MOST_REPAIRS = 48  # pickups supposed, in one look ahead
MOST_SETBACKS = 4  # of those, that mend nothing. An exact ratio gets worse before it gets better
SOON = 0.2  # of the episode: how far ahead a relation that uses the clock is looked at
SIDE_EFFECT = 0.01  # how much it counts against a repair that it upsets a relation that is met


@rare_kernel
def may_collect(plan: Plan, world: World, who: int) -> bool:
    if not plan.foragers[who].careful:
        return True
    hierarchy = world.hierarchy
    recount(plan, world)
    for index in ties_of(hierarchy, who):
        if hierarchy.ties[index].affiliation > 0 and _objects(plan, hierarchy, hierarchy.ties[index]):
            return False
    if not plan.state.looks_ahead:
        return True
    party = plan.foragers[plan.foragers[who].party]
    if party.score >= party.quota:
        return False
    sure = party.sure
    party.sure = max(sure - 1, 0)
    add_to_totals(hierarchy, who, SCORE, 1.0)
    taking = _unmet_at_the_end(plan, hierarchy)
    add_to_totals(hierarchy, who, SCORE, -1.0)
    party.sure = sure
    return taking <= ROUNDING or taking <= _unmet_at_the_end(plan, hierarchy) + ROUNDING


@kernel
def _objects(plan: Plan, hierarchy: Hierarchy, tie: Tie) -> bool:
    """Whether a group that is left out of the look ahead is against one more pickup."""
    group, concern = hierarchy.groups[tie.group], plan.concerns[tie.group]
    if concern.method == Method.IGNORED or (plan.state.looks_ahead and concern.method < Method.CEILING):
        return False
    if concern.method == Method.CEILING:
        own = hierarchy.seats[tie.first_seat]
        after = score_of(hierarchy, own) + hierarchy.members[own].weight
        return group.measure == SCORE and after > concern.ceiling + tolerance_of(group) + ROUNDING
    progress, seconds = hierarchy.clock.progress, hierarchy.clock.seconds
    objects = False
    for moment in range(1 + group.throughout):
        then = min(progress + SOON * moment, 1.0)
        set_clock(hierarchy, then, seconds * then / progress if progress else seconds)
        objects |= _change(plan, hierarchy, tie)[1] > ROUNDING
    set_clock(hierarchy, progress, seconds)
    return objects


@rare_kernel
def _unmet(plan: Plan, hierarchy: Hierarchy, index: int) -> float:
    """The points by which a relation is beyond its tolerance."""
    group, concern = hierarchy.groups[index], plan.concerns[index]
    allowed = 0.0 if concern.exact else tolerance_of(group)
    if concern.method != Method.LEVELLED:
        short = shortfall(hierarchy, group, group.first_member)
        return short if group.aim else max(short - allowed, 0.0)
    unmet = 0.0
    for member in range(group.first_member, group.end_member):
        unmet += max(group.highest - allowed - score_of(hierarchy, member), 0.0)
    return unmet


@rare_kernel
def _change(plan: Plan, hierarchy: Hierarchy, tie: Tie) -> tuple[float, float]:
    """How far a relation is unmet, and what one more pickup by the tie's ogre would add to that."""
    before = _unmet(plan, hierarchy, tie.group)
    saved = suppose(hierarchy, tie, SCORE, 1.0)
    after = _unmet(plan, hierarchy, tie.group)
    restore(hierarchy, tie, SCORE, 1.0, saved)
    return before, after - before


@rare_kernel
def _unmet_at_the_end(plan: Plan, hierarchy: Hierarchy) -> float:
    """Ogres that aren't careful may collect little or much. The first is worse, since it can't be undone."""
    unmet = 0.0
    for much in range(1 + plan.state.others):
        for who in plan.parties:
            party = plan.foragers[who]
            party.supposed = 0 if party.careful else party.likely if much else party.sure
            if party.supposed:
                add_to_totals(hierarchy, who, SCORE, float(party.supposed))
        unmet += (2 - much) * _after_repairs(plan, hierarchy)
        for who in plan.parties:
            if plan.foragers[who].supposed:
                add_to_totals(hierarchy, who, SCORE, float(-plan.foragers[who].supposed))
    return unmet


@kernel
def _after_repairs(plan: Plan, hierarchy: Hierarchy) -> float:
    """Hands out the pickups that are sure to come, one by one, and returns the least that is left unmet."""
    least, setbacks = math.inf, 0
    for _ in range(MOST_REPAIRS):
        unmet = 0.0
        for index in plan.planned:
            unmet += _unmet(plan, hierarchy, index)
        least = min(least, unmet)
        if unmet <= ROUNDING:
            break
        who, change = _best_repair(plan, hierarchy)
        setbacks += change > -ROUNDING
        if who == NONE or setbacks > MOST_SETBACKS:
            break
        add_to_totals(hierarchy, who, SCORE, 1.0)
        plan.foragers[who].supposed += 1
    return least


@kernel
def _best_repair(plan: Plan, hierarchy: Hierarchy) -> tuple[int, float]:
    """The party whose next pickup does most for the relations that are unmet."""
    best, least = NONE, math.inf
    for who in plan.parties:
        party = plan.foragers[who]
        if not party.careful or party.supposed >= party.sure:
            continue
        cost, matters = 0.0, False
        for index in ties_of(hierarchy, who):
            tie = hierarchy.ties[index]
            if Method.IGNORED < plan.concerns[tie.group].method < Method.CEILING:
                unmet, change = _change(plan, hierarchy, tie)
                matters |= unmet > ROUNDING
                cost += change if unmet > ROUNDING and change < 0 else SIDE_EFFECT * change
        if matters and cost < least:
            best, least = who, cost
    return best, least

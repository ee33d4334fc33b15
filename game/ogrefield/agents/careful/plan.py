"""What the careful script keeps: who can still collect how much, and which relations it plans for."""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Level
from ogrefield.level.checking.demands import Demand, Total, demands_of
from ogrefield.level.checking.estimates import LUCK, estimated_limits, steps_to_a_pickup, usual_score
from ogrefield.level.checking.solving import best_totals
from ogrefield.world.measures import SCORE
from ogrefield.world.state import NONE, STEP, STEP_TICKS, World
from ogrefield.world.turns import ticks_left
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.groups.combining import gap
from ogrefield_ai.groups.expressions import read_expression
from ogrefield_ai.groups.utilities import score_of, ties_of

MOST_PLANNED = 32  # parties, and relations. Beyond that, each ogre looks only at its own next pickup
WIDE = 8  # members of a balance, beyond which it is kept by one ceiling for them all
SMALL_CAST = 24  # ogres. A larger one counts what is left to collect only now and then
RECOUNT_TICKS = 15
# An ogre is counted on for less than its usual haul: each walk may be this much longer, and luck may take
# this many times the square root of the rest. All were tuned on the generator's seed 1.
DETOUR = 1.2
DOUBT = 0.7
DOUBT_IN_A_BALANCE = 1.5  # where the ogres that must catch up are often waiting for others
SPARE_STEPS = 1.0  # allowed on the way to the next pickup, for slopes and short strides


class Method(IntEnum):
    IGNORED = 0
    AT_THE_END = 1
    LEVELLED = 2  # likewise, counting what all the members lack and not only the lowest
    CEILING = 3
    AS_IT_STANDS = 4  # an aim, or a relation that uses the clock


class Concern(Record):
    """One for each group."""

    method: int
    exact: bool  # its tolerance is left unspent
    ceiling: float  # the score that its weakest member is sure to reach


class Forager(Record):
    party: int  # the first of the ogres whose pickups count for the same as its own
    careful: bool
    steady: bool  # it is sure to go on collecting
    defects: bool
    # The rest is kept for a party's first ogre, and is in pickups by them all.
    sure: int  # that there is time for
    likely: int  # at most
    supposed: int
    score: float
    quota: float  # the score at which it stops


class PlanState(Record):
    usual_steps: float  # from one pickup to the next
    others: bool  # some ogres under the relations are not careful
    looks_ahead: bool
    doubt: float
    counted_in: int  # the episode, plus one
    counted_at: int  # the tick


class Plan(NamedTuple):
    state: PlanState
    foragers: Rows[Forager]
    concerns: Rows[Concern]
    parties: NDArray[np.int64]
    planned: NDArray[np.int64]  # groups
    reaches: NDArray[np.float64]  # for each member of a group: the score that it is sure to reach


def make_plan(level: Level, world: World) -> Plan:
    """It is empty if no ogre is careful."""
    if all(ogre.control != "careful" for ogre in level.ogres.values()):
        none = np.zeros(0, np.int64)
        return Plan(PlanState.one(), Forager.rows(0), Concern.rows(0), none, none, np.zeros(0))
    rows = world.hierarchy.groups
    sizes = rows.end_member - rows.first_member
    levelled = np.array([group.combining.shortfall is gap for group in level.groups.values()], bool)
    methods = np.select(
        [
            ~rows.is_relation | (rows.aim & rows.per_member),
            rows.aim | rows.throughout,
            levelled & (sizes > WIDE),
            levelled,
        ],
        [Method.IGNORED, Method.AS_IT_STANDS, Method.CEILING, Method.LEVELLED],
        Method.AT_THE_END,
    )
    planned = np.flatnonzero(np.isin(methods, (Method.AT_THE_END, Method.LEVELLED)))
    foragers, parties = _foragers(
        level, [group for group, method in zip(level.groups, methods, strict=True) if method], planned
    )
    others = not foragers.careful[parties].all()
    # Two careful sides with nothing else to keep can end exactly level at little cost.
    exact = (methods == Method.LEVELLED) & (sizes == 2) & (len(planned) == 1 and not others)
    state = PlanState.one(
        usual_steps=steps_to_a_pickup(level),
        others=others,
        doubt=DOUBT_IN_A_BALANCE if levelled.any() else DOUBT,
        looks_ahead=max(len(parties), len(planned)) <= MOST_PLANNED,
    )
    concerns = Concern.rows(len(rows), method=methods, exact=exact)
    return Plan(state, foragers, concerns, parties, planned, np.zeros(len(world.hierarchy.members)))


def _foragers(
    level: Level, heeded: list[str], planned: NDArray[np.int64]
) -> tuple[Rows[Forager], NDArray[np.int64]]:
    names = list(level.groups)
    caring, apart, inside = set[str](), set[str](), set[str]()
    for name in heeded:
        members = level.groups[name].members
        caring.update(*(level.ogres_under(member) for member in members if members[member]))
    for name in (names[index] for index in planned):
        inside |= level.ogres_under(name)
        apart.update(() if level.groups[name].combining.totals else level.groups[name].members)
    foragers, parties = Forager.rows(level.ogre_count, quota=math.inf), []
    for name, quota in _quotas(level).items():
        foragers.quota[level.ogre_ranges[name]] = quota
    for name, entry in level.ogres.items():
        own = level.ogre_ranges[name]
        foragers.party[own] = own if name in apart or entry.defects else own.start
        foragers.careful[own] = entry.control == "careful" and (name in caring or bool(entry.defects))
        foragers.steady[own] = entry.control in ("careful", "nearest", "uncontested")
        foragers.defects[own] = bool(entry.defects)
        parties += sorted(set(foragers.party[own])) if name in inside or entry.defects else []
    return foragers, np.array(parties, np.int64)


def _quotas(level: Level) -> dict[str, float]:
    """Under `a * b <= 9`, most is collected if one side all but abstains, which no look ahead finds."""
    demands = demands_of(level)
    products = (part for each in demands if each.program for part in read_expression(each.program).parts())
    if len(level.ogres) > MOST_PLANNED or all(part.operation != "multiply" for part in products):
        return {}
    usual, lucky = (_best_scores(level, demands, luck) for luck in (1.0, LUCK))
    return {
        name: score
        for name, score in usual.items()
        if lucky.get(name, math.inf) <= score < usual_score(level, name) / 2
    }


def _best_scores(level: Level, demands: list[Demand], luck: float) -> dict[str, float]:
    limits = dict(estimated_limits(level))
    limits |= {Total(name): (0.0, float(round(luck * usual_score(level, name)))) for name in level.ogres}
    best = best_totals(demands, limits)
    return {name: best[Total(name)] for name in level.ogres} if best else {}


@rare_kernel
def recount(plan: Plan, world: World) -> None:
    """What each party and each member is sure to collect in the time that is left."""
    state, hierarchy = plan.state, world.hierarchy
    lately = (
        state.counted_in == world.clock.episode + 1
        and 0 <= world.clock.tick - state.counted_at < RECOUNT_TICKS
    )
    if lately and len(plan.foragers) > SMALL_CAST:
        return
    state.counted_in, state.counted_at = world.clock.episode + 1, world.clock.tick
    for member in range(len(plan.reaches)):
        plan.reaches[member] = score_of(hierarchy, member)
    for who, forager in enumerate(plan.foragers):
        sure, likely = _still_to_collect(plan, world, who)
        forager.sure = forager.likely = 0  # a party's first ogre comes before the rest
        forager.score = 0.0
        plan.foragers[forager.party].score += world.ogres[who].measures[SCORE]
        plan.foragers[forager.party].sure += sure
        plan.foragers[forager.party].likely += likely
        for index in ties_of(hierarchy, who):
            tie = hierarchy.ties[index]
            for seat in range(tie.first_seat, tie.end_seat):
                member = hierarchy.seats[seat]
                plan.reaches[member] += sure * hierarchy.members[member].weight
    for index, concern in enumerate(plan.concerns):
        if concern.method == Method.CEILING:
            concern.ceiling = math.inf
            for member in range(hierarchy.groups[index].first_member, hierarchy.groups[index].end_member):
                concern.ceiling = min(concern.ceiling, plan.reaches[member])


@kernel
def _still_to_collect(plan: Plan, world: World, who: int) -> tuple[int, int]:
    """The pickups that an ogre can be counted on for, and those that it may well get."""
    ogre, forager = world.ogres[who], plan.foragers[who]
    steps = (ticks_left(world) - max(ogre.ends - world.clock.tick, 0)) * ogre.speed / STEP_TICKS
    if steps <= 0:
        return 0, 0
    first = 1.5 * plan.state.usual_steps
    if ogre.target != NONE:
        first = max(ogre.target_distance - world.rules.reach, 0.0) / STEP
    more = (steps - first) / plan.state.usual_steps
    likely = int(max(more + 1.5, 0.0))
    if not forager.steady or steps < DETOUR * first + SPARE_STEPS:
        return 0, likely
    # A defector's later pickups may be for the other side.
    return 1 + int(max(more / DETOUR - plan.state.doubt * math.sqrt(more), 0.0)) * (
        not forager.defects
    ), likely

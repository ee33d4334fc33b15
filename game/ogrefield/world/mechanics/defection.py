"""Ogres that go over to another team, once in an episode, when a condition comes true."""

from typing import NamedTuple

import numpy as np

from ogrefield.level import Level
from ogrefield.level.sections.formula import read_formula
from ogrefield.world.events import emit, event_kind
from ogrefield.world.hooks import Mechanic, Slots, after_move, reset
from ogrefield.world.lands import change_camp
from ogrefield.world.measures import SCORE
from ogrefield.world.snapshot import TICKS_PER_SECOND
from ogrefield.world.state import NONE, World
from ogrefield.world.teams import teams_of
from ogrefield.world.turns import progress
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.groups.formula import Assembler, Machine, Operation, run
from ogrefield_ai.groups.utilities import swap_ties

DEFECTION = event_kind("defection")
# Where a condition's names come from. A group's number is its own; an ogre's is counted down from FIRST_OGRE.
SECONDS, PROGRESS, OWN_SCORE, FIRST_OGRE = -1, -2, -3, -4
BUILT_IN = {"seconds": SECONDS, "progress": PROGRESS, "score": OWN_SCORE}


class Defector(Record):
    first_step: int  # of its condition, if it has one
    end_step: int
    defected: bool
    other_self: int  # the agent in the hierarchy whose groups it would have on the other side
    other_team: int


class Defections(NamedTuple):
    slots: Slots
    defectors: Rows[Defector]  # a row for every ogre
    conditions: Machine


def _build(level: Level, world: World) -> Defections:
    sources = BUILT_IN | {name: FIRST_OGRE - own.start for name, own in level.ogre_ranges.items()}
    sources |= {name: index for index, name in enumerate(level.groups)}
    defectors, teams = Defector.rows(level.ogre_count), teams_of(world.hierarchy)
    assembler, other_selves = Assembler(), range(level.ogre_count, len(teams))
    for name, entry in level.ogres.items():
        if entry.defects:
            own = level.ogre_ranges[name]
            steps = assembler.add(read_formula(entry.defects.when), sources.__getitem__)
            defectors.first_step[own], defectors.end_step[own] = steps
            others, other_selves = other_selves[: entry.count], other_selves[entry.count :]
            defectors.other_self[own], defectors.other_team[own] = others, teams[others]
    return Defections(Slots.one(), defectors, assembler.machine())


@reset.of(Defections)
def _come_back(defections: Defections, world: World) -> None:
    for who, defector in enumerate(defections.defectors):
        if defector.defected:
            _change_sides(defector, world, who)


@after_move.of(Defections)
def _consider(defections: Defections, world: World, who: int) -> None:
    defector = defections.defectors[who]
    if defector.end_step > 0 and not defector.defected and _wants_to(defections, world, who):
        _change_sides(defector, world, who)
        emit(world, DEFECTION, who, NONE, 0.0, world.ogres[who].x, world.ogres[who].y)


@rare_kernel
def _wants_to(defections: Defections, world: World, who: int) -> bool:
    defector = defections.defectors[who]
    for index in range(defector.first_step, defector.end_step):
        step = defections.conditions.steps[index]
        if step.operation == Operation.NAME:
            step.value = _read(world, who, step.source)
    return run(defections.conditions, defector.first_step, defector.end_step) != 0


@kernel
def _read(world: World, who: int, source: int) -> float:
    if source >= 0:
        return world.hierarchy.groups[source].total * world.hierarchy.groups[source].weight
    if source == SECONDS:
        return world.clock.tick / TICKS_PER_SECOND
    if source == PROGRESS:
        return progress(world)
    return world.ogres[who if source == OWN_SCORE else FIRST_OGRE - source].measures[SCORE]


@rare_kernel
def _change_sides(defector: Defector, world: World, who: int) -> None:
    """Over, or back again. What it has collected so far stays with the team that it leaves."""
    ogre = world.ogres[who]
    swap_ties(world.hierarchy, who, defector.other_self)
    ogre.team, defector.other_team = defector.other_team, ogre.team
    change_camp(world.land, world, who)
    defector.defected = not defector.defected


MECHANIC = Mechanic(
    "defects",
    Defections,
    is_used=lambda level: any(entry.defects for entry in level.ogres.values()),
    build=_build,
    show=lambda defections, _: {"defected": np.asarray(defections.defectors)["defected"].copy()},
)

"""Ogres that go over to another team, once in an episode, when a condition comes true."""

from ogrefield.world.snapshot import TICKS_PER_SECOND
from ogrefield.world.state import World
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.groups.formula import Operation, run
from ogrefield_ai.groups.utilities import swap_ties

# Where a condition's names come from. A group's number is its own; an ogre's is counted down from FIRST_OGRE.
SECONDS, PROGRESS, OWN_SCORE, FIRST_OGRE = -1, -2, -3, -4
BUILT_IN = {"seconds": SECONDS, "progress": PROGRESS, "score": OWN_SCORE}


@kernel
def may_defect(world: World, who: int) -> bool:
    return world.ogres[who].end_step > 0 and not world.ogres[who].defected


@rare_kernel
def wants_to_defect(world: World, who: int) -> bool:
    ogre = world.ogres[who]
    for index in range(ogre.first_step, ogre.end_step):
        step = world.conditions.steps[index]
        if step.operation == Operation.NAME:
            step.value = _read(world, who, step.source)
    return run(world.conditions, ogre.first_step, ogre.end_step) != 0


@kernel
def _read(world: World, who: int, source: int) -> float:
    if source >= 0:
        return world.hierarchy.groups[source].total * world.hierarchy.groups[source].weight
    if source == SECONDS:
        return world.clock.tick / TICKS_PER_SECOND
    if source == PROGRESS:
        return progress(world)
    return float(world.ogres[who if source == OWN_SCORE else FIRST_OGRE - source].score)


@kernel
def progress(world: World) -> float:
    """Through the episode, from 0 to 1."""
    return min(max(world.clock.spent / world.rules.actions, world.clock.tick / world.rules.ticks), 1.0)


@rare_kernel
def change_sides(world: World, who: int) -> None:
    """Over, or back again. What it has collected so far stays with the team that it leaves."""
    ogre = world.ogres[who]
    swap_ties(world.hierarchy, who, ogre.other_self)
    ogre.team, ogre.other_team = ogre.other_team, ogre.team
    ogre.defected = not ogre.defected

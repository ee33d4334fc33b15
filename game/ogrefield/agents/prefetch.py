"""A crowd outgrows the processor's cache, so each turn starts to fetch what the next one will need."""

from typing import Any

from ogrefield.agents.controls import Controller
from ogrefield.agents.senses import prefetch_senses
from ogrefield.world.ground import prefetch_ground
from ogrefield.world.sight import prefetch_cells
from ogrefield.world.state import NONE, World
from ogrefield.world.turns import next_but
from ogrefield_ai.compiled.hints import prefetch
from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.records import Rows
from ogrefield_ai.groups.utilities import ties_of
from ogrefield_ai.learning.sarsa import Learner
from ogrefield_ai.learning.values import prefetch_values

CROWD = 300  # ogres


@kernel
def prefetch_next(world: World, learner: Learner, controllers: Rows[Controller], who: int) -> int:
    """As a turn begins. Returns the ogre that is likely to follow, or NONE if there is no crowd."""
    if len(world.ogres) < CROWD:
        return NONE
    following = next_but(world, who)
    prefetch(world.ogres[following])
    prefetch(world.hierarchy.agents[following])
    prefetch(controllers[following])
    prefetch(learner.memories[following])
    prefetch_values(learner.values, following)
    return following


@kernel
def prefetch_surroundings(world: World, senses: Any, following: int) -> None:
    """Later in the turn, once the records that say where to look have arrived."""
    if following != NONE:
        ogre = world.ogres[following]
        prefetch_cells(world, ogre)
        prefetch_ground(world.heights, ogre.x, ogre.y)
        for index in ties_of(world.hierarchy, following):
            prefetch(world.hierarchy.ties[index])
            prefetch(world.hierarchy.seats[index:])  # where its seats are, if each tie has one
        prefetch_senses(senses, following)

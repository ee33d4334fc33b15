"""What an ogre's mates, and its rivals in sight, are carrying and doing.

Much of its reward is for what they do. The better it foresees that, the less it takes luck for its own doing.
"""

from enum import IntEnum

from ogrefield.agents.maps.features import MOST, PILE, distance_home, is_ready, nearness, words_for
from ogrefield.world.maps.actions import way_into
from ogrefield.world.maps.walls import length
from ogrefield.world.options import Features
from ogrefield.world.snapshot import Doing
from ogrefield.world.state import NONE, World
from ogrefield_ai.compiled.kernels import kernel, rare_kernel


class Side(IntEnum):
    """Each is added up over the nearest few."""

    IN_VIEW = 0
    LOAD = 1
    LOAD_NEAR_HOME = 2
    LOOT_AT_HAND = 3  # the worth of what each is going for, times its nearness
    NEAR_A_FOREIGN_CAMP = 4
    RAIDING = 5
    STUNNED = 6
    READY = 7


OF_A_SIDE = len(Side)
SIDE_NAMES = tuple(f"{side} {what}" for side in ("mates", "rivals") for what in words_for(Side))


@rare_kernel
def describe_sides(world: World, state: Features, first_sense: int) -> None:
    for side in range(2):
        company, first = world.land.rivals if side else world.land.mates, first_sense + side * OF_A_SIDE
        for sense in range(OF_A_SIDE):
            state[first + sense] = 0.0
        for place in range(company.many):
            _add_ogre(world, company.ogres[place], state, first)


@kernel
def _add_ogre(world: World, who: int, state: Features, first: int) -> None:
    land, ogre, body = world.land, world.ogres[who], world.land.bodies[who]
    load, abroad = min(body.load / (PILE * land.settings.unit), MOST), 0.0
    for camp in range(len(land.camps)):
        if camp != body.camp:
            abroad = max(abroad, nearness(way_into(land, camp, ogre.x, ogre.y)[2]))
    if ogre.target != NONE:
        loot = land.loot[ogre.target]
        worth = min(loot.worth / (land.kinds[loot.kind].needs * land.settings.unit), MOST)
        state[first + Side.LOOT_AT_HAND.value] += worth * nearness(length(loot.x - ogre.x, loot.y - ogre.y))
    state[first + Side.IN_VIEW.value] += 0.5
    state[first + Side.LOAD.value] += load / 2
    state[first + Side.LOAD_NEAR_HOME.value] += load * nearness(distance_home(world, who, ogre.x, ogre.y))
    state[first + Side.NEAR_A_FOREIGN_CAMP.value] += abroad
    state[first + Side.RAIDING.value] += ogre.doing == Doing.RAIDING
    state[first + Side.STUNNED.value] += ogre.stunned_until > world.clock.tick
    state[first + Side.READY.value] += is_ready(world, who) / 2

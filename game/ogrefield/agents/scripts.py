"""Ogres that don't learn: the four scripts, the player, and the player's stand-in."""

from ogrefield.world.moves import Move, Verb, quarry
from ogrefield.world.pickups import rival_for
from ogrefield.world.state import NONE, SIGHT, STEP, Control, World
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.streams import Stream, below, uniform
from ogrefield_ai.groups.combining import Combine
from ogrefield_ai.groups.utilities import ROUNDING, lead_in, ties_of

SCRIPT_SIGHT = {Control.UNCONTESTED: SIGHT, Control.POLITE: SIGHT}  # the others need only the nearest
# Each episode, the stand-in is a different player: this much slower or faster, and this often dithering.
SLOWEST_STAND_IN, FASTEST_STAND_IN = 0.25, 1.5
MOST_DITHERING = 0.5


@rare_kernel
def scripted_move(world: World, who: int, dithering: float, stream: Stream) -> Move:
    ogre = world.ogres[who]
    if ogre.control == Control.RANDOM:
        return Move(Verb.TOWARDS + below(stream, 2), 0)  # or away
    if ogre.control == Control.UNCONTESTED:
        return Move(Verb.TOWARDS.value, _uncontested(world, who))
    if ogre.control == Control.POLITE:
        might_collect = ogre.near_distance[0] <= world.rules.reach + STEP * (1 + world.rules.noise)
        waits = might_collect and _leads(world, who)
        return Move(Verb.STAND.value if waits else Verb.TOWARDS.value, _uncontested(world, who))
    if ogre.control == Control.STAND_IN:
        dithers = uniform(stream) < dithering
        return _shoot_or(world, who, not dithers, Verb.STAND.value if dithers else Verb.TOWARDS.value)
    if ogre.control == Control.PLAYER:
        return _shoot_or(world, who, ogre.trigger, Verb.STEER.value)
    return Move(Verb.TOWARDS.value, 0)


@kernel
def _shoot_or(world: World, who: int, trigger: bool, verb: int) -> Move:
    victim = quarry(world, who) if trigger else NONE
    return Move(verb, 0) if victim == NONE else Move(Verb.SHOOT.value, victim)


@kernel
def _uncontested(world: World, who: int) -> int:
    """The nearest pickup that no closer ogre is heading for; failing that, the nearest."""
    ogre = world.ogres[who]
    for place in range(ogre.seen):
        if ogre.near_distance[place] < rival_for(world, ogre.near[place], who)[1]:
            return place
    return 0


@kernel
def _leads(world: World, who: int) -> bool:
    """Whether its branch of the nearest `balance` is above that group's mean."""
    hierarchy = world.hierarchy
    for index in ties_of(hierarchy, who):
        tie = hierarchy.ties[index]
        if hierarchy.groups[tie.group].combine == Combine.BALANCE:
            return lead_in(hierarchy, tie) > ROUNDING
    return False

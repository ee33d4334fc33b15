"""Programming by reward (thesis, 2.3.4): what an ogre enjoys besides pickups."""

import math

from ogrefield.world.cells import nearest_ogre
from ogrefield.world.ground import height_at
from ogrefield.world.snapshot import Doing
from ogrefield.world.state import NONE, Ogre, World
from ogrefield_ai.compiled.kernels import kernel, rare_kernel

# Foraging pays about 0.11 an action. At a weight of 1, these sway an ogre without making it give that up.
COMPANY_PAY = 0.2  # an action, beside another ogre
HEIGHT_PAY = 0.08  # on the highest ground, and as much lost on the lowest
REST_PAY = 0.5  # when worn out
COMPANY_RANGE = 70.0  # metres, beyond which another ogre is no company
TIRING = 1 / 20  # of being worn out, for each step
RECOVERY = 1 / 4  # for each rest


@kernel
def companion(world: World, who: int) -> int:
    """The nearest other ogre, or NONE if there is none in the cells round about."""
    ogre = world.ogres[who]
    return nearest_ogre(world, ogre.x, ogre.y, 1.5 / world.rules.cells_per_metre, who, NONE)[0]


@rare_kernel
def comfort_at(world: World, who: int, x: float, y: float) -> float:
    """What an action that ends at a place pays the ogre."""
    ogre, comfort = world.ogres[who], 0.0
    if ogre.sociable != 0:
        distance = math.sqrt(nearest_ogre(world, x, y, COMPANY_RANGE, who, NONE)[1])
        comfort += ogre.sociable * COMPANY_PAY * (1 - distance / COMPANY_RANGE)
    if world.rules.hills > 0:
        comfort += (
            ogre.high_ground * HEIGHT_PAY * height_at(world.heights, abs(x), abs(y)) / world.rules.hills
        )
    return comfort


@kernel
def rest_pay(ogre: Ogre) -> float:
    """A rest is only worth anything to a tired ogre. Otherwise a lazy one would never get up."""
    return ogre.lazy * REST_PAY * ogre.tiredness


@rare_kernel
def enjoy(world: World, who: int) -> float:
    """The pay for the action that the ogre has just begun, which also tires or rests it."""
    ogre = world.ogres[who]
    rests = ogre.doing == Doing.STANDING
    pay = comfort_at(world, who, ogre.x, ogre.y) + rests * rest_pay(ogre)
    ogre.tiredness = min(max(ogre.tiredness + (-RECOVERY if rests else TIRING), 0.0), 1.0)
    return pay

"""The player's sprint. It only borrows ground: the winded walk that follows loses a little more."""

from ogrefield.world.state import Ogre
from ogrefield_ai.compiled.kernels import kernel

SPRINT_PACE, WINDED_PACE = 1.6, 0.65  # times its walk
LONGEST_SPRINT = 90  # ticks
RECOVERY = 2  # ticks winded, for each tick of the sprint


@kernel
def take_breath(ogre: Ogre) -> float:
    """Call for each tick that the player steers. Returns what its stride is multiplied by."""
    is_moving = ogre.steer_x != 0 or ogre.steer_y != 0
    if ogre.winded == 0 and ogre.sprint and is_moving and ogre.sprinted < LONGEST_SPRINT:
        ogre.sprinted += 1
        return SPRINT_PACE
    ogre.winded, ogre.sprinted = ogre.winded + RECOVERY * ogre.sprinted, 0
    if ogre.winded == 0:
        return 1.0
    ogre.winded -= 1
    return WINDED_PACE


def breath_of(ogre: Ogre) -> float:
    """From 0, spent, to 1."""
    return 1 - float(ogre.sprinted + ogre.winded / RECOVERY) / LONGEST_SPRINT

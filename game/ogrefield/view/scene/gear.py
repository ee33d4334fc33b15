"""What a level gives its ogres besides crossbows: sizes, clubs and sacks."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Level
from ogrefield.view.scene.resources import Floats


class Gear(NamedTuple):
    """For each ogre."""

    sizes: Floats
    clubs: NDArray[np.bool_]
    capacities: Floats  # the worth that fills its sack
    camps: NDArray[np.intp]  # its own, then the one that it has after defecting; -1 for none

    def camps_now(self, defected: NDArray[np.bool_]) -> NDArray[np.intp]:
        return np.where(defected, self.camps[:, 1], self.camps[:, 0])


def gear_of(level: Level) -> Gear | None:
    entries = level.ogres.values()
    if not (level.map or level.clubs or level.pickups.kinds or any(entry.size != 1 for entry in entries)):
        return None
    counts = [entry.count for entry in entries]
    return Gear(
        np.repeat(np.array([entry.size for entry in entries], np.float32), counts),
        np.repeat([bool(level.clubs) and entry.club for entry in entries], counts),
        np.repeat(np.array([entry.carry for entry in entries], np.float32), counts),
        np.repeat([level.camp_numbers(name) for name in level.ogres], counts, 0),
    )

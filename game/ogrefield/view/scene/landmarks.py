"""Each camp's hoard, which swells with its score, and each hold's flags, in its holder's colour."""

import math

import numpy as np
from numpy.typing import NDArray

from ogrefield.view.scene import loot, ogres
from ogrefield.view.scene.gems import LONG_AGO
from ogrefield.view.scene.land import Land
from ogrefield.view.scene.map_ground import MapGround
from ogrefield.view.scene.map_sites import Points, Sites
from ogrefield.view.scene.plan import UNOWNED, Plan
from ogrefield.view.scene.resources import Floats
from ogrefield.view.scene.stage import Stage
from ogrefield.world.snapshot import Snapshot

EASING = 3.0  # e-foldings a second
HALF_GROWN = 25.0  # times the worth of an average pickup
LARGEST_HOARD = 2.3  # times its model
CONTESTED = -2
CONTEST_COLOURS = ((1.0, 0.85, 0.25), UNOWNED)  # by turns
CONTEST_FLASHES = 2.5  # changes a second
WIND = 0.3  # radians from the east


def _rows_at(land: Land, places: Points) -> Floats:
    rows = np.zeros((len(places), loot.WIDTH), np.float32)
    rows[:, :2], rows[:, 2], rows[:, 3] = places, land.height_at(*places.T), LONG_AGO
    return rows


class Landmarks:
    def __init__(self, stage: Stage, land: Land, plan: Plan, sites: Sites, ground: MapGround) -> None:
        self._ground, self._hold_of_flag = ground, sites.hold_of_flag
        self._half_grown = HALF_GROWN * plan.usual_worth
        self.hoards, self.flags = _rows_at(land, sites.hoards), _rows_at(land, sites.flags)
        self.flags[:, loot.SCALE], self.flags[:, loot.TURN] = 1, WIND
        self._hoard_model, self._flag_model = (
            loot.loot_models(stage, "hoard"),
            loot.loot_models(stage, "flag"),
        )

    def draw(self, snapshot: Snapshot, ogre_rows: Floats, seconds: float, clock: float) -> None:
        """`seconds` is how long there has been to ease towards the snapshot."""
        eased = -math.expm1(-EASING * seconds)
        if len(hoards := self.hoards):
            richness = snapshot.hoards / (snapshot.hoards + self._half_grown)
            hoards[:, loot.AMOUNT] += (richness - hoards[:, loot.AMOUNT]) * eased
            hoards[:, loot.SCALE] = LARGEST_HOARD * hoards[:, loot.AMOUNT] ** 0.6
            self._hoard_model.show(hoards)
        if len(self.flags):
            self._fly_flags(snapshot.holders, ogre_rows, eased, clock)

    def _fly_flags(self, holders: NDArray[np.int32], ogre_rows: Floats, eased: float, clock: float) -> None:
        flashing = CONTEST_COLOURS[int(clock * CONTEST_FLASHES) % 2]
        colours = [
            tuple(ogre_rows[who, ogres.COLOUR].tolist())
            if who >= 0
            else flashing
            if who == CONTESTED
            else UNOWNED
            for who in holders.tolist()
        ]
        self._ground.colour_holds(colours)
        flags = self.flags
        flags[:, loot.COLOUR] = np.array(colours)[self._hold_of_flag]
        flags[:, loot.AMOUNT] += (
            np.where(holders >= 0, 1, 0.3)[self._hold_of_flag] - flags[:, loot.AMOUNT]
        ) * eased
        self._flag_model.show(flags)

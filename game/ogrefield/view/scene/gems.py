"""The pickups: opal gems, of every colour and so of no team's, each under a beam of light."""

import numpy as np
from numpy.typing import NDArray

from ogrefield.view.scene.land import Land
from ogrefield.view.scene.resources import cards, model, sheet
from ogrefield.view.scene.stage import Instances, Layer, Stage
from ogrefield.view.scene.viewpoint import Viewpoint
from ogrefield.world.snapshot import Snapshot

RADIUS = 12.0  # metres, with the beam
MOST_GEMS = 10  # for each ogre that the quality's middle model may draw; the rest are only glints
LONG_AGO = -100.0  # seconds


class Gems:
    def __init__(self, stage: Stage, land: Land) -> None:
        self._land = land
        self._reach = stage.quality.ogre_reach[-1]
        self._limit = MOST_GEMS * stage.quality.ogre_limits[1]
        self.rows = np.zeros((0, 4), np.float32)  # x, y, z, and when it appeared
        self._stale = True
        self._gems = Instances(stage).draw(model("gem"), "gem", Layer.ACTORS).cast(model("gem"), "gem")
        self._gems.draw(cards(5), "gem_glow", Layer.GLOW).draw(sheet(3, 3), "gem_pool", Layer.DECALS)
        self._glints = Instances(stage).draw(cards(1), "glint", Layer.GLOW)

    def clear(self) -> None:
        self.rows, self._stale = self.rows[:0], True

    def place(self, snapshot: Snapshot, arrived: NDArray[np.int64], clock: float) -> None:
        """The gems in the rows that have `arrived` grow in. The others are simply there."""
        if len(self.rows) != len(snapshot.pickups):
            self.rows = np.full((len(snapshot.pickups), 4), (np.nan, np.nan, 0, LONG_AGO), np.float32)
            self._stale = True
        moved = np.flatnonzero((self.rows[:, :2] != snapshot.pickups).any(axis=1))
        if len(moved) or len(arrived):
            x, y = snapshot.pickups[moved].T
            self.rows[moved, :3] = np.column_stack([x, y, self._land.field_height(x, y)])
            self.rows[arrived, 3], self._stale = clock, True

    def draw(self, view: Viewpoint, view_changed: bool) -> None:
        if not (self._stale or view_changed):
            return
        self._stale = False
        seen, distance = view.survey(self.rows[:, :3], RADIUS)
        near = np.flatnonzero(seen & (distance < self._reach))
        if len(near) > self._limit:
            near = near[np.argpartition(distance[near], self._limit)[: self._limit]]
        seen[near] = False
        self._gems.show(self.rows[near])
        self._glints.show(self.rows.compress(seen, axis=0))

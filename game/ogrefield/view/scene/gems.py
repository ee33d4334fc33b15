"""The pickups: opal gems, of every colour and so of no team's, each under a beam of light."""

import numpy as np
from numpy.typing import NDArray

from ogrefield.view.scene.land import Land
from ogrefield.view.scene.resources import Floats, cards, model, sheet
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
        self.stale = True
        self._styles: tuple[NDArray[np.bool_], Floats] | None = None
        self._gems = Instances(stage).draw(model("gem"), "gem", Layer.ACTORS).cast(model("gem"), "gem")
        self._gems.draw(cards(5), "gem_glow", Layer.GLOW).draw(sheet(3, 3), "gem_pool", Layer.DECALS)
        self._glints = Instances(stage).draw(cards(1), "glint", Layer.GLOW)

    def clear(self) -> None:
        self.rows, self.stale = self.rows[:0], True

    def place(self, snapshot: Snapshot, arrived: NDArray[np.int64], clock: float) -> None:
        """The gems in the rows that have `arrived` grow in. The others are simply there."""
        if len(self.rows) != len(snapshot.pickups):
            self.rows = np.full((len(snapshot.pickups), 4), (np.nan, np.nan, 0, LONG_AGO), np.float32)
            self.stale = True
        moved = np.flatnonzero((self.rows[:, :2] != snapshot.pickups).any(axis=1))
        if len(moved) or len(arrived):
            x, y = snapshot.pickups[moved].T
            self.rows[moved, :3] = np.column_stack([x, y, self._land.field_height(x, y)])
            self.rows[arrived, 3], self.stale = clock, True

    def style(self, drawn: NDArray[np.bool_], styles: Floats) -> None:
        """Which pickups are gems, and the tint and size of each. Until then all are, and plain."""
        self._styles, self.stale = (drawn, styles), True

    def draw(self, view: Viewpoint, view_changed: bool) -> None:
        if not (self.stale or view_changed):
            return
        self.stale = False
        seen, distance = view.survey(self.rows[:, :3], RADIUS)
        if self._styles:
            seen &= self._styles[0]
        near = np.flatnonzero(seen & (distance < self._reach))
        if len(near) > self._limit:
            near = near[np.argpartition(distance[near], self._limit)[: self._limit]]
        seen[near] = False
        self._gems.show(self._styled(near))
        self._glints.show(self._styled(np.flatnonzero(seen)))

    def _styled(self, chosen: NDArray[np.intp]) -> Floats:
        rows = np.ones((len(chosen), 8), np.float32)
        rows[:, :4] = self.rows.take(chosen, axis=0)
        if self._styles:
            rows[:, 4:] = self._styles[1].take(chosen, axis=0)
        return rows

"""The pickups: opal gems, of every colour and so of no team's, each under a beam of light."""

import numpy as np

from ogrefield.view.scene.events import changed_rows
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

    def place(self, before: Snapshot | None, after: Snapshot, clock: float) -> None:
        """With no snapshot `before` to follow on from, the gems are simply there."""
        if before is None:
            rows = np.full((len(after.serials), 4), LONG_AGO, np.float32)
            new = np.arange(len(rows))
        else:
            old, new = changed_rows(before, after)
            if not len(old) and not len(new):
                return
            appeared = dict(zip(before.serials[old].tolist(), self.rows[old, 3].tolist(), strict=True))
            rows = np.resize(self.rows, (len(after.serials), 4))
            rows[new, 3] = [appeared.get(serial, clock) for serial in after.serials[new].tolist()]
        x, y = after.pickups[new].T
        rows[new, 0], rows[new, 1], rows[new, 2] = x, y, self._land.field_height(x, y)
        self.rows, self._stale = rows, True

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

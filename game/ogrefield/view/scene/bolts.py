"""Crossbow bolts in flight. They follow the simulation's time, so a pause holds them in the air."""

import numpy as np

from ogrefield.view.scene import ogres
from ogrefield.view.scene.resources import Floats, model, sheet
from ogrefield.view.scene.stage import Instances, Layer, Stage
from ogrefield.world.snapshot import Doing, Snapshot


class Bolts:
    def __init__(self, stage: Stage) -> None:
        self._bolts = Instances(stage).draw(model("bolt"), "bolt", Layer.ACTORS)
        self._bolts.draw(sheet(2, 9), "bolt", Layer.GLOW, "TRAIL")

    def draw(self, snapshot: Snapshot, tick: float, ogre_rows: Floats) -> None:
        shooters = np.flatnonzero((snapshot.doing == Doing.SHOOTING.value) & (snapshot.victim >= 0))
        if snapshot.over or not len(shooters):
            self._bolts.show(ogre_rows[:0])
            return
        began, ends = snapshot.began[shooters], snapshot.ends[shooters]
        flown = np.clip((tick - began) / np.maximum(ends - began, 1), 0, 1)
        start, end = ogre_rows[shooters], ogre_rows[snapshot.victim[shooters]]
        self._bolts.show(np.column_stack([start[:, :4], end[:, :4], start[:, ogres.COLOUR], flown]))

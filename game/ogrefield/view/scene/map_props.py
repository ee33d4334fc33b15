"""What a map or kinds of pickup add to the scene, besides the ogres' gear."""

import numpy as np

from ogrefield.view.scene.events import Event
from ogrefield.view.scene.gems import Gems
from ogrefield.view.scene.landmarks import Landmarks
from ogrefield.view.scene.landscape import Landscape
from ogrefield.view.scene.lifted_chests import LiftedChests
from ogrefield.view.scene.loot import Loot
from ogrefield.view.scene.map_ground import MapGround
from ogrefield.view.scene.map_scenery import MapScenery
from ogrefield.view.scene.obstacles import Sidesteps
from ogrefield.view.scene.ogres import Ogres
from ogrefield.view.scene.showers import Showers
from ogrefield.view.scene.stage import Stage
from ogrefield.view.scene.viewpoint import Viewpoint
from ogrefield.world.snapshot import Snapshot


class MapProps:
    def __init__(self, stage: Stage, landscape: Landscape, gems: Gems, ogres: Ogres) -> None:
        land, plan, self._ogres = landscape.land, landscape.plan, ogres
        self._scenery = self._landmarks = None
        self.hoards = np.zeros((0, 3), np.float32)  # [camp, xyz]
        if parts := landscape.map:
            ground = MapGround(stage, plan, parts.tile_map, parts.paint)
            self._scenery = MapScenery(stage, parts.blocks, land.palette)
            ogres.sidesteps = Sidesteps(parts.obstacles)
            self._landmarks = Landmarks(stage, land, plan, parts.sites, ground)
            self.hoards = self._landmarks.hoards[:, :3]
        self.loot = Loot(stage, gems, plan.looks)
        self._chests, self._showers = LiftedChests(stage, land), Showers(stage, land, self.hoards)

    def clear(self) -> None:
        self._chests.clear()
        self._showers.clear()

    def advance(self, snapshot: Snapshot, events: list[Event], seconds: float, clock: float) -> None:
        """Call it once the ogres have moved and the gems are placed."""
        rows, gear = self._ogres.rows, self._ogres.gear
        self.loot.place(snapshot)
        if events and gear:
            self._chests.react(events, clock)
            self._showers.react(events, rows, gear.camps_now(snapshot.defected).tolist(), clock)
        if self._landmarks:
            self._landmarks.draw(snapshot, rows, seconds, clock)

    def draw(self, view: Viewpoint, view_changed: bool, clock: float) -> None:
        if self._scenery and view_changed:
            self._scenery.look(view)
        if self._scenery:
            shown = (
                self._ogres.rows
                if self._ogres.concealed is None
                else self._ogres.rows[~self._ogres.concealed]
            )
            self._scenery.part_trees(view, shown[:, :2])
        self.loot.draw(view, view_changed)
        self._chests.draw(self._ogres.rows, clock)
        self._showers.draw(self._ogres.rows, clock)

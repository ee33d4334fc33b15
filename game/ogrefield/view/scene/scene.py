"""Holds the things on screen together, and hands each its share of a snapshot."""

import math
from collections.abc import Iterable

import numpy as np
from direct.showbase.ShowBase import ShowBase
from numpy.typing import ArrayLike, NDArray
from panda3d.core import Vec4

from ogrefield.view.quality import made_safe
from ogrefield.view.scene.antialiasing import Antialiasing
from ogrefield.view.scene.bolts import Bolts
from ogrefield.view.scene.bursts import Bursts
from ogrefield.view.scene.events import Event, arrivals, follows, shown_events, unseen_events
from ogrefield.view.scene.gear import Gear
from ogrefield.view.scene.gems import Gems
from ogrefield.view.scene.grass import Grass
from ogrefield.view.scene.ground import Ground
from ogrefield.view.scene.landscape import Landscape
from ogrefield.view.scene.map_props import MapProps
from ogrefield.view.scene.markers import Markers
from ogrefield.view.scene.ogres import ARMED, COLOUR, PLACE, SCALE, Ogres
from ogrefield.view.scene.plan import OPEN_MEADOW
from ogrefield.view.scene.resources import Floats
from ogrefield.view.scene.rim import Rim
from ogrefield.view.scene.sky import Sky
from ogrefield.view.scene.stage import Layer, Stage
from ogrefield.view.scene.sun import SunShadows
from ogrefield.view.scene.tile_overlay import TileOverlay
from ogrefield.view.scene.viewpoint import Viewpoint
from ogrefield.world.snapshot import TICKS_PER_SECOND, Snapshot

NEAREST = 0.4  # metres from the camera to its near plane, at the least
TALLEST_TREE = 25.0  # metres; above the trees the near plane moves out, which sharpens depth far away


class Scene:
    """Draws through `base.camera`, which the caller places. Destroy one scene before making another."""

    def __init__(self, base: ShowBase, landscape: Landscape) -> None:
        """It has no ogres until it is dressed."""
        self._base, self.landscape = base, landscape
        land, quality = landscape.land, landscape.quality
        self._land = land
        stage = self._stage = Stage(base.render, made_safe(quality, base), land.palette, bool(landscape.map))
        self._eye, self._right, self._up = (
            stage.uniform(name) for name in ("eye", "camera_right", "camera_up")
        )
        self._focus = stage.uniform("focus")
        self._shadows = SunShadows(base, stage) if quality.shadow_map else None
        self._antialiasing = Antialiasing(base, stage) if quality.multisamples else None
        self._ground = Ground(stage, land, landscape.heights, landscape.meadow)
        self._sky = Sky(stage, land)
        stage.add(landscape.mountains, "mountains", Layer.MOUNTAINS)
        self._rim = Rim(stage, land, landscape.woods)
        self._grass = Grass(stage, land)
        self._ogres = Ogres(stage, land)
        self._gems = Gems(stage, land)
        is_plain = not landscape.map and landscape.plan.looks == OPEN_MEADOW.looks
        self._props = None if is_plain else MapProps(stage, landscape, self._gems, self._ogres)
        self._bursts = Bursts(stage, land)
        self._bolts = Bolts(stage)
        self._markers = Markers(stage)
        self.overlay = TileOverlay(stage)
        self._clock = 0.0  # real seconds, for wind, sparks and breathing
        self._tick = 0.0
        self._snapshot: Snapshot | None = None
        self._surveyed: Viewpoint | None = None

    @property
    def ogre_positions(self) -> Floats:
        """Where each ogre's feet were last drawn, [ogre, xyz]."""
        return self._ogres.rows[:, PLACE].copy()

    def above_ogres(self, metres: float) -> Floats:
        """As `ogre_positions`, but so high over each, allowing for the way that distant ogres grow."""
        places = self.ogre_positions
        places[:, 2] += metres * self._ogres.rows[:, SCALE]
        return places

    def height_at(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Of the land, in or out of the field."""
        return self._land.height_at(x, y)

    def dress(
        self, colours: NDArray[np.floating], armed: ArrayLike = False, gear: Gear | None = None
    ) -> None:
        """Each ogre's colour, and whether it carries a crossbow."""
        if len(colours) != len(self._ogres.rows):
            self._ogres.enlist(len(colours))
            self.cut()
        self._ogres.rows[:, COLOUR] = colours
        self._ogres.rows[:, ARMED] = armed
        if gear is not self._ogres.gear:
            self._ogres.equip(gear)

    def conceal(self, ogres: NDArray[np.bool_] | None) -> None:
        self._ogres.concealed = ogres

    @property
    def hoard_positions(self) -> Floats:
        """[camp, xyz]."""
        return self._props.hoards if self._props else np.zeros((0, 3), np.float32)

    def cut(self) -> None:
        """The next snapshot doesn't follow on from the last."""
        self._snapshot = None
        self._bursts.clear()
        self._gems.clear()
        if self._props:
            self._props.clear()
        self._ogres.cheer([])

    def show_conductor(self, present: bool) -> None:
        self._markers.conducted = present

    def new_pickups(self, seconds: float) -> Floats:
        """Those that have appeared within so long: [pickup, xyz and age]."""
        rows = self._gems.rows[self._gems.rows[:, 3] > self._clock - seconds]
        rows[:, 3] = self._clock - rows[:, 3]
        return rows

    def select(self, ogre: int | None) -> None:
        self._markers.selected = ogre

    def mark_player(self, ogre: int | None) -> None:
        self._markers.player = ogre
        self._ogres.crown(ogre)

    def cheer(self, ogres: Iterable[int]) -> None:
        """These celebrate for a few seconds or until a new episode, and any others stop."""
        self._ogres.cheer(list(ogres))

    def update(self, snapshot: Snapshot, tick: float, dt: float) -> list[Event]:
        """Call once a frame, after placing the camera. Returns what has happened since the last call."""
        self._clock += dt
        events = self._advance(snapshot, tick, dt)
        view = Viewpoint(self._base, self._land)
        self._follow_camera(view)
        view_changed = self._draw_plants(view)
        self._ogres.draw(view)
        self._gems.draw(view, view_changed)
        if self._props:
            self._props.draw(view, view_changed, self._clock)
        self._bursts.draw(self._ogres.rows, self._clock)
        self._bolts.draw(snapshot, tick, self._ogres.rows)
        self._markers.draw(snapshot.target, self._ogres.rows, self._gems.rows, self._clock)
        return events

    def _advance(self, snapshot: Snapshot, tick: float, dt: float) -> list[Event]:
        if self._snapshot is not None and not follows(self._snapshot, snapshot):
            self.cut()
        before = self._snapshot
        unseen = unseen_events(before, snapshot)
        events = shown_events(unseen, len(snapshot.origin))
        if self._props:
            events = self._props.loot.identify(events)
        self._ogres.react(events)
        self._bursts.react(events, self._clock)
        self._ogres.move(snapshot, tick, dt, None if before is None else tick - self._tick)
        self._gems.place(snapshot, arrivals(unseen, len(snapshot.pickups)), self._clock)
        if self._props:
            seconds = math.inf if before is None else max(dt, (tick - self._tick) / TICKS_PER_SECOND)
            self._props.advance(snapshot, events, seconds, self._clock)
        self._snapshot, self._tick = snapshot, tick
        return events

    def _draw_plants(self, view: Viewpoint) -> bool:
        """Returns whether the view has changed enough to sort the seen from the unseen again."""
        view_changed = self._surveyed is None or not view.is_near(self._surveyed)
        if view_changed:
            self._surveyed = view
            self._grass.look(view)
        self._rim.draw(view, view_changed)
        return view_changed

    def _follow_camera(self, view: Viewpoint) -> None:
        land = self._land
        near = max(NEAREST, (view.altitude - TALLEST_TREE) * 0.1)
        self._base.camLens.set_near_far(near, view.eye.length() + 2 * (land.size + land.margin))
        self._eye[0] = Vec4(view.eye, self._clock)
        self._right[0] = Vec4(view.right, view.spread[0])
        self._up[0] = Vec4(view.up, view.spread[1])
        self._focus[0] = Vec4(view.focus, 0)
        self._ground.update(view)
        self._sky.update(view)
        if self._shadows:
            self._shadows.update(view)

    def destroy(self) -> None:
        if self._shadows:
            self._shadows.destroy()
        if self._antialiasing:
            self._antialiasing.destroy()
        self._shadows = self._antialiasing = None
        self._stage.destroy()

from dataclasses import replace

import numpy as np
import pytest
from panda3d.core import Point2, Point3

from ogrefield.view.cast import Cast
from ogrefield.view.display import capture
from ogrefield.view.quality import QUALITIES
from ogrefield.view.scene import Landscape, Scene
from ogrefield.view.scene.plan import plan_of
from ogrefield.world.events import code_for
from ogrefield.world.snapshot import EVENT, Snapshot
from ogrefield.world.terrain import make_heights

RED, BLUE = (0.85, 0.15, 0.1), (0.05, 0.35, 0.9)


def make_snapshot(ogres, pickups=(), events=(), **changes):
    """Ogres that stand facing south. Each event is (kind, actor, subject, amount, x, y)."""
    places = np.array(ogres, np.float32)
    count = len(places)
    happened = [(serial, 0, code_for(kind), *rest) for serial, (kind, *rest) in enumerate(events)]
    snapshot = Snapshot.with_blanks(
        {"ogre": count, "pickup": len(pickups)},
        events=np.array(happened, EVENT),
        origin=places,
        destination=places,
        ends=np.full(count, 30, np.int64),
        heading=np.tile(np.array([0, -1], np.float32), (count, 1)),
        pickups=np.array(pickups, np.float32).reshape(-1, 2),
    )
    changes = {name: np.array(value) if isinstance(value, list) else value for name, value in changes.items()}
    return replace(snapshot, **changes)


class Studio:
    """Builds a scene of red and blue ogres by turns, and photographs it."""

    def __init__(self, base):
        self.base = base
        self.scene = None

    def build(self, ogres=2, size=160, hills=6, quality="low", **settings):
        self.clear()
        landscape = Landscape(size, make_heights(hills, 1), 1, replace(QUALITIES[quality], **settings))
        self.scene = Scene(self.base, landscape)
        self.scene.dress(np.resize([RED, BLUE], (ogres, 3)))
        return self.scene

    def build_level(self, level, quality="low"):
        self.clear()
        heights, cast = make_heights(level.field.hills, level.field.seed), Cast(level)
        landscape = Landscape(level.field.size, heights, level.field.seed, QUALITIES[quality], plan_of(level))
        self.scene = Scene(self.base, landscape)
        self.scene.dress(cast.colours, cast.armed, cast.gear)
        return self.scene

    def clear(self):
        if self.scene:
            self.scene.destroy()
        self.scene = None

    def above(self, x, y, height=0.0):
        return Point3(x, y, float(self.scene.height_at(x, y)) + height)

    def aim(self, x, y, offset=(0, -16, 6)):
        self.base.camera.set_pos(self.above(x, y) + offset)
        self.base.camera.look_at(self.above(x, y, 2))

    def photograph(self, snapshot, dt=0.0):
        self.scene.update(snapshot, snapshot.tick, dt)
        self.base.graphicsEngine.render_frame()
        return capture(self.base).astype(int)

    def pixel(self, point):
        """The row and column at which a point in the world is drawn."""
        film = Point2()
        assert self.base.camLens.project(self.base.cam.get_relative_point(self.base.render, point), film)
        width, height = self.base.win.get_size()
        return round((1 - film.y) / 2 * height), round((1 + film.x) / 2 * width)

    def around(self, picture, point, radius):
        row, column = self.pixel(point)
        return picture[row - radius : row + radius + 1, column - radius : column + radius + 1]


@pytest.fixture
def snapshot():
    return make_snapshot


@pytest.fixture
def studio(base):
    studio = Studio(base)
    yield studio
    studio.clear()
    base.camera.clear_transform()

"""The foraging scene's land, sky and light, with no match on it, for a classic to furnish."""

import math

from panda3d.core import Point2, Point3, Vec3

from ogrefield.view.app import App
from ogrefield.view.classics.props import Place
from ogrefield.view.scene import Landscape, Scene
from ogrefield.view.scene.resources import Floats
from ogrefield.view.scene.viewpoint import Viewpoint
from ogrefield.view.widgets.rect import Point

WIDEST = 16 / 9  # the shape of window that shots are composed for


class Glade(Scene):
    def __init__(self, app: App, size: float, heights: Floats) -> None:
        super().__init__(app.base, Landscape(size, heights, 1, app.quality))
        self._app = app
        self.middle = Point3(size / 2, size / 2, 0)

    def aim(self, focus: Point3, yaw: float, pitch: float, distance: float, dt: float) -> Viewpoint:
        """Places the camera, by degrees and metres. A narrow window moves it back, to keep the sides in."""
        window, yaw, pitch = self._app.ui.window, math.radians(yaw), math.radians(pitch)
        distance *= math.sqrt(WIDEST / min(max(window.width / window.height, 1), WIDEST))
        back = Vec3(math.sin(yaw) * math.cos(pitch), -math.cos(yaw) * math.cos(pitch), math.sin(pitch))
        self._base.camera.set_pos(focus + back * distance)
        self._base.camera.look_at(focus)
        self._clock += dt
        view = Viewpoint(self._base, self._land)
        self._follow_camera(view)
        return view

    def on_canvas(self, place: Place) -> Point:
        base, window, seen = self._base, self._app.ui.window, Point2()
        base.camLens.project(base.cam.get_relative_point(base.render, Point3(*place)), seen)
        return (1 + seen.x) * window.width / 2, (1 - seen.y) * window.height / 2

    def pointed_at(self, height: float) -> Point3 | None:
        """Where the pointer meets a level plane, unless a panel is in the way."""
        base, ui, near, far = self._base, self._app.ui, Point3(), Point3()
        pointer = ui.controls.pointer
        if pointer is None or not ui.is_clear(pointer):
            return None
        on_film = Point2(2 * pointer[0] / ui.window.width - 1, 1 - 2 * pointer[1] / ui.window.height)
        base.camLens.extrude(on_film, near, far)
        start, way = base.cam.get_pos(base.render), base.render.get_relative_vector(base.cam, far - near)
        return start + way * ((height - start.z) / way.z) if way.z < 0 else None

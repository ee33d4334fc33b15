"""The camera. Each view is a shot, and the real camera glides towards the one in use."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from direct.showbase.ShowBase import ShowBase
from panda3d.core import Point3, Vec3

from ogrefield.view.framing import frame_points
from ogrefield.view.widgets.rect import Point, Rect

VIEWS = ("orbit", "follow", "overhead")  # a spectator's; the player's is "chase"
GLIDE = 7.0  # e-foldings a second
DRAG_TURN = 0.3  # degrees for each unit dragged
ZOOM = 0.87  # of the distance, for each notch of the wheel
NEAREST = 9.0  # metres
PITCHES = (4.0, 88.0)  # degrees below level
PAN_SPEED = 0.7  # distances a second
CLEARANCE = 2.5  # metres above the ground
FURTHEST = 3.6  # fields away
HEADROOM = 11.0  # metres above the ground that are kept in view: a distant ogre, with its pin
STEEPER_ON_A_MAP = 12.0  # degrees, to see over crags and trees
FRAMED_POINTS = 7  # along a side of the field

HeightAt = Callable[[list[float], list[float]], Iterable[float]]


@dataclass
class Shot:
    x: float  # of the point looked at
    y: float
    yaw: float  # degrees anticlockwise from north
    pitch: float
    distance: float  # metres
    lift: float = 4.0  # metres from the ground to the point looked at
    aside: float = 0.0  # distances by which the camera then slides to its right
    above: float = 0.0  # and upwards
    framed: bool = False  # it follows the room that the panels leave, until someone moves it


class Camera:
    def __init__(self, base: ShowBase, extent: Point, has_map: bool = False) -> None:
        self._base, self._extent, self._size = base, extent, (size := max(extent))
        x, y = extent[0] / 2, extent[1] / 2
        steeper = STEEPER_ON_A_MAP * has_map
        self.view = "orbit"
        self.shots = {
            "orbit": Shot(x, y, 0, 32 + steeper, 1.3 * size + 10, framed=True),
            "follow": Shot(x, y, 0, 13 + steeper, 36, 5),
            "overhead": Shot(x, y - 0.01 * size, 0, PITCHES[1], 1.85 * size, framed=True),
            "chase": Shot(x, y, 0, 14 + steeper, 30 + 8 * has_map, 5),
        }
        self.now = replace(self.shot)
        self._framed_for: object = None

    @property
    def shot(self) -> Shot:
        return self.shots[self.view]

    @property
    def tracks(self) -> bool:
        return self.view in ("follow", "chase")

    def cut(self) -> None:
        """Jumps to the shot."""
        self.now = replace(self.shot)

    def frame_field(self, window: Rect, panels: Sequence[Rect], height_at: HeightAt) -> None:
        shot, scene = self.shot, (self.view, window, tuple(panels))
        if not shot.framed or scene == self._framed_for:
            return
        self._framed_for = scene
        x, y = (part.ravel() for part in np.meshgrid(*np.linspace(0, self._extent, FRAMED_POINTS).T))
        *ground, middle = height_at([*x, shot.x], [*y, shot.y])
        feet = np.column_stack([x - shot.x, y - shot.y, np.subtract(ground, middle + shot.lift)])
        cosine, sine = math.cos(math.radians(shot.pitch)), math.sin(math.radians(shot.pitch))
        axes = np.array([(1, 0, 0), (0, sine, cosine), (0, cosine, -sine)])
        points = np.vstack([feet, np.add(feet, (0, 0, HEADROOM))]) @ axes.T
        focal = window.height / 2 / math.tan(math.radians(self._base.camLens.get_vfov()) / 2)
        if found := frame_points(points, window, panels, focal, self._furthest):
            shot.distance, shot.aside, shot.above = found

    @property
    def _furthest(self) -> float:
        return FURTHEST * self._size + 40

    def turn(self, right: float, down: float) -> None:
        """In degrees."""
        if self.view != "overhead" and (right or down):
            self.shot.framed = False
            self.shot.yaw -= right
            self.shot.pitch = min(max(self.shot.pitch + down, PITCHES[0]), PITCHES[1])

    def zoom(self, notches: float) -> None:
        self.shot.distance = min(max(self.shot.distance * ZOOM**notches, NEAREST), self._furthest)
        self.shot.framed = False

    def pan(self, right: float, forwards: float) -> None:
        """In distances from the point looked at."""
        if right or forwards:
            (east, north), shot = self.to_field(right, forwards), self.shot
            self.look_at((shot.x + east * shot.distance, shot.y + north * shot.distance))

    def look_at(self, point: Point) -> None:
        self.shot.x, self.shot.y = np.clip(point, 0, self._extent).tolist()
        self.shot.framed = False

    def to_field(self, right: float, forwards: float) -> Point:
        """A direction as seen on screen, as east and north."""
        cosine, sine = math.cos(math.radians(self.now.yaw)), math.sin(math.radians(self.now.yaw))
        return right * cosine - forwards * sine, right * sine + forwards * cosine

    def place(self, dt: float, height_at: HeightAt) -> None:
        now, shot, share = self.now, self.shot, -math.expm1(-GLIDE * dt)
        now.x += (shot.x - now.x) * share
        now.y += (shot.y - now.y) * share
        now.yaw += ((shot.yaw - now.yaw + 180) % 360 - 180) * min(2 * share, 1)
        now.pitch += (shot.pitch - now.pitch) * share
        now.lift += (shot.lift - now.lift) * share
        now.aside += (shot.aside - now.aside) * share
        now.above += (shot.above - now.above) * share
        now.distance *= (shot.distance / now.distance) ** share
        pitch = math.radians(now.pitch)
        east, north = self.to_field(0, -now.distance * math.cos(pitch))
        slide = Vec3(*self.to_field(now.aside, now.above * math.sin(pitch)), now.above * math.cos(pitch))
        slide *= now.distance
        at_focus, at_eye = height_at([now.x, now.x + east + slide.x], [now.y, now.y + north + slide.y])
        focus = Point3(now.x, now.y, at_focus + now.lift) + slide
        eye = focus + Vec3(east, north, now.distance * math.sin(pitch))
        eye.z = max(eye.z, at_eye + CLEARANCE)
        self._base.camera.set_pos(eye)
        self._base.camera.look_at(focus)

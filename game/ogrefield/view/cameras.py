"""The camera. Each view is a shot, and the real camera glides towards the one in use."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from direct.showbase.ShowBase import ShowBase
from numpy.typing import NDArray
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
NEAR_RIVALS = (18.0, 30.0)  # metres from the player: kept in view up to the first, let go by the second
MOST_PULL = 1.6  # times its distance, to which the camera backs off for them
PULL_OUT, PULL_IN = 2.5, 0.7  # e-foldings a second
IN_FRAME = 0.85  # of the way to the window's edge
SIGHT_LINE = np.array([0.4, 0.55, 0.7, 0.85, 1.0])  # shares of the way to the camera, that must clear rock
SHAKE, SHAKE_FADE = 1.3, 7.0  # degrees at most, and e-foldings a second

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
        self._pull = self._wanted_pull = 1.0
        self._shaking = self._clock = 0.0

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

    def keep_in_view(self, offsets: NDArray[np.floating]) -> None:
        """For this frame, backs off to show the near ones of these places: [place, xy] from the focus."""
        shot, (east, north) = self.shot, self.to_field(1, 0)
        cosine, sine = math.cos(math.radians(shot.pitch)), math.sin(math.radians(shot.pitch))
        right, forwards = offsets @ (east, north), offsets @ (-north, east)
        wide, tall = (IN_FRAME * math.tan(math.radians(angle) / 2) for angle in self._base.camLens.get_fov())
        depths = np.maximum(np.abs(right) / wide, np.abs(forwards * sine - shot.lift * cosine) / tall)
        pulls = np.clip((depths - forwards * cosine - shot.lift * sine) / shot.distance, 1, MOST_PULL)
        weights = np.interp(np.hypot(right, forwards), NEAR_RIVALS, (1, 0))
        self._wanted_pull = 1 + float(((pulls - 1) * weights).max(initial=0))

    def shake(self, strength: float) -> None:
        """From 0 to 1. It dies away."""
        self._shaking = max(self._shaking, strength)

    def place(self, dt: float, height_at: HeightAt, rock_height: HeightAt | None = None) -> None:
        """`rock_height` is above the ground."""
        now, shot, share = self.now, self.shot, -math.expm1(-GLIDE * dt)
        rate = PULL_OUT if self._wanted_pull > self._pull else PULL_IN
        self._pull, self._wanted_pull = (
            self._pull - (self._wanted_pull - self._pull) * math.expm1(-rate * dt),
            1.0,
        )
        now.x += (shot.x - now.x) * share
        now.y += (shot.y - now.y) * share
        now.yaw += ((shot.yaw - now.yaw + 180) % 360 - 180) * min(2 * share, 1)
        now.pitch += (shot.pitch - now.pitch) * share
        now.lift += (shot.lift - now.lift) * share
        now.aside += (shot.aside - now.aside) * share
        now.above += (shot.above - now.above) * share
        now.distance *= (shot.distance * self._pull / now.distance) ** share
        pitch = math.radians(now.pitch)
        east, north = self.to_field(0, -now.distance * math.cos(pitch))
        slide = Vec3(*self.to_field(now.aside, now.above * math.sin(pitch)), now.above * math.cos(pitch))
        slide *= now.distance
        at_focus, at_eye = height_at([now.x, now.x + east + slide.x], [now.y, now.y + north + slide.y])
        focus = Point3(now.x, now.y, at_focus + now.lift) + slide
        eye = focus + Vec3(east, north, now.distance * math.sin(pitch))
        eye.z = max(eye.z, at_eye + CLEARANCE)
        if rock_height:
            eye.z = max(eye.z, _height_to_clear(focus, eye, height_at, rock_height))
        self._base.camera.set_pos(eye)
        self._base.camera.look_at(focus)
        self._tremble(dt)

    def _tremble(self, dt: float) -> None:
        self._clock, self._shaking = self._clock + dt, self._shaking * math.exp(-SHAKE_FADE * dt)
        if self._shaking > 0.01:
            turns = (SHAKE * self._shaking * math.sin(hertz * math.tau * self._clock) for hertz in (9, 13, 7))
            self._base.camera.set_hpr(self._base.camera, *turns)


def _height_to_clear(focus: Point3, eye: Point3, height_at: HeightAt, rock_height: HeightAt) -> float:
    """The lowest that the eye can be, to stay out of rock and see over all but what stands by the focus."""
    x, y = ((focus[axis] + SIGHT_LINE * (eye[axis] - focus[axis])).tolist() for axis in range(2))
    tops = np.add(list(height_at(x, y)), list(rock_height(x, y))) + CLEARANCE * SIGHT_LINE**4
    return float((focus.z + (tops - focus.z) / SIGHT_LINE).max())

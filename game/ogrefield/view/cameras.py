"""The camera. Each view is a shot, and the real camera glides towards the one in use."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from direct.showbase.ShowBase import ShowBase
from panda3d.core import Point3, Vec3

from ogrefield.view.widgets.rect import Point

VIEWS = ("orbit", "follow", "overhead")  # a spectator's; the player's is "chase"
GLIDE = 7.0  # e-foldings a second
DRAG_TURN = 0.3  # degrees for each unit dragged
ZOOM = 0.87  # of the distance, for each notch of the wheel
NEAREST = 9.0  # metres
PITCHES = (4.0, 88.0)  # degrees below level
PAN_SPEED = 0.7  # distances a second
CLEARANCE = 2.5  # metres above the ground
WIDEST_ORBIT = 210.0  # metres away at first; from further off, a crowd is only specks


@dataclass
class Shot:
    x: float  # of the point looked at
    y: float
    yaw: float  # degrees anticlockwise from north
    pitch: float
    distance: float  # metres
    lift: float = 4.0  # metres from the ground to the point looked at


class Camera:
    def __init__(self, base: ShowBase, size: float) -> None:
        self._base, self._size = base, size
        middle = size / 2
        self.view = "orbit"
        self.shots = {
            "orbit": Shot(middle, middle - min(0.07 * size, 12), 0, 29, min(1.02 * size + 10, WIDEST_ORBIT)),
            "follow": Shot(middle, middle, 0, 13, 36, 5),
            "overhead": Shot(middle, middle - 0.01 * size, 0, PITCHES[1], 1.85 * size),
            "chase": Shot(middle, middle, 0, 14, 30, 5),
        }
        self.now = replace(self.shot)

    @property
    def shot(self) -> Shot:
        return self.shots[self.view]

    @property
    def tracks(self) -> bool:
        return self.view in ("follow", "chase")

    def cut(self) -> None:
        """Jumps to the shot."""
        self.now = replace(self.shot)

    def turn(self, right: float, down: float) -> None:
        """In degrees."""
        if self.view != "overhead":
            self.shot.yaw -= right
            self.shot.pitch = min(max(self.shot.pitch + down, PITCHES[0]), PITCHES[1])

    def zoom(self, notches: float) -> None:
        self.shot.distance = min(max(self.shot.distance * ZOOM**notches, NEAREST), 2.2 * self._size + 40)

    def pan(self, right: float, forwards: float) -> None:
        """In distances from the point looked at."""
        east, north = self.to_field(right, forwards)
        self.look_at((self.shot.x + east * self.shot.distance, self.shot.y + north * self.shot.distance))

    def look_at(self, point: Point) -> None:
        self.shot.x, self.shot.y = (min(max(float(part), 0.0), self._size) for part in point)

    def to_field(self, right: float, forwards: float) -> Point:
        """A direction as seen on screen, as east and north."""
        cosine, sine = math.cos(math.radians(self.now.yaw)), math.sin(math.radians(self.now.yaw))
        return right * cosine - forwards * sine, right * sine + forwards * cosine

    def place(self, dt: float, height_at: Callable[[list[float], list[float]], Iterable[float]]) -> None:
        now, shot, share = self.now, self.shot, -math.expm1(-GLIDE * dt)
        now.x += (shot.x - now.x) * share
        now.y += (shot.y - now.y) * share
        now.yaw += ((shot.yaw - now.yaw + 180) % 360 - 180) * min(2 * share, 1)
        now.pitch += (shot.pitch - now.pitch) * share
        now.lift += (shot.lift - now.lift) * share
        now.distance *= (shot.distance / now.distance) ** share
        pitch = math.radians(now.pitch)
        east, north = self.to_field(0, -now.distance * math.cos(pitch))
        at_focus, at_eye = height_at([now.x, now.x + east], [now.y, now.y + north])
        focus = Point3(now.x, now.y, at_focus + now.lift)
        eye = focus + Vec3(east, north, now.distance * math.sin(pitch))
        eye.z = max(eye.z, at_eye + CLEARANCE)
        self._base.camera.set_pos(eye)
        self._base.camera.look_at(focus)

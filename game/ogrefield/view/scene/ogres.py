"""The ogres. This works out how much of each pose they show; assets/shaders/ogre.glsl moves the limbs."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ogrefield.view.scene.events import Event, Happening
from ogrefield.view.scene.land import Land
from ogrefield.view.scene.resources import Floats, cards, model
from ogrefield.view.scene.stage import Instances, Layer, Stage
from ogrefield.view.scene.viewpoint import Viewpoint
from ogrefield.world.snapshot import TICKS_PER_SECOND, Doing, Snapshot

STRIDE = 4.0  # metres for two steps
FASTEST_GAIT = 4.5  # strides a second on screen; any faster would only flicker
TURN_RATE = 11.0  # e-foldings a second, as is the next
POSE_RATE = 12.0
LEAN = 0.3  # radians of lean for each radian still to turn
GRAB_SECONDS = 0.9
CHEER_SECONDS = 6.0
LIFE_SIZE_WITHIN = 85.0  # metres; further off, ogres grow so that their colours still show
LARGEST = 2.3  # times life size
PIN_BEYOND = 90.0  # metres; assets/shaders/pin.glsl fades pins in from here
RADIUS = 7.0  # metres, at life size, with room for the shadow

# An ogre's row, as assets/shaders/common.glsl reads it.
PLACE, SCALE = slice(0, 3), 3
HEADING, PHASE, TILT, QUIRK = 4, 5, 6, 7
POSES = slice(8, 12)  # walking, shooting, stunned, cheering
COLOUR, GRAB = slice(12, 15), 15
LOADED, CROWNED, ARMED = 16, 17, 18
WIDTH = 20


class Ogres:
    def __init__(self, stage: Stage, land: Land) -> None:
        self._land = land
        self._quality = stage.quality
        self._levels = [_make_level(stage, level) for level in range(3)]
        self._pins = Instances(stage).draw(cards(1), "pin", Layer.GLOW)
        self.enlist(0)

    def enlist(self, count: int) -> None:
        self.rows = np.zeros((count, WIDTH), np.float32)
        self.rows[:, SCALE] = self.rows[:, GRAB] = 1
        self.rows[:, QUIRK] = np.arange(count) * 0.618 % 1
        self._wanted = np.zeros((count, 4), np.float32)
        self._cheering = np.zeros(count, np.float32)  # seconds left

    def cheer(self, ogres: ArrayLike) -> None:
        self._cheering[:] = 0
        self._cheering[np.asarray(ogres, np.intp)] = CHEER_SECONDS

    def crown(self, ogre: int | None) -> None:
        self.rows[:, CROWNED] = np.arange(len(self.rows)) == ogre

    def react(self, events: list[Event]) -> None:
        for event in events:
            if event.kind is Happening.PICKUP and self.rows[event.ogre, GRAB] > 0.8:
                self.rows[event.ogre, GRAB] = 0

    def move(self, snapshot: Snapshot, tick: float, dt: float, ticks_passed: float | None) -> None:
        """`ticks_passed` is None after a jump in time, when there is nothing to ease from."""
        rows = self.rows
        x, y = snapshot.positions(tick).T
        walked = np.hypot(x - rows[:, 0], y - rows[:, 1])
        rows[:, 0], rows[:, 1], rows[:, 2] = x, y, self._land.field_height(x, y)
        if ticks_passed is None:
            seconds = math.inf
            rows[:, GRAB] = 1
        else:
            # Easing keeps up with fast play, and still settles while the game is paused.
            seconds = max(dt, ticks_passed / TICKS_PER_SECOND)
            rows[:, PHASE] = (rows[:, PHASE] + np.minimum(walked / STRIDE, FASTEST_GAIT * dt)) % 1
            rows[:, GRAB] = np.minimum(rows[:, GRAB] + dt / GRAB_SECONDS, 1)
        self._turn(snapshot.heading, seconds)
        self._pose(snapshot, tick, dt, seconds)

    def _turn(self, heading: Floats, seconds: float) -> None:
        rows = self.rows
        facing = np.arctan2(-heading[:, 0], heading[:, 1])
        to_turn = (facing - rows[:, HEADING] + np.pi) % (2 * np.pi) - np.pi
        to_turn *= math.exp(-TURN_RATE * seconds)
        rows[:, HEADING] = facing - to_turn
        rows[:, TILT] += (np.tanh(to_turn) * LEAN - rows[:, TILT]) * -math.expm1(-POSE_RATE * seconds)

    def _pose(self, snapshot: Snapshot, tick: float, dt: float, seconds: float) -> None:
        self._cheering -= dt
        # When a round ends, its actions are left unfinished.
        doing = np.zeros_like(snapshot.doing) if snapshot.over else snapshot.doing
        step = snapshot.destination - snapshot.origin
        going = (step[:, 0] != 0) | (step[:, 1] != 0)
        wanted = self._wanted
        wanted[:, 0] = (doing == Doing.WALKING.value) & going & (tick <= snapshot.ends + 1)
        wanted[:, 1] = doing == Doing.SHOOTING.value
        wanted[:, 2] = doing == Doing.STUNNED.value
        wanted[:, 3] = self._cheering > 0
        self.rows[:, POSES] += (wanted - self.rows[:, POSES]) * -math.expm1(-POSE_RATE * seconds)
        self.rows[:, LOADED] = snapshot.loaded

    def draw(self, view: Viewpoint) -> None:
        rows = self.rows
        seen, distance = view.survey(rows[:, PLACE], RADIUS * rows[:, SCALE])
        rows[:, SCALE] = np.minimum(np.maximum(distance / LIFE_SIZE_WITHIN, 1), LARGEST)
        order = np.flatnonzero(seen)
        order = order[np.argsort(distance[order])]
        rows, distance = rows[order], distance[order]
        first = 0
        for level, reach, limit in zip(
            self._levels, self._quality.ogre_reach, self._quality.ogre_limits, strict=True
        ):
            last = min(int(distance.searchsorted(reach)), first + limit)
            level.show(rows[first:last])
            first = last
        self._pins.show(rows[min(first, int(distance.searchsorted(PIN_BEYOND))) :][::-1])


def _make_level(stage: Stage, level: int) -> Instances:
    mesh = model(f"ogre_{level}")
    ogres = Instances(stage).draw(mesh, "ogre", Layer.ACTORS).cast(mesh, "ogre")
    if not stage.quality.shadow_map:
        ogres.draw(model(f"ogre_{min(level + 1, 2)}"), "ogre", Layer.SHADOWS, "FLATTENED")
    if level < 2:
        ogres.draw(cards(6), "dust", Layer.GLOW)
    return ogres

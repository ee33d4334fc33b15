"""The ogres. This works out how much of each pose they show; assets/shaders/ogre.glsl moves the limbs."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ogrefield.view.scene.events import TAKINGS, Event
from ogrefield.view.scene.gear import Gear
from ogrefield.view.scene.land import Land
from ogrefield.view.scene.looks import Shape
from ogrefield.view.scene.obstacles import Sidesteps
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
HEAVE_SECONDS = 1.4  # with a chest overhead
BLOW = 0.6  # of a swing, at which it lands, as in assets/shaders/ogre.glsl
SWING_SECONDS = 0.9  # at the pace of its follow-through
EMPTY_SACK = 0.3  # of the size of a full one
LIFE_SIZE_WITHIN = 85.0  # metres; further off, ogres grow so that their colours still show
PIN_BEYOND = 90.0  # metres; assets/shaders/pin.glsl fades pins in from here
RADIUS = 7.0  # metres, at life size, with room for the shadow

# An ogre's row, as assets/shaders/common.glsl reads it.
PLACE, SCALE = slice(0, 3), 3
HEADING, PHASE, TILT, QUIRK = 4, 5, 6, 7
POSES = slice(8, 12)  # walking, shooting, stunned, cheering
COLOUR, GRAB = slice(12, 15), 15
LOADED, CROWNED, ARMED = 16, 17, 18
SAFE, SACK, STOOP = 19, 21, 22
CLUB = 20  # 0 for none, or 1 and the share of a swing
BULK = 23  # its size, less 1
WIDTH = 24


class Ogres:
    def __init__(self, stage: Stage, land: Land) -> None:
        self._land = land
        self._quality = stage.quality
        self._stage = stage
        self.gear: Gear | None = None
        self.concealed: NDArray[np.bool_] | None = None  # those that aren't drawn
        self.sidesteps: Sidesteps | None = None
        self._is_equipped = False
        self._levels = [_make_level(stage, level) for level in range(3)]
        self._pins = Instances(stage).draw(cards(1), "pin", Layer.GLOW)
        self.enlist(0)

    def enlist(self, count: int) -> None:
        self.rows, self.gear = np.zeros((count, WIDTH), np.float32), None
        self.rows[:, SCALE] = self.rows[:, GRAB] = 1
        self.rows[:, QUIRK] = np.arange(count) * 0.618 % 1
        self._wanted = np.zeros((count, 4), np.float32)
        self._cheering = np.zeros(count, np.float32)  # seconds left

    def equip(self, gear: Gear | None) -> None:
        self.gear = gear
        self.rows[:, SAFE:] = 0
        if gear:
            self.rows[:, CLUB], self.rows[:, BULK] = gear.clubs, gear.sizes - 1
        if gear and not self._is_equipped:
            self._is_equipped = True
            for level, ogres in enumerate(self._levels):
                _add_model(self._stage, ogres, "gear", level)

    def cheer(self, ogres: ArrayLike) -> None:
        self._cheering[:] = 0
        self._cheering[np.asarray(ogres, np.intp)] = CHEER_SECONDS

    def crown(self, ogre: int | None) -> None:
        self.rows[:, CROWNED] = np.arange(len(self.rows)) == ogre

    def react(self, events: list[Event]) -> None:
        for event in events:
            if event.look.shape is Shape.CHEST:
                self._cheering[event.ogre] = max(self._cheering[event.ogre], 0.8 * HEAVE_SECONDS)
            elif event.kind in TAKINGS and self.rows[event.ogre, GRAB] > 0.8:
                self.rows[event.ogre, GRAB] = 0

    def move(self, snapshot: Snapshot, tick: float, dt: float, ticks_passed: float | None) -> None:
        """`ticks_passed` is None after a jump in time, when there is nothing to ease from."""
        rows = self.rows
        # Easing keeps up with fast play, and still settles while the game is paused.
        seconds = math.inf if ticks_passed is None else max(dt, ticks_passed / TICKS_PER_SECOND)
        places = snapshot.positions(tick)
        x, y = (self.sidesteps.around(places, seconds) if self.sidesteps else places).T
        walked = np.hypot(x - rows[:, 0], y - rows[:, 1])
        rows[:, 0], rows[:, 1], rows[:, 2] = x, y, self._land.field_height(x, y)
        if ticks_passed is None:
            rows[:, GRAB] = 1
        else:
            rows[:, PHASE] = (rows[:, PHASE] + np.minimum(walked / STRIDE, FASTEST_GAIT * dt)) % 1
            rows[:, GRAB] = np.minimum(rows[:, GRAB] + dt / GRAB_SECONDS, 1)
        self._turn(snapshot.heading, seconds)
        self._pose(snapshot, tick, dt, seconds)
        if self.gear:
            self._pose_gear(self.gear, snapshot, tick, seconds)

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

    def _pose_gear(self, gear: Gear, snapshot: Snapshot, tick: float, seconds: float) -> None:
        rows, eased = self.rows, -math.expm1(-POSE_RATE * seconds)
        doing = np.zeros_like(snapshot.doing) if snapshot.over else snapshot.doing
        fullness = np.sqrt(np.minimum(snapshot.loads / gear.capacities, 1))
        sacks = (EMPTY_SACK + (1 - EMPTY_SACK) * fullness) * (gear.camps_now(snapshot.defected) >= 0)
        stoops = (doing == Doing.RAIDING.value) | (doing == Doing.LIFTING.value)
        rows[:, SACK] += (sacks - rows[:, SACK]) * -math.expm1(-POSE_RATE / 3 * seconds)
        rows[:, STOOP] += (stoops - rows[:, STOOP]) * eased
        rows[:, SAFE] = snapshot.safe
        # A swing keeps time with the simulation until it lands, and then runs on by itself.
        swings = rows[:, CLUB] - 1
        swings = np.where(swings > 0, np.maximum(swings, BLOW) + min(seconds / SWING_SECONDS, 1), 0)
        striking = np.flatnonzero(doing == Doing.STRIKING.value)
        began, ends = snapshot.began[striking], snapshot.ends[striking]
        swings[striking] = BLOW * np.clip((tick - began) / np.maximum(ends - began, 1), 0.01, 1)
        rows[:, CLUB] = gear.clubs * (1 + swings * (swings < 1))

    def draw(self, view: Viewpoint) -> None:
        rows = self.rows
        seen, distance = view.survey(rows[:, PLACE], RADIUS * rows[:, SCALE])
        rows[:, SCALE] = np.minimum(np.maximum(distance / LIFE_SIZE_WITHIN, 1), self._stage.growth)
        if self.gear:
            rows[:, SCALE] *= self.gear.sizes
        if self.concealed is not None:
            seen &= ~self.concealed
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


def _add_model(stage: Stage, ogres: Instances, name: str, level: int) -> None:
    mesh = model(f"{name}_{level}")
    ogres.draw(mesh, "ogre", Layer.ACTORS).cast(mesh, "ogre")
    if not stage.quality.shadow_map:
        ogres.draw(model(f"{name}_{min(level + 1, 2)}"), "ogre", Layer.SHADOWS, "FLATTENED")


def _make_level(stage: Stage, level: int) -> Instances:
    ogres = Instances(stage)
    _add_model(stage, ogres, "ogre", level)
    if stage.is_map:
        ogres.draw(model(f"ogre_{min(level + 1, 2)}"), "ogre", Layer.SILHOUETTES, "SILHOUETTE")
    if level < 2:
        ogres.draw(cards(6), "dust", Layer.GLOW)
    return ogres

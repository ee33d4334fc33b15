"""The pond, its stones and barriers, and the two ogres on them."""

import math

import numpy as np
from panda3d.core import Point3, Vec3

from ogrefield.level.sections.crossing import CrossingLevel
from ogrefield.level.sections.stones import STRIDES, Move
from ogrefield.view.app import App
from ogrefield.view.classics.crossing.hops import Pose
from ogrefield.view.classics.crossing.match_timeline import CrossingTimeline
from ogrefield.view.classics.figure import Figure
from ogrefield.view.classics.glade import Glade
from ogrefield.view.classics.props import SHADE, Marks, Props, turned
from ogrefield.view.scene.bursts import Bursts
from ogrefield.view.scene.events import Event, Happening
from ogrefield.view.scene.gems import LONG_AGO
from ogrefield.view.scene.land import Land, ramp, smooth_noise
from ogrefield.view.scene.resources import Floats, sheet
from ogrefield.view.scene.stage import Instances, Layer
from ogrefield.view.widgets import theme
from ogrefield.world.terrain import SPACING

APART = 8.4  # metres between stones
STONE_RADIUS = 2.65  # metres, as are the rest
WATER, BED, MEADOW = -0.75, -3.6, 0.5
SHORE, BANK = 8.0, 9.0  # from the outer stones to the shore, and from there to the fence
PITCH, SWAY = 32.0, 4.0  # degrees
RIPPLE_SECONDS = 1.4
TILE = 128  # samples of height along a side


class Pond(Glade):
    def __init__(self, app: App, level: CrossingLevel) -> None:
        self._level, grid = level, level.grid
        self._reach = np.array([grid.width - 1, grid.height - 1]) * APART / 2 + SHORE
        size = 2 * (self._reach.max() + BANK)
        super().__init__(app, size, _dig(size, self._reach))
        stage = self._stage
        water = Instances(stage).draw(sheet(41, 41), "water", Layer.SCENERY)
        water.show(np.array([[size / 2, size / 2, WATER, self._reach.max() + 4]], np.float32))
        self._logs, self._arrows = Props(stage, "log"), Props(stage, "arrow", casts_shadow=False)
        self._marks = Marks(stage)
        self._sparks = Bursts(
            stage, Land((size, size), np.zeros((2, 2), np.float32), 0)
        )  # level with the stones
        self.figures = [
            Figure(stage, "ogre_unarmed", ogre.rgb, 1.25, n / 3) for n, ogre in enumerate(level.pair)
        ]
        self._ripples: list[tuple[Point3, float]] = []  # each with when it began
        self._furnish()
        self._plant()

    def at(self, column: float, row: float, height: float = 0) -> Point3:
        grid = self._level.grid
        return self.middle + Vec3(
            (column - (grid.width - 1) / 2) * APART, (row - (grid.height - 1) / 2) * APART, height
        )

    def beside(self, stone: int, move: Move | None = None, way: float = 0.5, height: float = 0) -> Point3:
        """On a stone, or some of the way from it to the next."""
        (column, row), (across, up) = self._level.grid.place(stone), STRIDES[move] if move else (0, 0)
        return self.at(column + across * way, row + up * way, height)

    def stone_pointed_at(self) -> int | None:
        if (point := self.pointed_at(0)) is None:
            return None
        stones = range(self._level.grid.stones)
        return next((stone for stone in stones if (self.beside(stone) - point).length() < APART / 2), None)

    def draw(self, timeline: CrossingTimeline | None, seconds: float, dt: float) -> None:
        sway, depth = SWAY * math.sin(self._clock * 0.15), self._reach[1]
        view = self.aim(
            self.middle + Vec3(0, 0, 1.6), sway, PITCH, 3 + 2.05 * max(depth, self._reach[0] * 0.88), dt
        )
        self._draw_plants(view)
        self._draw_water()
        for ogre in range(2):
            self._draw_ogre(timeline, ogre, max(seconds, dt))
        if timeline:
            self._react(timeline)
            self._draw_intentions(timeline)
        self._draw_goals(timeline)
        self._gems.draw(view, True)
        self._sparks.draw(np.array([figure.row for figure in self.figures]), self._clock)
        for listed in (self._logs, self._arrows, self._marks):
            listed.show()

    def _furnish(self) -> None:
        stones, stakes, pennants = (
            Props(self._stage, name) for name in ("stepping_stone", "stakes", "pennant")
        )
        for stone in range(self._level.grid.stones):
            stones.add(self.beside(stone), turn=turned(stone * 77))
        for wall in (barrier for barrier in self._level.barriers if not barrier.passes):
            stakes.add(self.beside(wall.stone, wall.move, height=WATER), turn=turned(_heading(wall.move)))
        for index, ogre in enumerate(self._level.pair):
            foot = self.beside(ogre.goal) + Vec3(1.9 if index else -1.9, 1.4, 0)
            pennants.add(foot, turn=turned(0 if index else 180), colour=ogre.rgb, glow=0.5)
        for props in (stones, stakes, pennants):
            props.show()

    def _plant(self) -> None:
        luck = np.random.default_rng(5)
        for name, count, inset, height in (("lily", 16, 3.0, WATER + 0.03), ("reeds", 14, 0.4, WATER)):
            props = Props(self._stage, name)
            for angle in np.linspace(0, math.tau, count, endpoint=False) + luck.uniform(0, 0.3, count):
                way = np.array([math.cos(angle), math.sin(angle)])
                x, y = way / _roundness(*way) * (self._reach - inset)
                props.add(
                    self.middle + Vec3(x, y, height), luck.uniform(0.6, 1), turned(luck.uniform(0, 360))
                )
            props.show()

    def _draw_water(self) -> None:
        clock = self._clock
        for stone in range(self._level.grid.stones):
            lap, at = (clock * 0.3 + stone * 0.37) % 1, self.beside(stone, height=WATER + 0.04)
            self._marks.add(at, STONE_RADIUS + 0.55, theme.WHITE, 0.55, 0.8, 0.05)
            self._marks.add(at, STONE_RADIUS + 0.5 + lap, theme.WHITE, 0.35 * (1 - lap), 0.96, 0.01)
        self._ripples = [(at, began) for at, began in self._ripples if clock < began + RIPPLE_SECONDS]
        for at, began in self._ripples:
            age = (clock - began) / RIPPLE_SECONDS
            for size in (3.0, 5.5):
                self._marks.add(at, 1 + size * math.sqrt(age), theme.WHITE, 1 - age, 0.6 + 0.35 * age, 0.03)
        for log in (barrier for barrier in self._level.barriers if barrier.passes):
            roll = turned(40 * math.sin(clock + log.stone), (1, 0, 0)) * turned(_heading(log.move))
            self._logs.add(self.beside(log.stone, log.move, height=WATER + 0.25), turn=roll)

    def _draw_ogre(self, timeline: CrossingTimeline | None, ogre: int, dt: float) -> None:
        figure, level = self.figures[ogre], self._level
        pose = timeline.pose(ogre) if timeline else Pose(*level.grid.place(level.pair[ogre].start))
        hopping = timeline.stride if timeline and not timeline.settled else None
        figure.face(STRIDES[hopping.moves[ogre]] if hopping else (0.4 - 0.8 * ogre, -1), dt or math.inf)
        glad = timeline is not None and timeline.settled and timeline.match.arrived[ogre]
        figure.draw(self.at(*pose[:3]), dt, pose.leap, pose.dazed, glad)
        self._marks.add(self.at(*pose[:2], 0.03), 2.2, SHADE, 0.4 / (1 + abs(pose.height)), blur=0.6)

    def _react(self, timeline: CrossingTimeline) -> None:
        for cue, ogre in timeline.cues[-4:]:
            at = self.at(*timeline.pose(ogre)[:2], WATER + 0.06)
            if cue == "slip":
                self._ripples.append((at, self._clock))
            elif cue != "land":
                kind = Happening.PICKUP if cue == "goal" else Happening.STUN
                self._sparks.react([Event(kind, ogre, (at.x, at.y))], self._clock)

    def _draw_intentions(self, timeline: CrossingTimeline) -> None:
        match = timeline.match
        for ogre, entry in enumerate(self._level.pair if timeline.settled else ()):
            for move, chance in match.intentions(ogre).items():
                if ogre == match.human:
                    self._marks.add(
                        self.beside(match.stones[ogre], move, 1, 0.05), 1.5, theme.GOLD, 0.95, 0.7
                    )
                elif chance > 0:
                    at = self.beside(match.stones[ogre], move, 0.47, 0.7 + 0.1 * ogre)
                    if move == "up":  # where the ogre itself would hide it
                        at.x += math.copysign(STONE_RADIUS + 0.9, self.middle.x - at.x)
                    self._arrows.add(at, 1.2 + 2 * chance, turned(_heading(move)), entry.rgb, 0.8)

    def _draw_goals(self, timeline: CrossingTimeline | None) -> None:
        pair = self._level.pair
        for index, ogre in enumerate(pair):
            radius = 2.2 - 0.4 * index * (pair[0].goal == pair[1].goal)
            self._marks.add(self.beside(ogre.goal, height=0.04), radius, ogre.rgb, 0.9, 0.85)
        taken = timeline.match.stones if timeline and timeline.settled else ()
        gems = [(*self.beside(goal), LONG_AGO) for goal in {ogre.goal for ogre in pair} if goal not in taken]
        self._gems.rows = np.array(gems, np.float32).reshape(-1, 4)


def _heading(move: Move) -> float:
    across, up = STRIDES[move]
    return math.degrees(math.atan2(-across, up))


def _roundness(x: Floats, y: Floats) -> Floats:
    """1 on the edge of a square with round corners."""
    return (np.abs(x) ** 3 + np.abs(y) ** 3) ** (1 / 3)


def _dig(size: float, reach: Floats) -> Floats:
    """Heights that repeat, with the pond in the middle of the field."""
    side = TILE * SPACING
    offsets = (np.arange(TILE) * SPACING - size / 2 + side / 2) % side - side / 2
    x, y = np.meshgrid(offsets, offsets)
    luck = np.random.default_rng(6)
    ashore = (_roundness(x / reach[0], y / reach[1]) - 1) * reach.min() + 0.5 * smooth_noise(TILE, 9, luck)
    hills = smooth_noise(TILE, 30, luck) * ramp(3, 20, ashore)
    return (BED + (MEADOW - BED) * ramp(-5, 3, ashore) + hills).astype(np.float32)

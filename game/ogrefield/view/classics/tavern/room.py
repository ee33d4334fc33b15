"""The tavern: the room, the board with all that is on it, and the ogre across the table."""

import math

import numpy as np
from panda3d.core import Point3, Vec3

from ogrefield.classics.tavern.rules import OFF
from ogrefield.view.app import App
from ogrefield.view.classics.figure import Figure
from ogrefield.view.classics.glade import Glade
from ogrefield.view.classics.props import SHADE, UPRIGHT, Marks, Place, Props, turned
from ogrefield.view.classics.tavern import dice, layout
from ogrefield.view.classics.tavern.checkers import Checkers
from ogrefield.view.classics.tavern.layout import CHECKER_HEIGHT, CHECKER_RADIUS, METRES
from ogrefield.view.classics.tavern.match_timeline import FAR, NEAR, TavernTimeline
from ogrefield.view.scene.resources import cards
from ogrefield.view.scene.stage import Instances, Layer
from ogrefield.view.widgets import theme

COLOURS = ((0.96, 0.92, 0.82), (0.80, 0.22, 0.10))  # of each side's checkers
SKIN = (0.36, 0.62, 0.22)
MOVABLE = (0.2, 0.66, 1.0, 1.0)
DIE, USED_DIE = (1.0, 0.98, 0.92), (0.36, 0.45, 0.38)
SEAT, OGRE_SCALE = Vec3(0, 3.7, -0.3), 1.08  # metres from the foot of the table
FOCUS, PITCH, DISTANCE = Vec3(0, 0.4, 2.0), 40.0, 9.3  # metres, degrees, metres
FIELD = 64.0  # metres of meadow that the room hides
LIFT = Vec3(0, 0, 0.5)  # of a checker in hand
ON_EDGE = turned(90, (1, 0, 0))


class Room(Glade):
    def __init__(self, app: App) -> None:
        super().__init__(app, FIELD, np.full((32, 32), -1, np.float32))
        stage = self._stage
        self._board = self.middle + Vec3(0, 0, layout.TABLE_TOP + layout.FLOOR * METRES)
        self._pieces = Props(stage, "checker", casts_shadow=False)
        self._dice = Props(stage, "die", "TOP_LIT", casts_shadow=False)
        half = 3 * layout.POINT_WIDTH
        reach = (half * METRES, layout.HALF_DEPTH * METRES)
        halves = [(*self._at((side * (layout.EDGE - half), 0, 0)), 0, *reach, 0, 0) for side in (-1, 1)]
        Instances(stage).draw(cards(1), "baize", Layer.SCENERY).show(np.array(halves, np.float32))
        for name, at, scale in (("board", self._board, METRES), ("room", self.middle, 1)):
            props = Props(stage, name)
            props.add(at, scale)
            props.show()
        self._marks = Marks(stage)
        self._ogre = Figure(stage, "ogre_drinking", SKIN, OGRE_SCALE)
        self._ogre.face((0, -1), math.inf)
        self._ogre.hold_up_right_hand()
        self._sides = Checkers(NEAR), Checkers(FAR)
        self._rolls, self._since_roll = 0, 0.0

    def place_pointed_at(self) -> int | None:
        point = self.pointed_at(self._at((0, 0, CHECKER_HEIGHT)).z)
        return None if point is None else layout.place_at(*((point - self._board) / METRES).xy)

    def label_on_canvas(self, place: int) -> tuple[float, float]:
        return self.on_canvas(self._at(layout.label_spot(place)))

    def draw(self, timeline: TavernTimeline | None, seconds: float, dt: float) -> None:
        self.aim(self.middle + FOCUS, 0, PITCH, DISTANCE, dt)
        winner = timeline.match.winner if timeline else None
        if timeline:
            for side, checkers in enumerate(self._sides):
                checkers.arrange(timeline.match.checkers(side))
                checkers.fly(seconds)
            if "hit" in timeline.cues and timeline.match.side == FAR:
                self._ogre.grab()
            self._draw_dice(timeline, seconds)
        self._draw_checkers(timeline.held if timeline else None)
        if timeline:
            self._draw_choices(timeline)
        self._ogre.draw(self.middle + SEAT, dt, dazed=winner == NEAR, glad=winner == FAR)
        for listed in (self._pieces, self._dice, self._marks):
            listed.show()

    def _at(self, spot: Place) -> Point3:
        return self._board + Vec3(*spot) * METRES

    def _shade(self, spot: Vec3, radius: float) -> None:
        under = (spot.x + 0.1 + spot.z * 0.3, spot.y + 0.04 + spot.z * 0.2, 0.02)
        self._marks.add(self._at(under), radius * METRES, SHADE, 0.55 / (1 + spot.z), blur=0.4)

    def _draw_checkers(self, held: int | None) -> None:
        for side, checkers in enumerate(self._sides):
            for place, stack in enumerate(checkers.stacks):
                for checker in stack:
                    in_hand = (side, place) == (NEAR, held) and checker is stack[-1]
                    at = checker.at + LIFT if in_hand else checker.at
                    turn = ON_EDGE if place == OFF and checker.flown > 0.5 else UPRIGHT
                    self._pieces.add(self._at(at), METRES, turn, MOVABLE if in_hand else COLOURS[side])
                    self._shade(at, CHECKER_RADIUS * 1.3)

    def _draw_dice(self, timeline: TavernTimeline, seconds: float) -> None:
        self._since_roll = self._since_roll + seconds if timeline.rolls == self._rolls else seconds
        self._rolls = timeline.rolls
        for at, turn, unused in dice.thrown_dice(timeline.match, self._since_roll):
            self._dice.add(self._at(at), dice.SIZE * METRES, turn, DIE if unused else USED_DIE, 0.7)
            self._shade(at, dice.SIZE * 2)

    def _draw_choices(self, timeline: TavernTimeline) -> None:
        """Blue rings the checkers that can move, and green the places that they can reach."""
        stacks, routes, pointed = self._sides[NEAR].stacks, timeline.routes, self.place_pointed_at()
        starts = [move.start for move in timeline.advice[:1]] or list(routes)
        for place in starts if timeline.held is None else ():
            self._ring(stacks[place][-1].at, MOVABLE, 0.68)
        shown = pointed if timeline.held is None else timeline.held
        ends = list(routes[shown]) if shown is not None and shown in routes else []
        for end in ends or [move.end for move in timeline.advice[:1]]:
            at = Vec3(*layout.spot(NEAR, end, len(stacks[end])))
            self._ring(at, theme.GOOD, 0 if end == pointed else 0.7)

    def _ring(self, checker: Vec3, colour: theme.Colour, hole: float) -> None:
        at = self._at(checker + Vec3(0, 0, CHECKER_HEIGHT * 0.6))
        self._marks.add(
            at, CHECKER_RADIUS * 1.12 * METRES, colour, 0.85 + 0.15 * math.sin(self._clock * 5), hole
        )

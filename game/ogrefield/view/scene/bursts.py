"""Sparks where something happened, and the taken gem's flight into its ogre's fist."""

import numpy as np

from ogrefield.view.scene import ogres
from ogrefield.view.scene.events import TAKINGS, Event, Happening
from ogrefield.view.scene.land import Land
from ogrefield.view.scene.looks import Shape
from ogrefield.view.scene.resources import Floats, cards, model
from ogrefield.view.scene.stage import Instances, Layer, Stage

SECONDS = ogres.GRAB_SECONDS
SPARKS = 28  # as in assets/shaders/burst.glsl
MOST_BURSTS = 96
FURTHEST_GRAB = 10.0  # metres; in fast play the ogre may be long gone, and a flight after it would look wrong
BURSTS = {  # metres above the ground, and size
    Happening.PICKUP: (1.9, 1.0),
    Happening.TAKE: (1.9, 1.0),
    Happening.STUN: (3.0, 0.55),
    Happening.CLUB: (3.4, 0.9),
    Happening.DEFECTION: (3.0, 2.5),
    Happening.CAPTURE: (3.0, 1.8),
}


class Bursts:
    def __init__(self, stage: Stage, land: Land) -> None:
        self._land = land
        self._sparks = Instances(stage).draw(cards(SPARKS + 1), "burst", Layer.GLOW)
        self._flights = Instances(stage).draw(model("gem"), "gem", Layer.ACTORS, "FLYING")
        self._rows = np.zeros((0, 8), np.float32)  # x, y, z, when it began; its size, its ogre, a gem?, 0

    def clear(self) -> None:
        self._rows = self._rows[:0]

    def react(self, events: list[Event], clock: float) -> None:
        rows = [
            (*event.position, burst[0], clock, burst[1], event.ogre, event.kind in TAKINGS, 0)
            for event in events
            if (burst := BURSTS.get(event.kind)) and event.look.shape is Shape.GEM
        ]
        if rows:
            added = np.array(rows, np.float32)
            added[:, 2] += self._land.field_height(added[:, 0], added[:, 1])
            self._rows = np.vstack([self._rows, added])[-MOST_BURSTS:]

    def draw(self, ogre_rows: Floats, clock: float) -> None:
        rows = self._rows = self._rows[self._rows[:, 3] > clock - SECONDS]
        if not len(rows):
            self._sparks.show(rows)
            self._flights.show(rows)
            return
        owners = ogre_rows[rows[:, 5].astype(np.intp)]
        # The second four floats become the ogre's colour and the size; the third, its place and heading.
        drawn = np.column_stack(
            [rows[:, :4], owners[:, ogres.COLOUR], rows[:, 4], owners[:, :3], owners[:, ogres.HEADING]]
        )
        self._sparks.show(drawn)
        drawn[:, 7] = owners[:, ogres.SCALE]
        close = np.hypot(*(owners[:, :2] - rows[:, :2]).T) < FURTHEST_GRAB
        self._flights.show(drawn[close & (rows[:, 6] > 0)])

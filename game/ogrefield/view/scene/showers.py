"""Loot in flight: into a sack, onto a hoard, off a hoard, or out of the sack of an ogre that was hit."""

import numpy as np

from ogrefield.view.scene import ogres
from ogrefield.view.scene.events import TAKINGS, Event, Happening
from ogrefield.view.scene.land import Land
from ogrefield.view.scene.looks import GOLD, Shape
from ogrefield.view.scene.resources import Floats, model
from ogrefield.view.scene.stage import Instances, Layer, Stage

SECONDS = 0.9  # as in assets/shaders/shower.glsl
MOST_SHOWERS = 64
SACK_HEIGHT = 3.2  # metres, at life size
CHEST_DELAY = 0.45  # seconds until its lid is open
CHEST_HEIGHT = 6.0
# A row is the shader's, and then the ogre that the end follows, or -1.
BEGAN, END, FOLLOWS = 3, slice(4, 7), 11


class Showers:
    def __init__(self, stage: Stage, land: Land, hoards: Floats) -> None:
        """`hoards` is [camp, xyz]."""
        self._land, self._hoards = land, hoards
        self._coins = Instances(stage).draw(model("shower"), "shower", Layer.ACTORS)
        self._rows = np.zeros((0, 12), np.float32)

    def clear(self) -> None:
        self._rows = self._rows[:0]

    def react(self, events: list[Event], ogre_rows: Floats, camps: list[int], clock: float) -> None:
        """`camps` has each ogre's camp, or -1."""
        if rows := [row for event in events if (row := self._row(event, ogre_rows, camps, clock))]:
            self._rows = np.vstack([self._rows, np.array(rows, np.float32)])[-MOST_SHOWERS:]

    def _row(self, event: Event, ogre_rows: Floats, camps: list[int], clock: float) -> tuple[float, ...]:
        x, y, z, scale = ogre_rows[event.ogre, :4].tolist()
        sack, share = (x, y, z + SACK_HEIGHT * scale), min(0.3 + event.amount / 4, 1)
        if event.kind is Happening.BANK and camps[event.ogre] >= 0:
            return *sack, clock, *self._hoards[camps[event.ogre]], share, *GOLD, -1
        if event.kind is Happening.RAID and 0 <= event.subject < len(camps) and camps[event.subject] >= 0:
            return *self._hoards[camps[event.subject]], clock, *sack, share, *GOLD, event.ogre
        if event.kind is Happening.SPILL:
            return (
                *sack,
                clock - 0.1,
                *event.position,
                float(self._land.height_at(*event.position)),
                1,
                *GOLD,
                -1,
            )
        if event.kind in TAKINGS and event.look.shape is not Shape.GEM:
            delay, height = (CHEST_DELAY, CHEST_HEIGHT) if event.look.shape is Shape.CHEST else (0, 1)
            start = (*event.position, float(self._land.height_at(*event.position)) + height)
            return *start, clock + delay, *sack, share, *event.look.colour, event.ogre
        return ()

    def draw(self, ogre_rows: Floats, clock: float) -> None:
        if len(self._rows):
            rows = self._rows = self._rows[self._rows[:, BEGAN] > clock - SECONDS]
            following = rows[:, FOLLOWS] >= 0
            owners = ogre_rows[rows[following, FOLLOWS].astype(np.intp)]
            rows[following, END] = owners[:, ogres.PLACE] + np.outer(
                owners[:, ogres.SCALE], (0, 0, SACK_HEIGHT)
            )
        self._coins.show(self._rows)

"""Each change in a score, which floats up from where it was won or lost."""

import numpy as np

from ogrefield.view.arena import Arena
from ogrefield.view.numbers import score_text
from ogrefield.view.scene import Event, Happening
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.ui import Ui

SECONDS = 0.9
RISE = 46  # units
HEIGHT = 7.0  # metres above the ground, at first
FASTEST = 4  # times normal speed; any faster and they would be a blizzard
FEW = 12  # ogres; in a crowd only the player and the selected ogre get one
LEAST = 0.05  # a smaller change would only be clutter
SIGNS = {Happening.PICKUP: 1, Happening.BANK: 1, Happening.HOLD: 1, Happening.RAID: -1}


class Gains:
    def __init__(self) -> None:
        self._floating: list[tuple[float, Event, tuple[float, float, float]]] = []  # age, event, place

    def draw(self, ui: Ui, arena: Arena, dt: float) -> None:
        self._floating = [
            (age + dt, event, at) for age, event, at in self._floating[-FEW:] if age + dt < SECONDS
        ]
        for event in arena.events if arena.playback.speed <= FASTEST else ():
            noticed = len(arena.positions) <= FEW or event.ogre in (arena.feed.player, arena.selected)
            if event.kind in SIGNS and noticed and event.amount >= LEAST:
                height = float(arena.scene.height_at(*event.position)) + HEIGHT
                self._floating.append((0.0, event, (*event.position, height)))
        if not self._floating:
            return
        places, ahead = arena.project(np.array([place for *_, place in self._floating]))
        for (age, event, _), (x, y), seen in zip(self._floating, places.tolist(), ahead, strict=True):
            if seen:
                colour = theme.GOLD if event.ogre == arena.feed.player else theme.WHITE
                opacity = min(3 * (1 - age / SECONDS), 1)
                text = score_text(SIGNS[event.kind] * event.amount, signed=True)
                colour = theme.BAD if event.kind is Happening.RAID else colour
                font = theme.LABEL if event.kind is Happening.HOLD else theme.SCORE
                ui.headline(text, (x, y - RISE * (age / SECONDS) ** 0.5), font, theme.faded(colour, opacity))

"""A chest that has been taken: it rises over the heads of those who lifted it, bursts open, and is gone."""

from dataclasses import dataclass

import numpy as np

from ogrefield.view.scene import loot, ogres
from ogrefield.view.scene.events import Event
from ogrefield.view.scene.land import Land
from ogrefield.view.scene.looks import Shape
from ogrefield.view.scene.resources import Floats
from ogrefield.view.scene.stage import Stage

SECONDS = ogres.HEAVE_SECONDS
RISING, OPENING, VANISHING = (0.0, 0.25), (0.25, 0.45), (0.85, 1.0)  # shares of that time
OVERHEAD = 4.6  # metres above an ogre's feet, at life size
MOST_CHESTS = 16


@dataclass
class _Chest:
    place: tuple[float, float, float]
    size: float
    began: float
    lifters: list[int]


class LiftedChests:
    def __init__(self, stage: Stage, land: Land) -> None:
        self._land = land
        self._model = loot.loot_models(stage, "chest")
        self._chests: list[_Chest] = []

    def clear(self) -> None:
        self._chests = []

    def react(self, events: list[Event], clock: float) -> None:
        """Each lifter has an event of its own, at the chest's place."""
        lifted: dict[tuple[float, float], _Chest] = {}
        for event in events:
            if event.look.shape is Shape.CHEST:
                place = (*event.position, float(self._land.height_at(*event.position)))
                lifted.setdefault(event.position, _Chest(place, event.look.size, clock, [])).lifters.append(
                    event.ogre
                )
        self._chests = [*self._chests, *lifted.values()][-MOST_CHESTS:]

    def draw(self, ogre_rows: Floats, clock: float) -> None:
        self._chests = [chest for chest in self._chests if clock - chest.began < SECONDS]
        rows = np.zeros((len(self._chests), loot.WIDTH), np.float32)
        for row, chest in zip(rows, self._chests, strict=True):
            age = (clock - chest.began) / SECONDS
            risen, opened, gone = (np.interp(age, span, (0, 1)) for span in (RISING, OPENING, VANISHING))
            lifters = ogre_rows[chest.lifters]
            held = lifters[:, ogres.PLACE].mean(axis=0) + np.array(
                [0, 0, OVERHEAD * lifters[:, ogres.SCALE].mean()]
            )
            row[:3], row[3] = chest.place + (held - chest.place) * risen, chest.began - 1
            row[loot.SCALE], row[loot.AMOUNT] = chest.size * (1 - gone), opened
            row[loot.TURN] = 0.5 * np.sin(chest.place[0] * 7)
        self._model.show(rows)

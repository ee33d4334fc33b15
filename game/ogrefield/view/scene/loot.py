"""The pickups that aren't gems: chests, berry bushes and spilt coins."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ogrefield.view.scene.events import TAKINGS, Event
from ogrefield.view.scene.gems import MOST_GEMS, Gems
from ogrefield.view.scene.looks import Look, Shape
from ogrefield.view.scene.resources import Floats, model
from ogrefield.view.scene.stage import Instances, Layer, Stage
from ogrefield.view.scene.viewpoint import Viewpoint
from ogrefield.world.snapshot import Doing, Snapshot

RADIUS = 6.0  # metres
FINE_BUSHES = 24  # the nearest, that get the finer model
# A row for assets/shaders/loot.glsl, after its place and when it appeared.
SCALE, TURN, AMOUNT, SHAKE, COLOUR, ROOTED = 4, 5, 6, 7, slice(8, 11), 11
WIDTH = 12


def loot_models(stage: Stage, name: str) -> Instances:
    return Instances(stage).draw(model(name), "loot", Layer.ACTORS).cast(model(name), "loot")


class Loot:
    """It also tells the gems, which keep every pickup's place, which of those are theirs to draw."""

    def __init__(self, stage: Stage, gems: Gems, looks: tuple[Look, ...]) -> None:
        self._gems, self._looks = gems, looks
        self._limit = 4 * MOST_GEMS * stage.quality.ogre_limits[1]
        self._styles = np.array([(*look.colour, look.size) for look in looks], np.float32)
        self._kinds_of = {shape: np.array([look.shape is shape for look in looks]) for shape in Shape}
        self._models = {
            name: loot_models(stage, name) for name in ("chest", "spill", "berries_0", "berries_1")
        }
        self._kinds = np.zeros(0, np.int32)
        self._worths = np.zeros(0, np.float32)
        self._tugged: list[int] = []
        self._stale = True

    def identify(self, events: list[Event]) -> list[Event]:
        """Gives each taking the look of what lay there. Call it before the gems are placed anew."""
        places = self._gems.rows[:, :2]

        def with_look(event: Event) -> Event:
            if event.kind not in TAKINGS or not len(places):
                return event
            misses = np.abs(places - event.position).sum(axis=1) + 0.001 * (self._worths == 0)
            row = int(misses.argmin())
            return replace(event, look=self._looks[self._kinds[row]]) if misses[row] < 0.01 else event

        return [with_look(event) for event in events]

    def place(self, snapshot: Snapshot) -> None:
        tugged = snapshot.target[snapshot.doing == Doing.LIFTING.value].tolist()
        self._stale |= self._gems.stale or tugged != self._tugged
        self._tugged = tugged
        if not (
            np.array_equal(snapshot.worths, self._worths) and np.array_equal(snapshot.kinds, self._kinds)
        ):
            self._kinds, self._worths, self._stale = snapshot.kinds, snapshot.worths, True
            self._gems.style(
                self._kinds_of[Shape.GEM][self._kinds] & (self._worths > 0), self._styles[self._kinds]
            )

    def draw(self, view: Viewpoint, view_changed: bool) -> None:
        if not (self._stale or view_changed):
            return
        self._stale, there = False, self._worths > 0
        others = np.flatnonzero(~self._kinds_of[Shape.GEM][self._kinds])
        others = others[there[others] | self._kinds_of[Shape.BERRY][self._kinds[others]]]
        seen, distance = view.survey(self._gems.rows[others, :3], RADIUS)
        chosen = others[seen][np.argsort(distance[seen])[: self._limit]]
        rows, kinds = self._rows(chosen), self._kinds[chosen]
        chests, coins, bushes = (
            self._kinds_of[each][kinds] for each in (Shape.CHEST, Shape.COINS, Shape.BERRY)
        )
        rows[bushes, AMOUNT], rows[bushes, ROOTED] = there[chosen[bushes]], 1
        rows[chests, TURN] = 0.5 * np.sin(rows[chests, TURN])
        self._models["chest"].show(rows[chests])
        self._models["spill"].show(rows[coins])
        self._models["berries_0"].show(rows[bushes][:FINE_BUSHES])
        self._models["berries_1"].show(rows[bushes][FINE_BUSHES:])

    def _rows(self, chosen: NDArray[np.intp]) -> Floats:
        rows, styles = np.zeros((len(chosen), WIDTH), np.float32), self._styles[self._kinds[chosen]]
        rows[:, :4], rows[:, COLOUR], rows[:, SCALE] = self._gems.rows[chosen], styles[:, :3], styles[:, 3]
        rows[:, TURN] = rows[:, 0] * 7
        if self._tugged:
            rows[:, SHAKE] = np.isin(chosen, self._tugged)
        return rows

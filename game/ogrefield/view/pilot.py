"""The player's hands on one ogre: input becomes a heading, and the camera swings round behind."""

import math

import numpy as np

from ogrefield.view.arena import Arena
from ogrefield.view.hud.gauges import Gauges
from ogrefield.view.hud.orders import Orders
from ogrefield.view.hud.pointers import draw_pointers

SWING = 55.0  # degrees a second that the camera turns after an ogre walking sideways


class Pilot:
    def __init__(self, arena: Arena, ogre: int) -> None:
        self._arena, self.ogre = arena, ogre
        self._gauges = Gauges()
        self._orders = Orders(arena.match) if arena.match else None
        self._sent = (0.0, 0.0, False)
        self._episode = -1
        self._view_before, arena.camera.view = arena.camera.view, "chase"
        if arena.match:
            arena.match.take_over(ogre)
        self.face_field()

    def face_field(self) -> None:
        """Points the camera from the ogre towards the middle, where most pickups are."""
        arena = self._arena
        east, north = np.divide(arena.level.extent, 2) - arena.feed.snapshot().origin[self.ogre]
        arena.camera.shot.yaw = math.degrees(math.atan2(-east, north))

    def steer(self, dt: float) -> None:
        arena = self._arena
        controls, listening = arena.app.controls, arena.app.ui.listening
        right, forwards = controls.movement() if listening else (0.0, 0.0)
        if not controls.dragged and not arena.playback.paused:
            arena.camera.turn(right * SWING * dt, 0)
        wanted = (*arena.camera.to_field(right, forwards), listening and controls.trigger())
        # A new episode forgets the heading. Otherwise only changes are sent, since each is kept for replays.
        if arena.match and (wanted, arena.match.episode) != (self._sent, self._episode):
            self._sent, self._episode = wanted, arena.match.episode
            arena.match.steer(*wanted)
        if self._orders:
            self._orders.take_input(arena.app.ui)
        if arena.match and arena.match.standing_order and not (controls.dragged or arena.playback.paused):
            self._follow_heading(dt)

    def _follow_heading(self, dt: float) -> None:
        """While an order steers the ogre, the camera swings round as it would for the player."""
        arena = self._arena
        rightwards = float(arena.snapshot.heading[self.ogre] @ arena.camera.to_field(1, 0))
        arena.camera.turn(rightwards * SWING * dt, 0)

    def draw(self) -> None:
        draw_pointers(self._arena.app.ui, self._arena, self.ogre)
        self._gauges.draw(self._arena.app.ui, self._arena, self.ogre)
        if self._orders and self._arena.selected is None:  # or else the inspector is there
            self._orders.draw(self._arena.app.ui)

    def give_back(self) -> None:
        self._arena.camera.view = self._view_before
        if self._arena.match:
            self._arena.match.take_over(None)

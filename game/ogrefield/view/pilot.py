"""The player's hands on one ogre: input becomes a heading, and the camera swings round behind."""

import math

import numpy as np

from ogrefield.view.arena import Arena
from ogrefield.view.hud.errands import Errands
from ogrefield.view.hud.gauges import Gauges
from ogrefield.view.hud.impacts import Impacts
from ogrefield.view.hud.orders import Orders
from ogrefield.view.hud.pointers import draw_pointers
from ogrefield.view.hud.threats import draw_threats
from ogrefield.view.widgets import theme

SWING = 55.0  # degrees a second that the camera turns after an ogre walking sideways


class Pilot:
    def __init__(self, arena: Arena, ogre: int) -> None:
        self._arena, self.ogre = arena, ogre
        self._gauges, self._impacts = Gauges(), Impacts()
        self._errands = Errands(arena.match) if arena.match else None
        self._orders = Orders(arena, arena.match) if arena.match and arena.level.orders else None
        self._sent = (0.0, 0.0, False, False)
        self._breathing = ""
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
        wanted = (
            *arena.camera.to_field(right, forwards),
            listening and controls.trigger(),
            controls.sprint(),
        )
        # A new episode forgets the heading. Otherwise only changes are sent, since each is kept for replays.
        if arena.match and (wanted, arena.match.episode) != (self._sent, self._episode):
            self._sent, self._episode = wanted, arena.match.episode
            arena.match.steer(*wanted)
        if self._orders:  # first, so that they have the digits and the gamepad
            self._orders.take_input(arena.app.ui)
        if self._errands:
            self._errands.take_input(arena.app.ui)
        if arena.match and arena.match.standing_order and not (controls.dragged or arena.playback.paused):
            self._follow_heading(dt)

    def _follow_heading(self, dt: float) -> None:
        """While an errand steers the ogre, the camera swings round as it would for the player."""
        arena = self._arena
        rightwards = float(arena.snapshot.heading[self.ogre] @ arena.camera.to_field(1, 0))
        arena.camera.turn(rightwards * SWING * dt, 0)

    def draw(self, dt: float, bar: float = 0) -> None:
        """Call after the arena's frame. `bar` is the height of what stands at the foot of the window."""
        arena, ui = self._arena, self._arena.app.ui
        self._sound_breath()
        self._impacts.feel(arena, self.ogre, dt)
        self._impacts.draw(ui)
        draw_pointers(ui, arena, self.ogre)
        draw_threats(ui, arena, self.ogre)
        self._gauges.draw(ui, arena, self.ogre, ui.window.bottom - theme.MARGIN - bar)
        if arena.selected is not None:  # the inspector takes the list's place
            return
        if self._orders:
            self._orders.draw(ui, self.ogre, dt)
        elif self._errands and not arena.level.goal:
            self._errands.draw(ui)

    def _sound_breath(self) -> None:
        if match := self._arena.match:
            before, self._breathing = (
                self._breathing,
                "winded" if match.winded else "sprint" * (match.breath < 1),
            )
            if self._breathing not in ("", before):
                self._arena.app.sounds.play(self._breathing)

    def give_back(self) -> None:
        self._arena.camera.view = self._view_before
        if self._arena.match:
            self._arena.match.take_over(None)

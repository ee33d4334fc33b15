"""Plays the game's sounds. With no sound device it does nothing, quietly."""

import time
from collections.abc import Iterable

import numpy as np
from direct.showbase.ShowBase import ShowBase
from panda3d.core import AudioSound, Filename

from ogrefield.paths import ASSETS
from ogrefield.view.scene.events import Event, Happening
from ogrefield.view.scene.looks import Shape

OWN_SOUNDS = (Shape.CHEST, Shape.BERRY)  # pickups that don't sound like a gem
EVENTS = [kind for kind in Happening if kind is not Happening.DEFECTION]
CUES = ("click", "tick", "start", "win", "lose", "hurt", "alarm", "sprint", "winded", "order", "star")
NAMES = (*CUES, *EVENTS, *OWN_SOUNDS)
VOICES = 3  # copies of a sound that can overlap
SHORTEST_GAP = 0.12  # seconds between two sounds of one kind of event, so that fast play isn't a buzz
HALF_VOLUME_DISTANCE = 70.0  # metres
EARSHOT = 400.0  # metres
AMBIENCE_VOLUME = 0.5
PITCHES = (1.0, 9 / 8, 5 / 4)  # each ogre keeps one, and together they are in tune


class Sounds:
    def __init__(self, base: ShowBase) -> None:
        self._voices = {name: [_load(base, name) for _ in range(VOICES)] for name in NAMES}
        self._last_heard: dict[str, float] = {}
        self._ambience = _load(base, "ambience")
        self._ambience.set_loop(True)
        self.volume = 1.0
        self._ambience.play()

    @property
    def volume(self) -> float:
        """From 0, silent, to 1."""
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self._volume = min(max(volume, 0.0), 1.0)
        self._ambience.set_volume(self._volume * AMBIENCE_VOLUME)

    def play(self, name: str, loudness: float = 1.0, pitch: float = 1.0) -> None:
        voices = self._voices[name]
        voices.append(voices.pop(0))
        voices[-1].set_volume(self._volume * loudness)
        voices[-1].set_play_rate(pitch)
        voices[-1].play()

    def play_events(self, events: list[Event], listener_position: Iterable[float]) -> None:
        """Sounds the nearest event of each kind."""
        if not events:
            return
        x, y, *above = listener_position
        offsets = np.array([event.position for event in events]) - (x, y)
        distances = np.hypot(np.hypot(*offsets.T), above[0] if above else 0.0)
        now = time.monotonic()
        for index in np.argsort(distances):
            event = events[index]
            name = event.look.shape if event.look.shape in OWN_SOUNDS else event.kind
            if distances[index] < EARSHOT and now - self._last_heard.get(name, -np.inf) >= SHORTEST_GAP:
                self._last_heard[name] = now
                loudness = 1 / (1 + float(distances[index]) / HALF_VOLUME_DISTANCE)
                self.play(name, loudness, PITCHES[event.ogre % len(PITCHES)])


def _load(base: ShowBase, name: str) -> AudioSound:
    return base.sfxManagerList[0].get_sound(Filename.from_os_specific(str(ASSETS / "sounds" / f"{name}.wav")))

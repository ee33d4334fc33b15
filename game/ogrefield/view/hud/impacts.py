"""What befalls the player is felt: the camera shakes, the window's edge flashes, and it has its own sound."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ogrefield.view.arena import Arena
from ogrefield.view.scene import Happening
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

FADE = 3.5  # e-foldings a second
GLOW = 150  # units, over which a flash fades inwards
ALARM_GAP = 6.0  # seconds, so that a long raid sounds once


class Impact(NamedTuple):
    shake: float
    flash: theme.Colour | None
    sound: str = ""


HURT = Impact(1.0, (0.9, 0.08, 0.05, 0.85), "hurt")
ROBBED = Impact(0.3, (1.0, 0.42, 0.05, 0.7), "alarm")
STRUCK = Impact(0.5, None)
BANKED = Impact(0.25, (1.0, 0.84, 0.3, 0.75))
STOLE = Impact(0.15, (0.8, 0.5, 1.0, 0.55))


def impacts_on(arena: Arena, player: int) -> Iterator[Impact]:
    """Of this frame's events."""
    for event in arena.events:
        if event.kind in (Happening.CLUB, Happening.STUN) and player in (event.actor, event.subject):
            yield HURT if event.subject == player else STRUCK
        elif event.kind in (Happening.RAID, Happening.LOOT) and event.actor == player != event.subject:
            yield STOLE
        elif event.kind is Happening.RAID and event.subject >= 0:
            if arena.cast.camp_of(arena.snapshot, event.subject) == arena.cast.camp_of(
                arena.snapshot, player
            ):
                yield ROBBED
        elif event.kind is Happening.BANK and event.actor == player:
            yield BANKED


class Impacts:
    def __init__(self) -> None:
        self._flash, self._strength = theme.WHITE, 0.0
        self._since_alarm = math.inf

    def feel(self, arena: Arena, player: int, dt: float) -> None:
        app = arena.app
        self._strength *= math.exp(-FADE * dt)
        self._since_alarm += dt
        for impact in sorted(impacts_on(arena, player), key=lambda impact: impact.shake):
            if app.settings.shake:
                arena.camera.shake(impact.shake)
            if impact.flash and app.settings.shake:
                self._flash, self._strength = impact.flash, 1.0
            if impact.sound and (impact is not ROBBED or self._since_alarm > ALARM_GAP):
                app.sounds.play(impact.sound)
                self._since_alarm = 0 if impact is ROBBED else self._since_alarm

    def draw(self, ui: Ui) -> None:
        if self._strength > 0.03:
            rim = Rect.around(ui.window.centre, ui.window.width + 2 * GLOW, ui.window.height + 2 * GLOW)
            ui.box(rim, theme.faded(self._flash, self._strength), 1.6 * GLOW, outline=1.2 * GLOW, blur=GLOW)

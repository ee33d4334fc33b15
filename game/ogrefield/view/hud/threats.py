"""Marks for rivals out of view who are close and armed, or are robbing the player's camp."""

import math

import numpy as np

from ogrefield.view.arena import CHEST_HEIGHT, Arena
from ogrefield.view.hud.pointers import draw_arrow, ring_angle
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.ui import Ui
from ogrefield.world.snapshot import Doing

CLUB_ALERT = 36.0  # metres
MOST_MARKS = 4
RING = (0.33, 0.34)  # of the window's width and height, outside the pointers' ellipse
DANGER = (0.86, 0.16, 0.12, 1.0)


def threats_to(arena: Arena, player: int) -> dict[int, str]:
    """Each with a word for what it is, the most pressing first."""
    level, snapshot, cast = arena.level, arena.snapshot, arena.cast
    distances = np.hypot(*(arena.positions - arena.positions[player]).T)
    reach = cast.armed * (1.2 * level.crossbows.range if level.crossbows else 0.0)
    if cast.gear:
        reach = np.maximum(reach, cast.gear.clubs * CLUB_ALERT)
    rivals = arena.rivals_in_sight(player) & (snapshot.doing != Doing.STUNNED.value)
    thieves = np.zeros_like(rivals)
    if (camp := cast.camp_of(snapshot, player)) is not None:
        to_hoards = np.linalg.norm(arena.positions[:, None] - arena.scene.hoard_positions[:, :2], axis=2)
        thieves = rivals & (snapshot.doing == Doing.RAIDING.value) & (to_hoards.argmin(axis=1) == camp)
    found = np.flatnonzero(thieves | (rivals & (distances < reach)))
    found = found[np.lexsort((distances[found], ~thieves[found]))][:MOST_MARKS]
    return {ogre: "Thief" if thieves[ogre] else f"{distances[ogre]:.0f} m" for ogre in found.tolist()}


def draw_threats(ui: Ui, arena: Arena, player: int) -> None:
    threats, window = threats_to(arena, player), ui.window
    ogres = list(threats)[::-1]
    places, ahead = arena.project(np.add(arena.scene.ogre_positions[ogres], (0, 0, CHEST_HEIGHT)))
    for ogre, place, seen in zip(ogres, places.tolist(), ahead, strict=True):
        if seen and window.holds(place):
            continue
        angle = ring_angle(arena, *(arena.positions[ogre] - arena.positions[player]).tolist())
        x = window.width * (0.5 + RING[0] * math.cos(angle))
        y = window.height * (0.48 + RING[1] * math.sin(angle))
        draw_arrow(ui, (x, y), angle, theme.BAD)
        ui.dot((x, y), 23, DANGER)
        ui.dot((x, y), 23, theme.WHITE, outline=2)
        ui.text("!", (x, y - 7), theme.HEADING, align=CENTRE)
        ui.text(threats[ogre], (x, y + 10), theme.TINY, align=CENTRE)

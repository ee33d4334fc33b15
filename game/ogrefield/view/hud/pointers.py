"""Shows the player the way to the nearest pickups, on screen or off it."""

import math

import numpy as np

from ogrefield.view.arena import Arena
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.rect import Point, Rect
from ogrefield.view.widgets.ui import Ui

NEAREST = 3  # pickups pointed at
RING = (0.22, 0.25)  # of the window's width and height: the ellipse on which pointers sit
RING_CENTRE = 0.54  # of the window's height
LABEL_HEIGHT = 6.5  # metres above the ground


def draw_pointers(ui: Ui, arena: Arena, player: int) -> None:
    offsets = arena.snapshot.pickups - arena.positions[player]
    distances = np.hypot(offsets[:, 0], offsets[:, 1])
    nearest = np.argpartition(distances, min(NEAREST, len(distances)) - 1)[:NEAREST]
    nearest = nearest[np.argsort(distances[nearest])]
    spots = arena.snapshot.pickups[nearest]
    places, ahead = arena.project(np.column_stack([spots, arena.scene.height_at(*spots.T) + LABEL_HEIGHT]))
    in_view, (east, north) = ui.window.inset(30), arena.camera.to_field(1, 0)
    for rank in reversed(range(len(nearest))):
        colour, label = theme.GOLD if rank == 0 else theme.WHITE, f"{distances[nearest[rank]]:.0f} m"
        x, y = places[rank].tolist()
        if ahead[rank] and in_view.holds((x, y)):
            ui.box(Rect.around((x, y), 44, 19), theme.PANEL, 10)
            ui.text(label, (x, y), theme.SMALL, colour, CENTRE)
        else:
            dx, dy = offsets[nearest[rank]].tolist()
            _draw_pointer(ui, math.atan2(dx * north - dy * east, dx * east + dy * north), label, colour)


def _draw_pointer(ui: Ui, angle: float, label: str, colour: theme.Colour) -> None:
    """`angle` is clockwise from the right of the screen."""
    window = ui.window
    x = window.width * (0.5 + RING[0] * math.cos(angle))
    y = window.height * (RING_CENTRE + RING[1] * math.sin(angle))

    def out(distance: float, turn: float = 0) -> Point:
        return x + distance * math.cos(angle + turn), y + distance * math.sin(angle + turn)

    for ink, width in ((theme.INK, 8), (colour, 4)):
        for turn in (-0.3, 0.3):
            ui.line(out(39), out(30, turn), ink, width)
    ui.dot((x, y), 23, theme.PANEL)
    ui.diamond((x, y - 7), 8, theme.GEM)
    ui.text(label, (x, y + 10), theme.TINY, colour, CENTRE)

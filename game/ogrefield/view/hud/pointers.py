"""Shows the player the way to the nearest pickups and home, on screen or off it."""

import math
from typing import NamedTuple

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


class Goal(NamedTuple):
    place: Point
    colour: theme.Colour
    camp_colour: theme.Colour | None = None


def draw_pointers(ui: Ui, arena: Arena, player: int) -> None:
    goals = _goals(arena, player)[::-1]
    spots = np.reshape([goal.place for goal in goals], (-1, 2))
    places, ahead = arena.project(np.column_stack([spots, arena.scene.height_at(*spots.T) + LABEL_HEIGHT]))
    in_view = ui.window.inset(30)
    offsets = (spots - arena.positions[player]).tolist()
    for goal, (x, y), seen, (dx, dy) in zip(goals, places.tolist(), ahead, offsets, strict=True):
        label = f"{math.hypot(dx, dy):.0f} m"
        if seen and in_view.holds((x, y)):
            ui.box(Rect.around((x, y), 44, 19), theme.PANEL, 10)
            ui.text(label, (x, y), theme.SMALL, goal.colour, CENTRE)
        else:
            _draw_pointer(ui, ring_angle(arena, dx, dy), label, goal)


def _goals(arena: Arena, player: int) -> list[Goal]:
    """The most pressing first. With a full sack, that is home and nothing else."""
    snapshot, homes = arena.snapshot, []
    if (camp := arena.cast.camp_of(snapshot, player)) is not None and snapshot.loads[player] > 0:
        x, y, _ = arena.scene.hoard_positions[camp].tolist()
        homes = [Goal((x, y), theme.GOOD, theme.vivid(arena.scene.landscape.plan.camps[camp].colour))]
        if snapshot.loads[player] >= arena.cast.record_of(player).carry:
            return homes
    there = snapshot.pickups.compress(snapshot.worths > 0, axis=0)
    distances = np.hypot(*(there - arena.positions[player]).T)
    nearest = np.argpartition(distances, min(NEAREST, len(distances)) - 1)[:NEAREST]
    spots = there[nearest[np.argsort(distances[nearest])]].tolist()
    return [Goal((x, y), theme.WHITE if rank else theme.GOLD) for rank, (x, y) in enumerate(spots)] + homes


def ring_angle(arena: Arena, dx: float, dy: float) -> float:
    """A direction on the field, as an angle clockwise from the right of the screen."""
    east, north = arena.camera.to_field(1, 0)
    return math.atan2(dx * north - dy * east, dx * east + dy * north)


def draw_arrow(ui: Ui, centre: Point, angle: float, colour: theme.Colour) -> None:
    """Just outside a round mark."""

    def out(distance: float, turn: float = 0) -> Point:
        return centre[0] + distance * math.cos(angle + turn), centre[1] + distance * math.sin(angle + turn)

    for ink, width in ((theme.INK, 8), (colour, 4)):
        for turn in (-0.3, 0.3):
            ui.line(out(39), out(30, turn), ink, width)


def _draw_pointer(ui: Ui, angle: float, label: str, goal: Goal) -> None:
    window, colour = ui.window, goal.colour
    x = window.width * (0.5 + RING[0] * math.cos(angle))
    y = window.height * (RING_CENTRE + RING[1] * math.sin(angle))
    draw_arrow(ui, (x, y), angle, colour)
    ui.dot((x, y), 23, theme.PANEL)
    if goal.camp_colour:
        for start, end in (((-8, 0), (0, -13)), ((0, -13), (8, 0)), ((8, 0), (-8, 0))):  # a tent
            ui.line((x + start[0], y + start[1] - 1), (x + end[0], y + end[1] - 1), goal.camp_colour, 4)
    else:
        ui.diamond((x, y - 7), 8, theme.GEM)
    ui.text(label, (x, y + 10), theme.TINY, colour, CENTRE)

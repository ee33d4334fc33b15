"""The whole field from above, north up."""

import numpy as np
from numpy.typing import NDArray

from ogrefield.view.arena import Arena
from ogrefield.view.hud.minimap_tiles import draw_tiles, ground_colour
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Point, Rect
from ogrefield.view.widgets.ui import Ui

SIDE = 164
NARROWEST = 16  # units, for a map that is only a strip
FEW = 24  # ogres, who each get an outline
MOST_OGRES = 1500  # above these, an even sample is drawn
MOST_PICKUPS = 250  # above this they would only be a haze
GAZE = 22  # units long, for each edge of the camera's view
SLOW_TICKS = 6  # between redrawing a crowd, whose dots hardly move


def minimap_rect(ui: Ui) -> Rect:
    """The most that it takes up."""
    return Rect(ui.window.right - theme.MARGIN - SIDE, ui.window.bottom - theme.MARGIN - SIDE, SIDE, SIDE)


def draw_minimap(ui: Ui, arena: Arena) -> Point | None:
    """Returns the place on the field that the pointer is pressing, if any."""
    plan, extent, room = arena.scene.landscape.plan, arena.level.extent, minimap_rect(ui)
    border = 2 * (theme.PADDING - 2)
    width, height = (max((SIDE - border) * metres / max(extent), NARROWEST) + border for metres in extent)
    rect = Rect(room.right - width, room.bottom - height, width, height)
    area = ui.panel(rect).inset(-2)
    ui.box(rect.inset(5), ground_colour(plan), 8)
    if tile_map := plan.tile_map:
        ui.memo("minimap tiles", (area, plan), lambda: draw_tiles(ui, area, plan, tile_map))
    scale, corner = np.array([area.width, -area.height]) / extent, np.array([area.x, area.bottom])
    with ui.clipped(rect.inset(5)):
        _draw_gaze(
            ui, arena, tuple((np.array([arena.camera.now.x, arena.camera.now.y]) * scale + corner).tolist())
        )
    moment = arena.tick if len(arena.positions) <= FEW else arena.tick // SLOW_TICKS
    key = (rect, arena.sides.revision, moment)
    ui.memo("minimap", key, lambda: _draw_dots(ui, arena, scale, corner))
    for ogre, colour in ((arena.feed.player, theme.GOLD), (arena.selected, theme.WHITE)):
        if ogre is not None:
            ui.dot(tuple((arena.positions[ogre] * scale + corner).tolist()), 7.5, colour, outline=2)
    if ui.grips(rect) and ui.controls.pointer:
        return tuple(((ui.controls.pointer - corner) / scale).tolist())
    return None


def _draw_gaze(ui: Ui, arena: Arena, at: Point) -> None:
    if arena.camera.view != "overhead":
        for side in (-0.6, 0.6):
            east, north = arena.camera.to_field(side * GAZE, GAZE)
            ui.line(at, (at[0] + east, at[1] - north), theme.FAINT)


def _draw_dots(ui: Ui, arena: Arena, scale: NDArray[np.float64], corner: NDArray[np.float64]) -> None:
    pickups, count = arena.snapshot.pickups, len(arena.positions)
    if len(pickups) <= 2 * MOST_PICKUPS:
        pickups = pickups[arena.snapshot.worths > 0]
    if len(pickups) <= MOST_PICKUPS:
        ui.dots(pickups * scale + corner, 2 if len(pickups) < 60 else 1.2, theme.GEM)
    every = -(-count // MOST_OGRES)
    places = arena.positions[::every] * scale + corner
    colours = np.column_stack([arena.colours[::every], np.ones(len(places))])
    if arena.concealed is not None:
        places, colours = (each[~arena.concealed[::every]] for each in (places, colours))
    if count <= FEW:
        ui.dots(places, 5, theme.WHITE)
    ui.dots(places, 3.8 if count <= FEW else 1.6, colours)

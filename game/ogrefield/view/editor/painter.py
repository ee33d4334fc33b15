"""Painting on the map. A stroke shows at once as flat tiles, and the land is rebuilt behind it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Level, TileMap
from ogrefield.level.editing import map_changes
from ogrefield.level.editing.map_changes import Role
from ogrefield.level.editing.painting import (
    BRIDGE,
    Chosen,
    Mirror,
    Spot,
    Tiles,
    as_text,
    as_tiles,
    brushed,
    flooded,
    painted,
)
from ogrefield.level.sections.tile_map import SYMBOLS
from ogrefield.view.editor.editor_state import EditorState
from ogrefield.view.editor.live_view import LiveView
from ogrefield.view.editor.tile_looks import colours_of
from ogrefield.view.scene.map_sites import middles
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.ui import Ui

ZONE_OPACITY, FRESH_OPACITY, CURSOR_OPACITY = 0.42, 0.95, 0.6
LETTERED_PIECES, MOST_LETTERS = 2, 24  # of each zone, and in all


class Brush(NamedTuple):
    symbol: str
    twin: str  # what its mirror image is painted with, if anything
    owners: tuple[str, ...] = ()  # of new camps


class Painter:
    def __init__(self, ui: Ui, state: EditorState) -> None:
        self._ui, self._state = ui, state
        self.tool, self.width, self.mirror = "Brush", 2, Mirror.OFF
        self.symbol = "~"
        self.new_role: Role | None = None  # in place of the symbol: the next stroke makes a zone for it
        self._stroke: Chosen | None = None
        self._spot: Spot | None = None  # under the pointer
        self._strokes = 0  # counts the changes to the stroke
        self._level: Level | None = None
        self._tiles: Tiles = np.zeros((0, 0), str)
        self._letters: list[tuple[str, float, float]] = []
        self._drawn_for: object = None

    @property
    def is_painting(self) -> bool:
        """Whether the left button is for it."""
        return self.tool != "Look" and bool(self._state.level.map)

    def take(self, symbol: str = "", role: Role | None = None) -> None:
        self.symbol, self.new_role = symbol or self.symbol, role
        self.tool = "Brush" if self.tool == "Look" else self.tool

    def drop_stroke(self) -> None:
        self._stroke = self._drawn_for = None

    def frame(self, view: LiveView) -> None:
        """Call after the scene has been brought up to date."""
        self._follow_level()
        if self._state.level.tile_map is None:
            view.arena.scene.overlay.hide()
            return
        self._follow_pointer(view, self._state.level.tile_map)
        self._follow_level()
        self._show(view, self._state.level.tile_map)
        self._draw_letters(view)

    def _follow_level(self) -> None:
        level, before = self._state.level, self._level
        self._level = level
        if level is before or not level.tile_map or (before and before.tile_map == level.tile_map):
            return
        tile_map, self._tiles, self._stroke = level.tile_map, as_tiles(level.map or ""), None
        self._letters = [
            (zone, x, y)
            for zone in tile_map.zone_names[:MOST_LETTERS]
            for x, y in middles(tile_map, tile_map.within(zone), LETTERED_PIECES).tolist()
        ]

    def _brush(self) -> Brush:
        level = self._state.level
        if self.new_role is None or not (letters := map_changes.spare_letters(level, self.new_role)):
            is_camp = any(camp.zone == self.symbol for camp in level.camps.values())
            return Brush(
                self.symbol, map_changes.twin_zones(level).get(self.symbol, "" if is_camp else self.symbol)
            )
        if self.new_role != "camp":
            return Brush(letters[0], letters[0])
        owners = map_changes.sides_without_camps(level)[: 1 if self.mirror is Mirror.OFF else 2]
        return Brush(letters[0], "".join(letters[1 : len(owners)]), tuple(owners))

    def _follow_pointer(self, view: LiveView, tile_map: TileMap) -> None:
        ui, controls, before = self._ui, self._ui.controls, self._spot
        self._spot = None
        if not (self.is_painting and ui.listening):
            self._stroke = None
            return
        is_down = controls.button == "mouse1" and ui.is_clear(controls.pressed_at)
        if (
            controls.pointer
            and ui.is_clear(controls.pointer)
            and (ground := view.ground_at(controls.pointer))
        ):
            spot = np.floor(np.divide((tile_map.height - ground[1], ground[0]), tile_map.tile))
            # Far beyond the edge, a line to it would only be longer.
            row, column = (
                np.clip(spot, -max(self._tiles.shape), 2 * max(self._tiles.shape)).astype(int).tolist()
            )
            self._spot = (row, column)
        if is_down and self._stroke is None:
            self._stroke, before = np.zeros(self._tiles.shape, bool), None
        if self._stroke is not None and self._spot and self._spot != before:
            self._stroke, self._strokes = (
                self._stroke | self._covered(before or self._spot),
                self._strokes + 1,
            )
        if self._stroke is not None and not is_down:
            stroke, self._stroke = self._stroke, None
            self._commit(stroke)

    def _covered(self, start: Spot) -> Chosen:
        assert self._spot
        if self.tool == "Brush":
            return brushed(self._tiles.shape, start, self._spot, self.width)
        tile = brushed(self._tiles.shape, self._spot, self._spot, 1)
        return flooded(self._tiles, self._spot) if tile.any() else tile

    def _painted(self, chosen: Chosen) -> Tiles:
        brush = self._brush()
        return painted(self._tiles, chosen, brush.symbol, self.mirror, brush.twin)

    def _commit(self, stroke: Chosen) -> None:
        state, brush, tiles = self._state, self._brush(), self._painted(stroke)
        if np.array_equal(tiles, self._tiles):
            if brush.symbol == BRIDGE and stroke.any():
                state.tell("A bridge is built over water. Drag it across a river.", theme.GOLD)
        elif self.new_role is None:
            state.change(map_changes.paint, as_text(tiles))
        else:
            zones = list(dict.fromkeys(brush.symbol + brush.twin))
            if state.change(map_changes.paint_new_zones, as_text(tiles), self.new_role, zones, brush.owners):
                self.take(brush.symbol)

    def _show(self, view: LiveView, tile_map: TileMap) -> None:
        scene, level = view.arena.scene, self._state.level
        stroke = None if self._stroke is None else self._strokes
        about = (
            scene,
            self._state.draft,
            stroke,
            self._spot,
            self.tool,
            self.width,
            self.mirror,
            self.symbol,
            self.new_role,
        )
        if about == self._drawn_for:
            return
        self._drawn_for, brush = about, self._brush()
        colours = colours_of(level, dict(zip(brush.symbol + brush.twin, brush.owners, strict=False)))
        tiles = self._tiles if self._stroke is None else self._painted(self._stroke)
        pixels = colours[tiles.view(np.uint32)]
        pixels[..., 3] = np.where(np.isin(tiles, list(SYMBOLS)), 0.0, ZONE_OPACITY)
        pixels[_unbuilt(tiles, tile_map, scene.landscape.plan.tile_map), 3] = FRESH_OPACITY
        if self._spot and self._stroke is None:
            cursor = self._covered(self._spot)
            for where, symbol in ((np.flip(cursor, self.mirror.value), brush.twin), (cursor, brush.symbol)):
                if symbol:
                    pixels[where] = (*(colours[ord(symbol), :3] * 0.7 + 0.3), CURSOR_OPACITY)
        scene.overlay.show(pixels[::-1], level.extent, as_tiles=True)

    def _draw_letters(self, view: LiveView) -> None:
        if not self._letters:
            return
        zones, x, y = zip(*self._letters, strict=True)
        places, ahead = view.arena.project(np.column_stack([x, y, view.arena.scene.height_at(x, y)]))
        for zone, (across, down), seen in zip(zones, places.round().tolist(), ahead, strict=True):
            if seen:
                self._ui.dot((across, down), 9, theme.PANEL)
                self._ui.text(zone, (across, down), theme.SMALL, align=CENTRE)


def _unbuilt(tiles: Tiles, wanted: TileMap, built: TileMap | None) -> NDArray[np.bool_]:
    """The tiles that the scene doesn't show yet."""
    if built is None or (built.tiles.shape, built.tile) != (tiles.shape, wanted.tile):
        return np.ones(tiles.shape, bool)
    return tiles != as_tiles("\n".join(built.rows))

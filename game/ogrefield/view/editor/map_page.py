"""The Map page: the brushes, the map's size, and what the chosen zone is for."""

from collections.abc import Callable
from functools import partial

from ogrefield.level import Level, TileMap
from ogrefield.level.checking.place_sentences import TILE_WORDS
from ogrefield.level.editing import map_changes
from ogrefield.level.editing.keys import set_key
from ogrefield.level.editing.map_changes import Role
from ogrefield.level.editing.painting import Mirror, as_text, as_tiles, mirrored
from ogrefield.level.sections.group import TEAMS
from ogrefield.level.sections.tile_map import SYMBOLS
from ogrefield.view.cameras import Camera
from ogrefield.view.editor.form import REMOVE_WIDTH, TOGGLE, Form, Line, line, split
from ogrefield.view.editor.painter import Painter
from ogrefield.view.editor.tile_looks import colours_of, uses_of
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.rect import Rect

TOOLS = {
    "Brush": "Drag on the map to paint",
    "Fill": "Click to paint a whole patch",
    "Look": "Drag to turn the camera",
}
WIDTHS = {str(width): f"A brush of {width} across" for width in (1, 2, 3, 5, 9)}
MIRRORS = {
    "off": "Paint only where the pointer is",
    "across": "Also paint the mirror image, from west to east",
    "down": "Also paint the mirror image, from north to south",
    "turned": "Also paint the same, turned half round",
}
NEW_ZONES: dict[Role, str] = {
    "camp": "Paint a camp for the next side that has none. With a mirror, for two",
    "loot": "Paint where a new kind of loot appears",
    "hold": "Paint ground that pays the side that holds it",
    "zone": "Paint a zone with no use yet, such as a place to start",
}
SIDES = (12, 16, 20, 24, 30, 36, 40, 48, 56, 64, 96, 128)  # tiles
TILE_SIZES = (3, 4, 5, 6, 8, 10, 12)
PAYS = (0, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2)
ZONES_IN_A_ROW = 4
SWATCH = 34  # its height
NO_MAP = (
    "This level is an open field. A map brings rivers, rocks and woods, camps to carry loot home to, "
    "and holds. Start with a blank one, or with a generated one that is fair to two sides."
)


class MapPage:
    def __init__(self, form: Form, painter: Painter) -> None:
        self._form, self._state, self._painter = form, form.state, painter
        self._generated = 0  # maps so far, so that each is another

    def draw(self, area: Rect, camera: Camera) -> None:
        form, level = self._form, self._state.level
        if level.tile_map:
            lines = [*self._tools(camera), *self._brushes(level), *self._whole_map(level, level.tile_map)]
        else:
            lines = [
                form.heading("No map yet"),
                form.paragraph(NO_MAP, area.width),
                Line(self._draw_starts, 40),
            ]
        form.page(area, "map", lines)

    def _draw_starts(self, row: Rect) -> None:
        blank, generated = row.columns(2, theme.GAP)
        if self._form.ui.button(blank, "Blank map", primary=True):
            self._state.change(map_changes.add_map)
        if self._form.ui.button(generated, "Generate"):
            self._generate()

    def _generate(self) -> None:
        self._generated += 1
        self._state.change(map_changes.generate_map, self._generated, map_changes.sides(self._state.level))

    def _tools(self, camera: Camera) -> list[Line]:
        form, painter = self._form, self._painter

        def draw_tools(row: Rect) -> None:
            row, view = split(row, REMOVE_WIDTH + 20)
            tools, widths = split(row, 205)
            painter.tool = form.choice(tools, TOOLS, painter.tool) or painter.tool
            if width := form.choice(widths, WIDTHS, str(painter.width) * (painter.tool == "Brush")):
                painter.tool, painter.width = "Brush", int(width)
            if form.toggles(view, {"From above": ""}, ["From above"] * (camera.view == "overhead")):
                camera.view = "orbit" if camera.view == "overhead" else "overhead"

        def draw_mirror(row: Rect) -> None:
            modes, copy = split(form.label(row, "Mirror", 50), REMOVE_WIDTH + 20)
            if picked := form.choice(modes, MIRRORS, painter.mirror.name.lower()):
                painter.mirror = Mirror[picked.upper()]
            hint = f"Copy the {'north' if painter.mirror is Mirror.DOWN else 'west'} half over the other"
            if form.ui.button(
                copy, "Copy half", hint=hint, enabled=bool(painter.mirror.value), font=theme.SMALL
            ):
                level = self._state.level
                tiles = mirrored(as_tiles(level.map or ""), painter.mirror, map_changes.twin_zones(level))
                self._state.change(map_changes.paint, as_text(tiles))

        return [Line(draw_tools), Line(draw_mirror)]

    def _brushes(self, level: Level) -> list[Line]:
        painter, colours, zones = self._painter, colours_of(level).tolist(), map_changes.zones_of(level)

        def draw_swatches(symbols: list[str], columns: int, row: Rect) -> None:
            for symbol, rect in zip(symbols, row.columns(columns, 4), strict=False):
                self._draw_swatch(rect, symbol, colours[ord(symbol)])

        lines = [
            Line(partial(draw_swatches, list(SYMBOLS), len(SYMBOLS)), SWATCH),
            Line(self._draw_new_zones),
        ]
        for first in range(0, len(zones), ZONES_IN_A_ROW):
            lines.append(Line(partial(draw_swatches, zones[first : first + ZONES_IN_A_ROW], ZONES_IN_A_ROW)))
        if painter.symbol not in (*SYMBOLS, *zones):  # it was removed, or undone
            painter.symbol = "."
        return lines + (
            self._zone(level, painter.symbol) if painter.symbol in zones and not painter.new_role else []
        )

    def _draw_swatch(self, rect: Rect, symbol: str, rgba: list[float]) -> None:
        ui, painter, colour = self._form.ui, self._painter, (rgba[0], rgba[1], rgba[2], 1.0)
        tile = SYMBOLS.get(symbol)
        label = f"{symbol}: {uses_of(self._state.level, symbol)}" if tile is None else tile.name.capitalize()
        hint = "" if tile is None else TILE_WORDS.get(tile, "grass rubs out the rest").capitalize()
        if ui.button(rect, hint=hint):
            painter.take(symbol)
        ui.box(rect.inset(2), colour, 7)
        ui.text(
            label,
            rect.centre,
            theme.SMALL if tile is None else theme.LABEL,
            theme.ink_on(colour),
            CENTRE,
            rect.width - 10,
        )
        if symbol == painter.symbol and not painter.new_role:
            ui.box(rect.inset(-1), theme.WHITE, 9, outline=2.5)

    def _draw_new_zones(self, row: Rect) -> None:
        painter, level = self._painter, self._state.level
        self._form.ui.text("Zones", (row.x, row.centre[1]), theme.LABEL, theme.GOLD)
        for (role, hint), rect in zip(
            NEW_ZONES.items(), split(row, 4 * REMOVE_WIDTH)[1].columns(4, 3), strict=True
        ):
            can = bool(map_changes.spare_letters(level, role))
            if role == "camp" and not map_changes.sides_without_camps(level):
                can, hint = False, "Every side has a camp"
            if not can and painter.new_role == role:
                painter.new_role = None
            label, chosen = f"+ {role.capitalize()}", painter.new_role == role
            if self._form.ui.button(rect, label, hint=hint, chosen=chosen, enabled=can, font=theme.SMALL):
                painter.take(role=role)
                self._state.tell(f"{hint}.", theme.MUTED)

    def _zone(self, level: Level, zone: str) -> list[Line]:
        form, change = self._form, self._state.change
        owners = [name for name, camp in level.camps.items() if camp.zone == zone]
        lying = [name for name, kind in level.pickups.kinds.items() if zone in kind.in_]

        def draw_owner(row: Rect) -> None:
            teams = [name for name, group in level.groups.items() if group.combine in TEAMS]
            options = dict.fromkeys([*map_changes.sides(level), *teams, *level.ogres], "")
            if picked := form.toggles(form.label(row, "Camp of"), options, owners, TOGGLE):
                change(map_changes.set_camp, zone, None if picked in owners else picked)

        def draw_loot(row: Rect) -> None:
            if picked := form.toggles(
                form.label(row, "Loot here"), dict.fromkeys(level.pickups.kinds, ""), lying, TOGGLE
            ):
                change(map_changes.set_lying, picked, zone, picked not in lying)

        def draw_raids(row: Rect) -> None:
            allow = partial(change, set_key, ("camps", owners[0], "raids"))
            hint = "Whether rivals may steal from this camp"
            form.switch(
                row, "Raids", level.camps[owners[0]].raids, lambda on: allow(None if on else False), hint
            )

        def draw_pay(row: Rect) -> None:
            pay = partial(change, set_key, ("holds", zone))
            form.number(row, "Hold pays", level.holds.get(zone, 0), PAYS, lambda amount: pay(amount or None))
            form.explain(row, Level, "holds")

        return [
            form.heading(f"Zone {zone}", Remove=partial(change, map_changes.remove_zone, zone)),
            Line(draw_owner),
            *[Line(draw_loot)] * bool(level.pickups.kinds),
            line(draw_pay, *[draw_raids] * bool(owners)),
        ]

    def _whole_map(self, level: Level, tile_map: TileMap) -> list[Line]:
        form, (rows, columns) = self._form, tile_map.tiles.shape
        resize = partial(self._state.change, map_changes.resize_map)
        buttons: dict[str, Callable[[], object]] = {
            "Generate": self._generate,
            "No map": partial(self._state.change, map_changes.remove_map),
        }
        return [
            form.heading("The whole map", **buttons),
            line(
                lambda row: form.number(row, "Width", columns, SIDES, partial(resize, rows)),
                lambda row: form.number(row, "Height", rows, SIDES, lambda new: resize(new, columns)),
            ),
            line(form.setting(level.field, ("field", "tile"), TILE_SIZES, "Tile, m"), lambda _: None),
        ]

"""The Loot page: the kinds of pickup, and how they are placed."""

from functools import partial

from ogrefield.level import PickupKind
from ogrefield.level.editing import map_changes
from ogrefield.view.editor.form import NARROWEST_OPTION, REMOVE_WIDTH, Form, Line, line, split
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect

COUNTS = (1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 30, 50, 100)
WORTHS = (0.5, 1, 2, 3, 5, 8, 10, 20)
LIFTERS = (1, 2, 3, 4, 5)
SPACINGS = (0, 1, 2, 3, 5, 6, 8, 10, 15, 20, 30)  # metres
REACHES = (1, 2, 3, 4, 5, 8)
PLAIN = "Every pickup is worth 1, and may appear anywhere. Add a kind for chests, berries, or loot in zones."


def draw_loot_page(form: Form, area: Rect) -> None:
    state, pickups = form.state, form.state.level.pickups

    def add_kind() -> None:
        state.change(map_changes.add_kind, map_changes.fresh_kind(state.draft.data))
        form.scroll_to_end("loot")

    count = form.setting(pickups, ("pickups", "count"), COUNTS)
    lines = [
        form.heading("Placing"),
        line(*(form.setting(pickups, ("pickups", key), SPACINGS) for key in ("spacing", "clearance"))),
        line(
            form.setting(pickups, ("pickups", "reach"), REACHES), (lambda _: None) if pickups.kinds else count
        ),
        form.heading("Kinds of loot", **{"+ Kind": add_kind}),
    ]
    for name, kind in pickups.kinds.items():
        lines += _kind(form, name, kind)
    form.page(area, "loot", lines + [form.paragraph(PLAIN, area.width)] * (not pickups.kinds))


def _kind(form: Form, name: str, kind: PickupKind) -> list[Line]:
    change, tile_map, path = form.state.change, form.state.level.tile_map, (*map_changes.KINDS, name)

    def draw_name(row: Rect) -> None:
        field, remove = split(row, REMOVE_WIDTH)
        form.field.draw(field, name, partial(change, map_changes.rename_kind, name), theme.LABEL)
        if form.ui.button(remove, "Remove", font=theme.SMALL):
            change(map_changes.set_in_kinds, path, None)

    def draw_regrowth(row: Rect) -> None:
        regrow = partial(change, map_changes.set_in_kinds, (*path, "regrows"))
        form.switch(row, "Regrows", kind.regrows, lambda on: regrow(on or None))
        form.explain(row, PickupKind, "regrows")

    def draw_zones(row: Rect) -> None:
        zones = dict.fromkeys(
            [*(tile_map.zone_names if tile_map else ()), *kind.in_], "With none lit, anywhere"
        )
        if picked := form.toggles(form.label(row, "Lies in"), zones, kind.in_, NARROWEST_OPTION):
            change(map_changes.set_lying, name, picked, picked not in kind.in_)

    count, worth, needs = (
        form.setting(kind, (*path, key), stops, change=map_changes.set_in_kinds)
        for key, stops in (("count", COUNTS), ("worth", WORTHS), ("needs", LIFTERS))
    )
    has_zones = bool(kind.in_ or (tile_map and tile_map.zone_names))
    return [Line(draw_name), line(count, worth), line(needs, draw_regrowth), *[Line(draw_zones)] * has_zones]

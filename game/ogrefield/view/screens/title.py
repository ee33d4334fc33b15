"""The title screen: the campaign, free play, the user's own and the classics, over a live match."""

from pathlib import Path
from typing import Any

from ogrefield.campaign.packs import Pack, is_pack
from ogrefield.level.reading.load import CAMPAIGN, bundled_files
from ogrefield.view.app import App, Screen
from ogrefield.view.catalogue import CatalogueEntry, bundled_entries, describe, local_entries, packs_on_offer
from ogrefield.view.screens.backdrop import Backdrop
from ogrefield.view.screens.choose import Mode, open_level
from ogrefield.view.screens.help import FORAGING_KEYS
from ogrefield.view.screens.menus import Menus
from ogrefield.view.screens.mission import best_text
from ogrefield.view.screens.picker import ROW, Picker, key_of
from ogrefield.view.sources import difficulties
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import LEFT, RIGHT
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.stars import draw_star, draw_stars

MISSIONS, FREE_PLAY, YOURS, CLASSICS = TABS = ("Campaign", "Free play", "Yours", "Classics")
NOTHING_OF_YOURS = (
    "Levels, runs and replays in this folder show here. To make a level, pick any other and press Edit."
)
EDGE = 40
LIST_TOP = 148
LIST_WIDTH = 372
TAB_ROW, PACK_ROW = 40, 34
CARD = (548, 176)
LOGO = theme.Font(70, True)


class TitleScreen(Screen):
    def __init__(self, app: App, pack: Path | None = None) -> None:
        """It opens on that pack or, given none, on what was last opened."""
        self._app, self._remembered = app, "" if pack else app.settings.level
        if not pack and Path(self._remembered).parent != Path() and is_pack(Path(self._remembered).parent):
            pack = Path(self._remembered).parent
        self.tab = MISSIONS if pack else _tab_of(self._remembered)
        self._backdrop, self._menus = Backdrop(app), Menus(app, FORAGING_KEYS)
        self.arena = self._backdrop.arena
        self._pickers: dict[str, Picker] = {}  # as they are read
        self._packs: list[Picker] = []
        self._variants: dict[CatalogueEntry, dict[str, CatalogueEntry]] = {}
        app.jobs.start(lambda: packs_on_offer(pack or CAMPAIGN), self._list_packs)

    @property
    def ready(self) -> bool:
        return len(self._pickers) == len(TABS) and self._backdrop.ready

    @property
    def picked(self) -> CatalogueEntry | None:
        return self._pickers[self.tab].entry if self.tab in self._pickers else None

    def frame(self, dt: float) -> None:
        mission = self._pickers[MISSIONS].entry if self._packs else None
        self._backdrop.frame(dt, mission.path if mission else None)
        if not self._menus.is_open:
            self._app.ui.navigable = True
            self._backdrop.report()
            self._draw_list()
            if listed := self.picked:
                self._draw_card(listed)
            self._draw_corner()
        self._menus.draw(None)

    def close(self) -> None:
        self._backdrop.close()

    def _list_packs(self, packs: list[tuple[Pack, list[CatalogueEntry]]]) -> None:
        app = self._app
        self._packs = [Picker(entries, self._remembered, app.progress, pack) for pack, entries in packs]
        self._pickers[MISSIONS] = self._packs[0]
        app.jobs.start(bundled_entries, self._list_bundled)
        app.jobs.start(local_entries, lambda entries: self._list(YOURS, entries))

    def _list_bundled(self, entries: list[CatalogueEntry]) -> None:
        self._list(FREE_PLAY, [entry for entry in entries if not entry.classic])
        self._list(CLASSICS, [entry for entry in entries if entry.classic])

    def _list(self, tab: str, entries: list[CatalogueEntry]) -> None:
        self._pickers[tab] = Picker(entries, self._app.settings.level, self._app.progress)

    def _draw_list(self) -> None:
        ui = self._app.ui
        ui.headline("Ogrefield", (EDGE, 62), LOGO, theme.GOLD, LEFT)
        ui.headline("Ogres that learn how to get along", (EDGE + 2, 122), theme.Font(19, True), align=LEFT)
        step = ui.key("tab") + ui.pad_key("+") - ui.pad_key("-")
        self.tab = TABS[(TABS.index(self.tab) + step) % len(TABS)]
        picker = self._pickers.get(self.tab)
        head = 2 * theme.PADDING + TAB_ROW + PACK_ROW * (self.tab == MISSIONS)
        most = int((ui.window.height - LIST_TOP - theme.MARGIN - head) // ROW)
        rows = min(max(len(picker.entries) if picker else 0, 3), most)
        inside = ui.panel(Rect(EDGE, LIST_TOP, LIST_WIDTH, head + rows * ROW))
        area = inside.below(TAB_ROW)
        if picker and picker.pack:
            self._draw_pack(area._replace(height=PACK_ROW - 6), picker, picker.pack)
            area = area.below(PACK_ROW)
        if picker and picker.entries:
            picker.draw(ui, area)
        elif picker:
            ui.lines(ui.wrap(NOTHING_OF_YOURS, theme.BODY, area.width, 4), area.below(8), colour=theme.MUTED)
        self.tab = ui.choice(inside._replace(height=TAB_ROW - 8), TABS, self.tab)

    def _draw_pack(self, row: Rect, picker: Picker, pack: Pack) -> None:
        ui, middle = self._app.ui, row.centre[1]
        if self._packs[1:]:
            if ui.button(row._replace(width=28), icon="play", hint="The next campaign"):
                self._pickers[MISSIONS] = self._packs[(self._packs.index(picker) + 1) % len(self._packs)]
            row = row._replace(x=row.x + 34, width=row.width - 34)
        ui.text(pack.title, (row.x + 2, middle), theme.HEADING, theme.GOLD, room=row.width - 84)
        if pack.about and ui.hovers(row):
            ui.hint(pack.about, row)
        draw_star(ui, (row.right - 16, middle), 8, True)
        most = sum(entry.stars for entry in picker.entries)
        ui.text(f"{picker.stars} / {most}", (row.right - 30, middle), theme.LABEL, align=RIGHT)

    def _draw_card(self, listed: CatalogueEntry) -> None:
        ui, settings = self._app.ui, self._app.settings
        if listed not in self._variants:
            others = {} if listed.kind == "mission" else difficulties(listed.path)
            self._variants[listed] = {name: describe(path, listed.kind) for name, path in others.items()}
        variants = self._variants[listed]
        entry, is_open = variants.get(settings.difficulty, listed), self._pickers[self.tab].is_open(listed)
        corner = (ui.window.right - EDGE - CARD[0], ui.window.bottom - EDGE - CARD[1])
        inside = ui.panel(Rect(*corner, *CARD)).inset(6)
        ui.text(
            entry.title,
            (inside.x, inside.y + 12),
            theme.Font(24, True),
            room=inside.width - 110 * bool(entry.stars),
        )
        about = ui.wrap(entry.about, theme.BODY, inside.width, 2 if entry.facts else 3)
        ui.lines(about, inside.below(30), theme.BODY, theme.BAD if entry.broken else theme.WHITE)
        facts = entry.facts if is_open else "Win an earlier mission to open this one."
        ui.text(
            facts,
            (inside.x, inside.y + 81),
            theme.SMALL,
            theme.MUTED,
            room=inside.width - 110 * bool(entry.stars),
        )
        if entry.stars:
            best = self._app.progress.best(entry.path)
            draw_stars(ui, (inside.right, inside.y + 12), 11, best.stars, entry.stars, RIGHT)
            ui.text(best_text(best), (inside.right, inside.y + 81), theme.SMALL, theme.GOLD, RIGHT)
        row = inside.below(inside.height - 42)
        if variants:
            current = settings.difficulty if settings.difficulty in variants else "even"
            difficulty: Any = ui.choice(row._replace(width=180), list(variants), current, theme.SMALL)
            settings.difficulty = difficulty
            row = row._replace(x=row.x + 196, width=row.width - 196)
        if mode := self._draw_modes(row, entry, is_open):
            settings.level = key_of(listed)
            open_level(self._app, entry.path, mode)

    def _draw_modes(self, row: Rect, entry: CatalogueEntry, is_open: bool) -> Mode | None:
        first: Mode = "play" if entry.playable else "watch"
        offered: dict[Mode, bool] = {
            "play": entry.kind not in ("replay", "pack") and is_open,
            "watch": entry.kind != "pack",
            "edit": entry.kind in ("level", "file", "mission") and not entry.classic,
        }
        pressed = [
            mode
            for (mode, enabled), rect in zip(offered.items(), row.columns(len(offered), 6), strict=True)
            if self._app.ui.button(
                rect, mode.title(), primary=mode == first, enabled=enabled, font=theme.HEADING
            )
        ]
        return next(iter(pressed), None)

    def _draw_corner(self) -> None:
        ui = self._app.ui
        bar = Rect(ui.window.right - EDGE - 264, theme.MARGIN, 264, 46)
        settings, guide, leave = ui.panel(bar).inset(-6).columns(3, 4)
        if ui.button(settings, "Settings"):
            self._menus.open("settings")
        if ui.button(guide, "Help"):
            self._menus.open("help")
        if ui.button(leave, "Quit"):
            self._app.quit()


def _tab_of(key: str) -> str:
    path = bundled_files().get(key)
    return YOURS if path is None else CLASSICS if path.parent.name == CLASSICS.lower() else FREE_PLAY

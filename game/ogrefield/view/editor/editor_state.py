"""What the editor's panels share: the session, the selection, and the latest word to the designer."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ogrefield.level import Level
from ogrefield.level.colours import spare_colours
from ogrefield.level.editing import changes
from ogrefield.level.editing.draft import Draft
from ogrefield.level.editing.edit_session import EditSession
from ogrefield.level.editing.keys import key_at
from ogrefield.level.editing.mission_changes import Path, within
from ogrefield.view.jobs import telling_failure
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.theme import Colour

NEWS_SECONDS = 7.0


class EditorState:
    def __init__(self, session: EditSession) -> None:
        self.session = session
        self.news: tuple[str, Colour] | None = None
        self._news_age = 0.0
        self._selected: str | None = None
        self._order: Path = ()
        self._under_order = lru_cache(1)(Draft.under)

    @property
    def order(self) -> Path:
        """The keys of the order whose groups are being edited. Empty for the level's own."""
        path = self._order
        return path if path and path[-1] in (key_at(self.session.draft.data, path[:-1]) or ()) else ()

    def open_order(self, path: Path) -> None:
        self._order = path

    @property
    def draft(self) -> Draft:
        """The session's, under that order if there is one."""
        return self._under_order(self.session.draft, order) if (order := self.order) else self.session.draft

    @property
    def level(self) -> Level:
        return self.draft.sketch

    @property
    def selected(self) -> str | None:
        return self._selected if self._selected and self.has(self._selected) else None

    def has(self, name: str) -> bool:
        return name in self.level.ogres or name in self.level.groups

    def select(self, name: str | None) -> None:
        self._selected = name

    def tell(self, text: str, colour: Colour = theme.GOOD) -> None:
        self.news, self._news_age = (text, colour), 0.0

    def pass_time(self, dt: float) -> None:
        self._news_age += dt
        if self._news_age > NEWS_SECONDS:
            self.news = None

    def complain(self, text: str) -> None:
        self.tell(text, theme.BAD)

    def change(self, change: Callable[..., None], *arguments: Any) -> bool:
        """Returns whether it was made. If not, the designer is told why."""
        self.news = None
        with telling_failure(self.complain):
            if self.order:
                self.session.change(within, self.order, change, *arguments)
            else:
                self.session.change(change, *arguments)
            return True
        return False

    def fresh_name(self, stem: str) -> str:
        return changes.fresh_name(self.draft.data, stem)

    def add_ogre(self) -> None:
        """It joins the selected group, if there is one, and wears a team's colour."""
        name, worn = self.fresh_name("ogre"), {ogre.colour for ogre in self.level.ogres.values()}
        group = self.selected if self.selected in self.level.groups else None
        mates = self.level.ogres_under(group) if group and self.level.groups[group].combining.is_team else ()
        colours = (ogre.colour for entry, ogre in self.level.ogres.items() if entry in mates)
        if self.change(changes.add_ogre, name, next(colours, None) or next(spare_colours(worn)), group):
            self.select(name)

    def add_group(self) -> None:
        name = self.fresh_name("group")
        if self.change(changes.add_group, name):
            self.select(name)

    def make_team(self, ogre: str) -> None:
        plural = f"{ogre}s"
        name = self.fresh_name("team") if self.has(plural) or ogre.endswith("s") else plural
        if self.change(changes.make_team, name, ogre):
            self.select(name)

    def rename(self, old: str, new: str) -> bool:
        if renamed := self.change(changes.rename, old, new):
            self.select(new)
        return renamed

    def remove_selected(self) -> None:
        if self.selected:
            self.change(changes.remove, self.selected)

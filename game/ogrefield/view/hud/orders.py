"""The level's orders to the player's clan, and a tag over each ally that says what it is doing about them."""

import numpy as np

from ogrefield.training.activity import WORDS, as_seen
from ogrefield.training.match import Match
from ogrefield.view.arena import Arena
from ogrefield.view.bindings import ORDERS
from ogrefield.view.hud.choices import Choice, ChoiceList
from ogrefield.view.hud.tags import MOST_TAGS, tag_ogres
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.ui import Ui
from ogrefield.world.snapshot import INTENTS

SHOUT_SECONDS = 1.8


def as_label(name: str) -> str:
    return name[:1].upper() + name[1:]


class Orders:
    def __init__(self, arena: Arena, match: Match) -> None:
        self._arena, self._match, orders = arena, match, match.level.orders
        choices = [
            Choice(name, as_label(name), action, hint=order.about)
            for (name, order), action in zip(orders.items(), ORDERS, strict=False)
        ]
        self._list = ChoiceList("Orders", choices, self._give)
        self._shout = 0.0  # seconds left

    def take_input(self, ui: Ui) -> None:
        self._list.take_input(ui, self._match.level.orders)

    def draw(self, ui: Ui, player: int, dt: float) -> None:
        arena, standing = self._arena, self._match.clan_order
        intents = as_seen(arena.snapshot.intents, arena.snapshot.loads)
        allies = np.flatnonzero(~arena.rivals_of(player) & (intents >= 0))[:MOST_TAGS].tolist()
        tag_ogres(ui, arena, {ogre: WORDS[INTENTS[intents[ogre]]] for ogre in allies if ogre != player})
        self._list.draw(ui, arena.level.orders, standing)
        self._shout -= dt
        if standing and self._shout > 0:
            x, y, opacity = ui.window.width / 2, ui.window.height * 0.75, min(3 * self._shout, 1)
            ui.headline(f"{as_label(standing)}!", (x, y), theme.BANNER, theme.faded(theme.GOLD, opacity))
            about = arena.level.orders[standing].about
            ui.headline(about, (x, y + 40), theme.HEADING, theme.faded(theme.WHITE, opacity))

    def _give(self, name: str) -> None:
        self._match.order_clan(name)
        self._shout = SHOUT_SECONDS
        self._arena.app.sounds.play("order")

"""The learners' own actions, for the player to order by a key, a click or the gamepad."""

from typing import NamedTuple

from ogrefield.agents.maps.scripts import orders_of
from ogrefield.training.match import Match
from ogrefield.view.hud.minimap import minimap_rect
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

ROW = 23
TOP = 90  # units, which clears the scoreboard
VERBS = {  # its key, and its label. Kinds of pickup take the digits
    "spill": ("i", "Fetch spilt loot"),
    "join": ("j", "Help lift"),
    "home": ("b", "Go home"),
    "chase": ("x", "Chase a carrier"),
    "strike": ("n", "Strike a rival"),
    "raid": ("z", "Raid a camp"),
    "guard": ("u", "Guard the camp"),
    "escort": ("y", "Escort a carrier"),
    "protect": ("m", "Protect a mate"),
    "flee": ("f", "Flee"),
    "hold": ("o", "Take a hold"),
}
DIGITS = "1234567890"


class Order(NamedTuple):
    name: str
    key: str
    label: str


class Orders:
    def __init__(self, match: Match) -> None:
        self._match, digits = match, iter(DIGITS)
        self._all = [
            Order(name, *VERBS.get(name) or (next(digits, ""), f"Fetch {name.removeprefix('nearest ')}"))
            for name in orders_of(match.level)
        ]
        self._cursor = 0  # the one that the gamepad would give

    def take_input(self, ui: Ui) -> None:
        if not self._all:
            return
        open_now = self._match.orders()
        if way := ui.pad_key("+") - ui.pad_key("-"):
            ahead = [(self._cursor + way * step) % len(self._all) for step in range(1, len(self._all) + 1)]
            self._cursor = next((each for each in ahead if self._all[each].name in open_now), self._cursor)
        chosen = self._all[self._cursor] if ui.pad_key("enter") else None
        for order in self._all:
            if (ui.key(order.key) or order is chosen) and order.name in open_now:
                self._match.order(order.name)

    def draw(self, ui: Ui) -> None:
        if not self._all:
            return
        below, has_pad = minimap_rect(ui), ui.controls.pad is not None
        frame = theme.PADDING + 30
        row = min(ROW, (below.y - theme.GAP - TOP - frame) / len(self._all))
        height = frame + row * len(self._all)
        caption = "Orders: LB, RB, A" if has_pad else "Orders"
        inside = ui.panel(Rect(below.x, below.y - theme.GAP - height, below.width, height), caption)
        open_now, given = self._match.orders(), self._match.standing_order
        for index, order in enumerate(self._all):
            rect = Rect(inside.x - 4, inside.y + index * row, inside.width + 8, row - 2)
            is_open = order.name in open_now
            if is_open and ui.clicked(rect):
                self._match.order(order.name)
            if (is_open and ui.hovers(rect)) or (has_pad and index == self._cursor):
                ui.box(rect, theme.HOVER, 6)
            ink = theme.GOLD if order.name == given else theme.WHITE if is_open else theme.FAINT
            cap = rect._replace(width=22)
            ui.box(cap, theme.WELL, 6)
            ui.text(order.key.upper(), cap.centre, theme.SMALL, ink, CENTRE)
            ui.text(order.label, (cap.right + 7, cap.centre[1]), theme.SMALL, ink, room=rect.width - 32)

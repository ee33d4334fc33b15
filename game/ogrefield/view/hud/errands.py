"""The learners' own actions, as errands that the player can send its ogre on."""

from ogrefield.agents.maps.scripts import orders_of
from ogrefield.training.match import Match
from ogrefield.view.bindings import ERRANDS
from ogrefield.view.hud.choices import Choice, ChoiceList
from ogrefield.view.widgets.ui import Ui

DIGITS = "1234567890"  # for the kinds of pickup


class Errands:
    def __init__(self, match: Match) -> None:
        self._match, digits = match, iter(DIGITS)
        errands = [
            Choice(name, ERRANDS[name].label, action=name)
            if name in ERRANDS
            else Choice(name, f"Fetch {name.removeprefix('nearest ')}", key=next(digits, ""))
            for name in orders_of(match.level)
        ]
        self._list = ChoiceList("Errands", errands, match.order)

    def take_input(self, ui: Ui) -> None:
        self._list.take_input(ui, self._match.orders())

    def draw(self, ui: Ui) -> None:
        self._list.draw(ui, self._match.orders(), self._match.standing_order)

"""All that floats over the field, back to front."""

from ogrefield.view.arena import Arena
from ogrefield.view.hud.defectors import draw_defectors
from ogrefield.view.hud.gains import Gains
from ogrefield.view.hud.news import News
from ogrefield.view.hud.signs import draw_signs
from ogrefield.view.hud.tags import draw_notes, draw_tags
from ogrefield.view.widgets.ui import Ui


class Overlays:
    def __init__(self) -> None:
        self._gains, self._news = Gains(), News()

    def draw(self, ui: Ui, arena: Arena, dt: float) -> None:
        draw_signs(ui, arena)
        draw_defectors(ui, arena)
        draw_tags(ui, arena)
        draw_notes(ui, arena)
        self._gains.draw(ui, arena, dt)
        self._news.draw(ui, arena, dt)

"""A badge in its new team's colour, by each ogre that has changed sides."""

import numpy as np

from ogrefield.view.arena import Arena
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

MOST = 40  # badges at once
BELOW_FEET = 18  # units; pins and gains are overhead
WIDEST = 150


def draw_defectors(ui: Ui, arena: Arena) -> None:
    ogres = list(arena.sides.defectors)
    if not ogres:
        return
    places, ahead = arena.project(arena.scene.ogre_positions[ogres])
    in_view = ahead & ((places >= 0) & (places <= ui.window[2:])).all(axis=1)
    for index in np.flatnonzero(in_view)[:MOST]:
        team, (x, y) = arena.sides.defectors[ogres[index]], places[index].tolist()
        text = f"joined {team.name}"
        rect = Rect.around((x, y + BELOW_FEET), min(ui.measure(text, theme.SMALL), WIDEST) + 16, 20)
        ui.box(rect, team.colour, 10)
        ui.text(text, rect.centre, theme.SMALL, theme.ink_on(team.colour), CENTRE, WIDEST)

"""The form for the level as a whole, shown while nothing is selected."""

from functools import partial
from typing import get_args

import numpy as np

from ogrefield.level.editing import changes
from ogrefield.level.editing.keys import set_key
from ogrefield.level.options import Option, options_of
from ogrefield.level.sections.arena import Palette
from ogrefield.view.editor.form import HEADER, ROW, ROW_GAP, Form, rows
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect

COLUMNS = 2
STOPS = 21  # along a number's slider
USUAL_SPAN = 10  # of a slider whose number has no limit
TIPS = [
    "Click an ogre or a group to change it.",
    "Drag it onto a group to move it there, or hold Shift to keep it in both.",
    "Drag one ogre onto another to make a team.",
    "Every change retrains the ogres. F1 lists the keys.",
]


def draw_level_form(form: Form, area: Rect) -> None:
    level, change = form.state.level, partial(form.state.change, changes.set_setting)
    form.field.draw(area._replace(height=HEADER), level.title, partial(change, "title"), theme.HEADING)
    area = area.below(HEADER + theme.GAP)
    form.text(
        next(rows(area)), "About", level.about, partial(change, "about"), "a sentence for the level picker"
    )
    area = area.below(ROW + ROW_GAP)
    palettes = dict.fromkeys(get_args(Palette), "")
    if palette := form.choice(form.label(next(rows(area)), "Palette"), palettes, level.field.palette):
        form.state.change(set_key, ("field", "palette"), palette)
    rest = _draw_options(form, area.below(ROW + ROW_GAP)).below(theme.PADDING)
    tips = TIPS[: max(int(rest.height // (theme.BODY.size * theme.LEADING)), 0)]
    form.ui.lines(tips, rest, theme.BODY, theme.MUTED)


def _draw_options(form: Form, area: Rect) -> Rect:
    """The wheel scrolls them if they don't all fit. Returns the room under them."""
    ui, options = form.ui, options_of(type(form.state.level))
    needed = -(-len(options) // COLUMNS)
    shown = min(needed, int((area.height + ROW_GAP) // (ROW + ROW_GAP)))
    scrolled = form.first_option_row - (ui.controls.wheel if ui.hovers(area) else 0)
    first = form.first_option_row = min(max(scrolled, 0), needed - shown)
    cells = (cell for row in rows(area) for cell in row.columns(COLUMNS, 20))
    for option, cell in zip(options[first * COLUMNS : (first + shown) * COLUMNS], cells, strict=False):
        _draw_option(form, cell, option)
    if needed > shown:
        step = area.height / needed
        ui.box(Rect(area.right + 5, area.y + first * step, 3, shown * step), theme.FAINT, 2)
    return area.below(shown * (ROW + ROW_GAP))


def _draw_option(form: Form, cell: Rect, option: Option) -> None:
    value = getattr(form.state.level, option.key)
    change = partial(form.state.change, changes.set_setting, option.key)
    if option.is_switch:
        form.switch(cell, option.title, bool(value), change)
    else:
        form.number(cell, option.title, value or 0, _stops(option), change)
    if option.description and form.ui.hovers(cell):
        form.ui.hint(option.description, cell)


def _stops(option: Option) -> list[float]:
    least = option.least or 0
    most = least + USUAL_SPAN if option.most is None else option.most
    return np.unique(np.linspace(least, most, STOPS).round(0 if option.is_whole else 3)).tolist()

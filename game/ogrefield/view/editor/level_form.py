"""The form for the level as a whole, shown while nothing is selected."""

from functools import partial

from ogrefield.level.editing import changes
from ogrefield.view.editor.form import HEADER, Form, rows
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect

SWITCHES = {
    "conductor": "A learner picks where new pickups appear",
    "crossbows": "Ogres may stun their rivals",
}
TIPS = [
    "Click an ogre or a group to change it.",
    "Drag it onto a group to move it there, or hold Shift to keep it in both.",
    "Drag one ogre onto another to make a team.",
    "Every change retrains the ogres. F1 lists the keys.",
]


def draw_level_form(form: Form, area: Rect) -> None:
    level, change = form.state.level, partial(form.state.change, changes.set_setting)
    form.field.draw(area._replace(height=HEADER), level.title, partial(change, "title"), theme.HEADING)
    row = rows(area.below(HEADER + theme.GAP))
    form.text(next(row), "About", level.about, partial(change, "about"), "a sentence for the level picker")
    for (key, hint), rect in zip(SWITCHES.items(), next(row).columns(len(SWITCHES), 20), strict=True):
        current = "on" if getattr(level, key) else "off"
        if switch := form.choice(form.label(rect, key.capitalize()), {"off": "", "on": hint}, current):
            change(key, switch == "on")
    form.ui.lines(TIPS, area.below(next(row).y - area.y + theme.PADDING), theme.BODY, theme.MUTED)

"""The form for an entry of `ogres`."""

from functools import partial

from ogrefield.level import Ogre, colours
from ogrefield.level.editing import changes
from ogrefield.view.editor.form import Form, rows
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect

COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100)
SPEEDS = (0.25, 0.4, 0.5, 0.6, 0.75, 0.9, 1, 1.1, 1.25, 1.5, 2, 2.5, 3)
WEIGHTS = (-2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2)
TRAITS = ("lazy", "sociable", "shy", "high_ground")
CONTROLS = (
    {"learn": "Learns what its groups ask", "player": "You steer it, in `play`"},
    {
        "nearest": "A script: always to the nearest pickup",
        "random": "A script: wanders",
        "tactician": "The strongest script",
    },
    {
        "uncontested": "A script: skips others' pickups",
        "polite": "A script: waits while its side leads",
        "careful": "A script: plans ahead for every relation",
    },
)
FIRST_CONDITION = "progress > 0.5"


def draw_ogre_form(form: Form, area: Rect, name: str) -> None:
    ogre, change = form.state.level.ogres[name], partial(form.state.change, changes.set_ogre, name)
    left, right = form.header(area, name).columns(2, 20)
    row = rows(left)
    form.number(next(row), "Count", ogre.count, COUNTS, partial(change, "count"))
    form.number(next(row), "Speed", ogre.speed, SPEEDS, partial(change, "speed"))
    if colour := _draw_swatches(form, next(row), ogre.colour):
        change("colour", colour)
    for options in CONTROLS:
        room = form.label(next(row), "Control" if options is CONTROLS[0] else "")
        if control := form.choice(room._replace(x=room.x - 24, width=room.width + 24), options, ogre.control):
            change("control", control)
    _draw_character(form, right, name, ogre)


def _draw_swatches(form: Form, row: Rect, current: str) -> str | None:
    picked = None
    for colour, rect in zip(colours.NAMED, row.columns(len(colours.NAMED), 2), strict=True):
        swatch = (
            rect.inset(-1) if colour == current or form.ui.hovers(rect) else rect.below(4)._replace(height=18)
        )
        form.ui.box(swatch, (*colours.rgb(colour), 1.0), 4)
        if colour == current:
            form.ui.box(swatch, theme.WHITE, 4, outline=1.5)
        if form.ui.clicked(rect):
            picked = colour
    return picked


def _draw_character(form: Form, area: Rect, name: str, ogre: Ogre) -> None:
    row, change = rows(area), form.state.change
    for trait in TRAITS:
        label, weight = trait.replace("_", " ").capitalize(), getattr(ogre.traits, trait, 0.0)
        form.number(next(row), label, weight, WEIGHTS, partial(change, changes.set_trait, name, trait))
    to, when = (ogre.defects.to, ogre.defects.when) if ogre.defects else ("", FIRST_CONDITION)
    defect = partial(change, changes.set_defection, name)
    form.text(next(row), "Defects to", to, lambda team: defect(team, when), "a team's name")
    if to:
        form.text(next(row), "when", when, partial(defect, to))

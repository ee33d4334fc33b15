"""The form for an entry of `ogres`."""

from collections.abc import Iterator
from functools import partial

from ogrefield.level import Ogre, colours
from ogrefield.level.editing import changes
from ogrefield.level.editing.completion import names_in_level
from ogrefield.level.editing.keys import set_key
from ogrefield.level.sections.camp import CARRY
from ogrefield.view.editor.form import ROW, ROW_GAP, Form, rows
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect

COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100)
SPEEDS = (0.25, 0.4, 0.5, 0.6, 0.75, 0.9, 1, 1.1, 1.25, 1.5, 2, 2.5, 3)
SIZES = (0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3)
LOADS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20)
WEIGHTS = (-2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2)
TRAITS = ("lazy", "sociable", "shy", "high_ground", "roaming")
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
SKILLS = {"-": "It learns"} | dict.fromkeys(
    "12345", "A ready-made brain that doesn't learn. 5 is the strongest"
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
    pages = {"Gear": _draw_gear, "Traits": _draw_traits, "Defects": _draw_defection}
    page = form.ogre_page or "Gear"
    form.ogre_page = form.choice(right._replace(height=ROW), dict.fromkeys(pages, ""), page) or page
    pages[page](form, rows(right.below(ROW + ROW_GAP)), name, ogre)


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


def _draw_gear(form: Form, row: Iterator[Rect], name: str, ogre: Ogre) -> None:
    state, level = form.state, form.state.level
    form.setting(ogre, ("ogres", name, "size"), SIZES)(next(row))
    if name in level.camp_of or ogre.carry != CARRY:
        form.setting(ogre, ("ogres", name, "carry"), LOADS)(next(row))
    weapons = [weapon for weapon, issued in (("club", level.clubs), ("crossbow", level.crossbows)) if issued]
    held = [weapon for weapon in weapons if getattr(ogre, weapon)]
    if weapons and (
        picked := form.toggles(form.label(next(row), "Armed with"), dict.fromkeys(weapons, ""), held)
    ):
        state.change(set_key, ("ogres", name, picked), False if picked in held else None)
    zones = dict.fromkeys(level.tile_map.zone_names if level.tile_map else (), "With none lit, in its camp")
    if zones and (picked := form.toggles(form.label(next(row), "Starts in"), zones, [ogre.start or ""])):
        state.change(set_key, ("ogres", name, "start"), None if picked == ogre.start else picked)
    if form.ui.button(next(row), "Make a team", hint="So that its ogres count as one side", font=theme.SMALL):
        state.make_team(name)


def _draw_traits(form: Form, row: Iterator[Rect], name: str, ogre: Ogre) -> None:
    for trait in TRAITS:
        label, weight = trait.replace("_", " ").capitalize(), getattr(ogre.traits, trait, 0.0)
        form.number(
            next(row), label, weight, WEIGHTS, partial(form.state.change, changes.set_trait, name, trait)
        )
    if form.state.level.uses_map_rules or ogre.skill:
        room = form.label(next(row), "Skill", 40)
        if skill := form.choice(room, SKILLS, str(ogre.skill or "-")):
            form.state.change(set_key, ("ogres", name, "skill"), int(skill) if skill.isdigit() else None)


def _draw_defection(form: Form, row: Iterator[Rect], name: str, ogre: Ogre) -> None:
    to, when = (ogre.defects.to, ogre.defects.when) if ogre.defects else ("", FIRST_CONDITION)
    defect = partial(form.state.change, changes.set_defection, name)
    form.text(next(row), "Defects to", to, lambda team: defect(team, when), "a team's name")
    if to:
        names = partial(names_in_level, form.state.level)
        form.formula(next(row), "when", when, partial(defect, to), names, {"score": "its own pickups"})

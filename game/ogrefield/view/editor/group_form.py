"""The form for a group: what it wants, and how much each member cares."""

import math
from functools import partial
from itertools import islice

from ogrefield.level.checking.sentences import measure_words
from ogrefield.level.editing import changes
from ogrefield.level.editing.completion import names_in_level
from ogrefield.level.sections.formula import MEASURES
from ogrefield.level.sections.group import wish_in_general
from ogrefield.view.editor.form import LABEL_WIDTH, ROW, ROW_GAP, Form, rows
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import RIGHT
from ogrefield.view.widgets.rect import Rect
from ogrefield_ai.groups.combining import COMBINING

HINTS = {name: f"It {wish_in_general(entry)}".replace("`", "") for name, entry in COMBINING.items()}
COMBINES_IN_A_ROW = 9
MEASURE_HINTS = {name: f"Goes by each member's {measure_words(name)[0]}" for name in MEASURES}
RATIOS = (0.25, 0.33, 0.5, 0.67, 0.75, 0.9, 1, 1.1, 1.2, 1.5, 2, 2.5, 3, 4, 5)
AFFILIATIONS = (0, 0.1, 0.25, 0.5, 1, 1.5, 2, 3, 4, 5)
CAPTION = 20


def draw_group_form(form: Form, area: Rect, name: str) -> None:
    level, change = form.state.level, form.state.change
    group = level.groups[name]
    row = rows(form.header(area, name))
    per_row = math.ceil(len(HINTS) / math.ceil(len(HINTS) / COMBINES_IN_A_ROW))
    for first in range(0, len(HINTS), per_row):
        if combine := form.choice(
            next(row), dict(islice(HINTS.items(), first, first + per_row)), group.combine
        ):
            change(changes.set_combine, name, combine)
    if group.measure != "score" or level.crossbows or level.clubs or level.camps or level.holds:
        room = form.label(next(row), "Measure")
        if measure := form.choice(room, MEASURE_HINTS, group.measure):
            change(changes.set_measure, name, measure)
    if group.formula:
        confirm = partial(change, changes.set_formula, name)
        form.formula(next(row), "Keep high", group.formula, confirm, partial(_possible_members, form, name))
    elif group.combining.uses_ratio:
        form.number(next(row), "Ratio", group.ratio, RATIOS, partial(change, changes.set_ratio, name))
    _draw_members(form, area.below(next(row).y - area.y), name, group.members)


def _possible_members(form: Form, group: str) -> dict[str, str]:
    return names_in_level(form.state.level, changes.with_groups_above(form.state.draft.data, group))


def _draw_members(form: Form, area: Rect, group: str, members: dict[str, float]) -> None:
    ui, state = form.ui, form.state
    ui.text("Affiliations: how much each member cares", (area.x, area.y + 9), theme.SMALL, theme.GOLD)
    room = int((area.height - CAPTION + ROW_GAP) // (ROW + ROW_GAP))
    scrolled = form.first_member - (ui.controls.wheel if ui.hovers(area) else 0)
    first = form.first_member = max(min(scrolled, len(members) - room), 0)
    if len(members) > room:
        place = f"{first + 1} to {first + room} of {len(members)}; scroll for more"
        ui.text(place, (area.right, area.y + 9), theme.TINY, theme.MUTED, RIGHT)
    shown = list(islice(members.items(), first, first + room))
    longest = max((ui.measure(member, theme.SMALL) for member, _ in shown), default=0)
    width = min(max(longest + theme.GAP, LABEL_WIDTH), area.width / 2)
    for (member, weight), row in zip(shown, rows(area.below(CAPTION)), strict=False):
        if ui.clicked(row._replace(width=width)):
            state.select(member)
        confirm = partial(state.change, changes.set_affiliation, group, member)
        form.number(row._replace(width=row.width - ROW - 6), member, weight, AFFILIATIONS, confirm, width)
        if ui.button(Rect(row.right - ROW, row.y, ROW, ROW), icon="close", hint="Take it out of this group"):
            state.change(changes.leave, member, group)

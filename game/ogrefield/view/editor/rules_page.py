"""The Rules page: the field, the clock, the weapons, and how long the ogres train."""

from functools import partial

from ogrefield.agents.budget import episode_work, planned_episodes
from ogrefield.level import Level
from ogrefield.level.editing.keys import set_key, set_length
from ogrefield.view.editor.form import Cell, Form, Line, line
from ogrefield.view.widgets.rect import Rect

STOPS: dict[str, dict[str, tuple[float, ...]]] = {
    "field": {
        "hills": (0, 2, 4, 6, 8, 12, 16, 24),
        "seed": tuple(range(1, 21)),
        "noise": (0, 0.1, 0.2, 0.3, 0.5),
        "size": (60, 80, 120, 160, 200, 250, 320, 400, 600),
    },
    "episode": {"seconds": (15, 30, 45, 60, 90, 120, 180, 240, 300), "actions": (25, 50, 100, 200, 300, 500)},
    "clubs": {
        "reach": (2, 3, 4, 5, 6, 8),
        "stun": (0, 0.5, 1, 2, 3, 5, 8),
        "reload": (1, 2, 3, 5, 8, 12),
        "spill": (0, 0.25, 0.5, 0.75, 1),
        "safe": (0, 2, 5, 10, 15, 20),
    },
    "crossbows": {
        "range": (10, 20, 30, 40, 60, 80),
        "stun": (0, 0.5, 1, 2, 3, 5, 8),
        "reload": (1, 2, 3, 5, 8, 12),
    },
}
MILLIONS = (0, 0.5, 1, 2, 4, 8, 15, 30, 60, 120)
MILLION = 1_000_000


def draw_rules_page(form: Form, area: Rect) -> None:
    level = form.state.level
    lines = [form.heading("The field"), *_in_pairs(_sliders(form, "field")[: 3 if level.map else 4])]
    lines += [form.heading("The clock: set one or the other"), *_in_pairs(_sliders(form, "episode"))]
    lines.append(form.heading("Weapons"))
    for weapon in ("clubs", "crossbows"):
        lines += _in_pairs([partial(_draw_weapon, form, weapon), *_sliders(form, weapon)])
    lines += [form.heading("Training"), Line(partial(_draw_training, form))]
    form.page(area, "rules", lines)


def _sliders(form: Form, name: str) -> list[Cell]:
    section, change = getattr(form.state.level, name), set_length if name == "episode" else set_key
    return [
        form.setting(section, (name, key), stops, change=change)
        for key, stops in STOPS[name].items()
        if section
    ]


def _in_pairs(cells: list[Cell]) -> list[Line]:
    cells = [*cells, lambda _: None]
    return [line(*pair) for pair in zip(cells[::2], cells[1::2], strict=False)]


def _draw_weapon(form: Form, weapon: str, row: Rect) -> None:
    issue = partial(form.state.change, set_key, (weapon,))
    form.switch(
        row, weapon.capitalize(), bool(getattr(form.state.level, weapon)), lambda on: issue(on or None)
    )
    form.explain(row, Level, weapon)


def _draw_training(form: Form, row: Rect) -> None:
    level, change = form.state.level, form.state.change
    steps = (
        planned_episodes(level) * episode_work(level)
        if level.learning.episodes is not None
        else level.learning.steps
    )

    def confirm(millions: float) -> bool:
        # A preset's own number of episodes would overrule the steps.
        if level.learning.episodes is not None:
            return change(set_key, ("learning", "episodes"), round(millions * MILLION / episode_work(level)))
        return change(set_key, ("learning", "steps"), round(millions * MILLION))

    form.number(row, "Millions of actions", round(steps / MILLION, 2), MILLIONS, confirm, 120)

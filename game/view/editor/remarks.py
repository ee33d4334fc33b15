"""What the editor says about the draft: badges on the diagram, and the words under it."""

from game.level.cautions import Caution
from game.level.group import TEAMS
from game.level.sentences import group_sentence
from game.view.editor.boxes import Badge, draw_badge
from game.view.editor.desk import Desk
from game.view.editor.trials import Trials
from game.view.widgets import theme
from game.view.widgets.rect import Rect
from game.view.widgets.theme import Colour
from game.view.widgets.ui import Ui

LINES = 3
HEIGHT = 62
ICONS: dict[Colour, Badge] = {theme.BAD: "error", theme.GOLD: "warning", theme.GOOD: "holds"}


class Remarks:
    def __init__(self, desk: Desk, trials: Trials) -> None:
        self._desk, self._trials = desk, trials
        self.badges: dict[str, Badge] = {}  # as of the last `draw`
        self._said = ("", theme.MUTED)
        self._about: object = None

    def draw(self, ui: Ui, area: Rect) -> None:
        desk, trials = self._desk, self._trials
        about = (desk.manuscript.draft, desk.selected, trials.after, trials.cautions)
        if about != self._about:
            self._about, self.badges, self._said = (
                about,
                _badges(desk, trials),
                _remark(desk, trials.cautions),
            )
        _draw_remark(ui, area, *(desk.news or self._said))


def _badges(desk: Desk, trials: Trials) -> dict[str, Badge]:
    faults = desk.manuscript.draft.faults
    holds = trials.after.holds if trials.after and not faults else {}
    found: dict[str, Badge] = {name: "holds" if kept else "fails" for name, kept in holds.items()}
    found |= {name: "warning" for caution in trials.cautions for name in caution.names}
    return found | dict.fromkeys(faults, "error")


def _draw_remark(ui: Ui, area: Rect, text: str, colour: Colour) -> None:
    ui.box(area, theme.faded(colour, 0.1), 9)
    indent = 36 if colour in ICONS else 12
    if colour in ICONS:
        draw_badge(ui, (area.x + 19, area.centre[1]), ICONS[colour])
    room = area.width - indent - 10
    lines = ui.wrap(text.replace("`", ""), theme.SMALL, room, LINES)
    top = area.centre[1] - len(lines) * theme.SMALL.size * theme.LEADING / 2
    ui.lines(lines, Rect(area.x + indent, top, room, area.height), theme.SMALL, colour)


def _remark(desk: Desk, cautions: list[Caution]) -> tuple[str, Colour]:
    """The most pressing thing to say, about the selection if it has one."""
    level, name, faults = desk.level, desk.selected, desk.manuscript.draft.faults
    if faults:
        return faults.get(name or "") or next(iter(faults.values())), theme.BAD
    if concerning := [caution for caution in cautions if name is None or name in caution.names]:
        return concerning[0].message, theme.GOLD
    if name is None:
        about = [other for other, group in reversed(level.groups.items()) if group.combine not in TEAMS]
    elif name in level.groups:
        about = [name]
    else:
        about = [other for other, group in level.groups.items() if name in group.members]
    said = " ".join(group_sentence(level, group) for group in about[:LINES])
    return said or f"No relation holds {name or 'anyone'} back.", theme.MUTED

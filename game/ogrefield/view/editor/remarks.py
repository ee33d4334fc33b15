"""What the editor says about the draft: badges on the diagram, and the words under it."""

from ogrefield.level.checking.cautions import Caution
from ogrefield.level.checking.sentences import group_sentence
from ogrefield.level.sections.group import TEAMS
from ogrefield.view.editor.boxes import Badge, draw_badge
from ogrefield.view.editor.editor_state import EditorState
from ogrefield.view.editor.trials import Trials
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.theme import Colour
from ogrefield.view.widgets.ui import Ui

LINES = 3
HEIGHT = 62
ICONS: dict[Colour, Badge] = {theme.BAD: "error", theme.GOLD: "warning", theme.GOOD: "holds"}


class Remarks:
    def __init__(self, state: EditorState, trials: Trials) -> None:
        self._state, self._trials = state, trials
        self.badges: dict[str, Badge] = {}  # as of the last `draw`
        self._said = ("", theme.MUTED)
        self._about: object = None

    def draw(self, ui: Ui, area: Rect, tip: str = "") -> None:
        """A `tip` takes the place of the hierarchy's sentences."""
        state, trials = self._state, self._trials
        about = (state.draft, state.selected, trials.after, trials.cautions)
        if about != self._about:
            self._about, self.badges, self._said = (
                about,
                _badges(state, trials),
                _remark(state, trials.cautions),
            )
        text, colour = self._said
        _draw_remark(ui, area, *(state.news or (tip if tip and colour == theme.MUTED else text, colour)))


def _badges(state: EditorState, trials: Trials) -> dict[str, Badge]:
    faults = state.draft.faults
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


def _remark(state: EditorState, cautions: list[Caution]) -> tuple[str, Colour]:
    """The most pressing thing to say, about the selection if it has one."""
    level, name, faults = state.level, state.selected, state.draft.faults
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

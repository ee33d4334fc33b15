"""The results before and after the latest change: pickups, and whether each relation holds."""

from ogrefield.level.checking.sentences import gap_ends
from ogrefield.view.editor.boxes import draw_badge, fill_of
from ogrefield.view.editor.editor_state import EditorState
from ogrefield.view.editor.trials import Result, Trials
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import RIGHT
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

ROW = 23
COLUMN, NOTE_WIDTH = 116, 400
HEADER, FOOTER = 26, 24


class ResultsPanel:
    def __init__(self, ui: Ui, state: EditorState, trials: Trials) -> None:
        self._ui, self._state, self._trials = ui, state, trials
        self._first = 0
        self._listed: list[tuple[str, str]] = []  # a name, and a note if the row is one on it
        self._listed_for: object = None

    def draw(self, room: Rect) -> None:
        """From the top of the room, and only as far down as it needs."""
        ui, names = self._ui, self._names()
        fixed = HEADER + ROW + FOOTER + 2 * theme.PADDING
        shown = min(len(names), int((room.height - fixed) // ROW))
        area = ui.panel(room._replace(height=fixed + shown * ROW), colour=theme.SOLID_PANEL)
        scrolled = self._first - (ui.controls.wheel if ui.hovers(area) else 0)
        self._first = min(max(scrolled, 0), len(names) - shown)

        ui.text("Each episode", (area.x, area.y + 8), theme.LABEL)
        total = Rect(area.x, area.y + HEADER, area.width, ROW)
        ui.text("All pickups", (total.x, total.centre[1]), theme.BODY, theme.GOLD)
        for result, heading, right in self._columns(area):
            ui.text(heading, (right, area.y + 8), theme.LABEL, theme.MUTED, RIGHT)
            pickups = f"{result.pickups:,.1f}" if result else "·"
            ui.text(pickups, (right, total.centre[1]), theme.BODY, theme.GOLD, RIGHT)
        for index, (name, note) in enumerate(names[self._first : self._first + shown], 1):
            row = total._replace(y=total.y + index * ROW)
            if note:
                ui.text(note, (row.x + 16, row.y + 9), theme.SMALL, theme.MUTED, room=row.width - 16)
            else:
                self._draw_row(row, name)
        if len(names) > shown:
            step = shown * ROW / len(names)
            ui.box(Rect(area.right + 5, total.bottom + self._first * step, 3, shown * step), theme.FAINT, 2)
        self.draw_state(area.below(area.height - FOOTER + 8))

    def _names(self) -> list[tuple[str, str]]:
        """Relations that fail come first."""
        state, latest = self._state, self._trials.latest or self._trials.before
        if self._listed_for != (state.draft, latest):
            self._listed_for = (state.draft, latest)
            names = dict.fromkeys(
                [*(latest.figures if latest else ()), *state.level.groups, *state.level.ogres]
            )
            holds = latest.holds if latest else {}
            gaps, self._listed = self._trials.latest.gaps if self._trials.latest else {}, []
            for name in sorted(filter(state.has, names), key=lambda name: holds.get(name, True)):
                self._listed.append((name, ""))
                if name in gaps and name in state.level.groups and state.level.groups[name].members:
                    note = f"gap {gaps[name]:,.1f} {gap_ends(state.level, name)}"
                    self._listed += [(name, part) for part in self._ui.wrap(note, theme.SMALL, NOTE_WIDTH, 2)]
        return self._listed

    def _columns(self, area: Rect) -> list[tuple[Result | None, str, float]]:
        return [
            (self._trials.before, "Before", area.right - COLUMN),
            (self._trials.latest, "So far" if self._trials.so_far else "After", area.right),
        ]

    def _draw_row(self, row: Rect, name: str) -> None:
        ui, middle = self._ui, row.centre[1]
        if name == self._state.selected or ui.hovers(row):
            ui.box(Rect(row.x - 5, row.y, row.width + 10, row.height), theme.WELL, 6)
        if ui.clicked(row):
            self._state.select(name)
        ui.dot((row.x + 5, middle), 5, theme.vivid(fill_of(self._state.level, name)[:3]))
        before = self._trials.before and self._trials.before.figures.get(name)
        taken = min(ui.measure(before or "", theme.BODY) + 30, COLUMN)
        ui.text(name, (row.x + 16, middle), theme.BODY, room=row.width - COLUMN - taken - 16)
        for result, _, right in self._columns(row):
            figure, holds = (result.figures.get(name), result.holds.get(name)) if result else (None, None)
            ink, room = theme.WHITE if result is self._trials.latest else theme.MUTED, COLUMN - 26
            ui.text(figure or "·", (right, middle), theme.BODY, ink, RIGHT, room)
            if figure and holds is not None:
                left = right - min(ui.measure(figure, theme.BODY), room) - 12
                draw_badge(ui, (left, middle), "holds" if holds else "fails", 0.8)

    def draw_state(self, row: Rect) -> None:
        ui, loader, result, colour = self._ui, self._trials.loader, self._trials.after, theme.MUTED
        if self._state.draft.faults:
            words = "The match shows the last finished level"
        elif loader.error:
            words, colour = loader.error, theme.BAD
        elif result and result.holds:
            kept, judged = sum(result.holds.values()), len(result.holds)
            words = "Every relation holds" if kept == judged else f"{judged - kept} of {judged} not holding"
            colour = theme.GOOD if kept == judged else theme.BAD
        elif result:
            words = "Trained and tested"
        else:
            words = {"compiling": "Getting ready", "training": "Training"}.get(
                loader.training.stage, "Testing"
            )
            ui.bar(Rect(row.x + 100, row.centre[1] - 3, row.width - 100, 6), loader.training.progress)
        ui.text(words, (row.x, row.centre[1]), theme.SMALL, colour, room=row.width)

"""The card on which a commander arranges the clan, by answering the level's questions."""

from collections.abc import Collection

from ogrefield.errors import InputError
from ogrefield.level import Level, arranged
from ogrefield.view.hud.goal import LINE
from ogrefield.view.hud.orders import as_label
from ogrefield.view.screens.briefing import BUTTON_HEIGHT, INSIDE, WIDTH, draw_story, story_height
from ogrefield.view.screens.mission import Mission
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

ACROSS, SHORT = 3, 15  # answers in a row, if they have at most so many letters
ANSWER_ROW = 34
QUESTION = 26
ABOUT = 36


class Arranging:
    def __init__(self, level: Level) -> None:
        self._written = level
        self._answers = {question: next(iter(answers)) for question, answers in level.command.items()}
        self.level = level  # as it was last soundly arranged
        self._clash = ""
        self._scrolled = 0.0
        self._arrange()

    def draw(self, ui: Ui, mission: Mission) -> bool:
        """Returns whether the player is done."""
        level, clash = self._written, ui.wrap(self._clash, theme.BODY, INSIDE, 4)
        content = story_height(ui, level) + 8 + sum(_height(each) for each in level.command.values())
        foot = BUTTON_HEIGHT + LINE * len(clash) + 8
        height = min(content + foot + 40, ui.window.height - 2 * theme.MARGIN)
        card = Rect(theme.MARGIN, (ui.window.height - height) / 2, WIDTH, height)
        inside = ui.panel(card, colour=theme.SOLID_PANEL).inset(8)
        ui.navigable = True
        self._draw_scrolling(ui, inside._replace(height=inside.height - foot), content, mission)
        ui.lines(clash, inside.below(inside.height - foot + 4), theme.BODY, theme.BAD)
        button = inside.below(inside.height - BUTTON_HEIGHT)
        return ui.button(button, "Let them learn", primary=True, enabled=not clash, font=theme.HEADING)

    def _draw_scrolling(self, ui: Ui, frame: Rect, content: float, mission: Mission) -> None:
        """What doesn't fit starts with its end in view, since that is what must be answered."""
        spare = max(content - frame.height, 0)
        self._scrolled = min(max(self._scrolled + 40 * ui.controls.wheel * ui.hovers(frame), 0), spare)
        if spare > 1:
            share = frame.height / content
            top = frame.y + (spare - self._scrolled) * share
            ui.box(Rect(frame.right + 8, top, 4, frame.height * share), theme.FAINT, 2)
        with ui.clipped(frame.inset(-4)):
            area = draw_story(ui, frame.below(self._scrolled - spare), self._written, mission).below(8)
            for question, answers in self._written.command.items():
                self._draw_question(ui, area, question, frame)
                area = area.below(_height(answers))

    def _draw_question(self, ui: Ui, area: Rect, question: str, frame: Rect) -> None:
        answers = self._written.command[question]
        ui.text(question, (area.x, area.y + 12), theme.LABEL, theme.GOLD, room=area.width)
        across = _across(answers)
        for index, name in enumerate(answers):
            row = area.below(QUESTION + index // across * ANSWER_ROW)._replace(height=ANSWER_ROW - 4)
            rect, is_chosen = row.columns(across, 4)[index % across], name == self._answers[question]
            if ui.button(rect, as_label(name), chosen=is_chosen, enabled=frame.holds(rect.centre)):
                self._answers[question] = name
                self._arrange()
        about = ui.wrap(answers[self._answers[question]].about, theme.SMALL, area.width, 2)
        ui.lines(about, area.below(_height(answers) - ABOUT), theme.SMALL, theme.MUTED)

    def _arrange(self) -> None:
        try:
            self.level, self._clash = arranged(self._written, self._answers), ""
        except InputError as error:
            self._clash = str(error)


def _across(answers: Collection[str]) -> int:
    most = ACROSS if len(answers) != ACROSS + 1 and max(map(len, answers)) <= SHORT else ACROSS - 1
    return min(len(answers), most)


def _height(answers: Collection[str]) -> float:
    return QUESTION + -(-len(answers) // _across(answers)) * ANSWER_ROW + ABOUT

"""The level's goal and its further stars, each lit while it is met, with how far it has come."""

from collections.abc import Sequence
from itertools import zip_longest

from ogrefield.level import Level
from ogrefield.training.goals import JUDGING_TICKS, Check, Result
from ogrefield.training.match import Match
from ogrefield.view.numbers import score_text
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import RIGHT
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.stars import draw_star
from ogrefield.view.widgets.ui import CAPTION_HEIGHT, Ui

WIDTH = 296
INDENT, TALLY = 26, 38
MOST_LINES = 3  # for each star
LINE = theme.BODY.size * theme.LEADING


def unjudged_checks(level: Level) -> list[Check]:
    """For before a match. Lit, they show what can be won."""
    return [Check(text, True) for text in (level.goal.wording, *level.goal.stars)] if level.goal else []


def checks_height(ui: Ui, checks: Sequence[Check], width: float) -> float:
    return sum(
        LINE * len(ui.wrap(text, theme.BODY, width - INDENT - TALLY, MOST_LINES)) + 4 for text, _ in checks
    )


def draw_checks(ui: Ui, area: Rect, checks: Sequence[Check], tallies: Sequence[float | None] = ()) -> Rect:
    """Returns the room that is left below."""
    for index, ((text, met), tally) in enumerate(zip_longest(checks, tallies)):
        lines = ui.wrap(text, theme.BODY, area.width - INDENT - TALLY, MOST_LINES)
        if tally is not None:
            at = (area.right, area.y + LINE / 2)
            ui.text(score_text(tally), at, theme.LABEL, theme.GOLD if met else theme.WHITE, RIGHT, TALLY)
        draw_star(ui, (area.x + 9, area.y + LINE / 2), 9, met)
        beside = area._replace(x=area.x + INDENT, width=area.width - INDENT)
        ui.lines(lines, beside, theme.BODY, theme.MUTED if index else theme.WHITE)
        area = area.below(LINE * len(lines) + 4)
    return area


class GoalPanel:
    def __init__(self) -> None:
        self._judged: object = None
        self._result: Result | None = None

    def draw(self, ui: Ui, match: Match) -> float:
        """At the top left. Returns where what comes under it may begin."""
        if (now := (match, match.episode, match.tick // JUDGING_TICKS, match.over)) != self._judged:
            self._judged, self._result = now, match.result()
        if (result := self._result) is None:
            return theme.MARGIN
        height = checks_height(ui, result.checks, WIDTH - 2 * theme.PADDING) + CAPTION_HEIGHT + 18
        rect = Rect(theme.MARGIN, theme.MARGIN, WIDTH, height)
        inside = ui.panel(rect, match.level.title)
        ui.memo("goal", result, lambda: draw_checks(ui, inside, result.checks, result.tallies))
        return rect.bottom + theme.GAP

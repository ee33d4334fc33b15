"""The card at the end of a match: who won, and on a level with a goal its stars and what decided it."""

from collections.abc import Sequence

from ogrefield.training.goals import Result
from ogrefield.view.hud.goal import LINE, checks_height, draw_checks
from ogrefield.view.hud.score_chart import draw_score_chart
from ogrefield.view.numbers import score_text
from ogrefield.view.sides import Sides
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE, RIGHT
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.stars import draw_stars
from ogrefield.view.widgets.ui import Ui

WIDTH = 420
INSIDE = WIDTH - 4 * theme.PADDING
HEAD, STARS_HEIGHT = 56, 76
ROW = 28
WIDEST_NAME = 210
CHART_HEIGHT = 96
REASON_LINES = 5
BUTTON_ROW = 44


def verdict(sides: Sides, player: int | None, result: Result | None = None) -> tuple[str, str]:
    """The headline, and the sound that goes with it."""
    if result:
        return ("You win!", "win") if result.won else ("A draw" if result.drawn else "You lose", "lose")
    leaders = sides.leaders()
    if len(sides.all) == 1 or player is None:
        return f"{score_text(sides.scores.sum())} collected", "win"
    if sides.side_of(player) not in leaders:
        return "You lose", "lose"
    return ("You win!" if len(leaders) == 1 else "A draw"), "win"


def draw_results(
    ui: Ui, sides: Sides, player: int | None, result: Result | None, lit: int, note: str, button_rows: int
) -> Sequence[Rect]:
    """`lit` stars are shown so far, over a `note`. Returns the rows that are left for buttons."""
    shown = sorted(sides.shown(), key=lambda index: -sides.scores[index])
    reason = ui.wrap(result.reason, theme.BODY, INSIDE, REASON_LINES) if result else []
    judged = (
        STARS_HEIGHT + checks_height(ui, result.checks, INSIDE) + LINE * len(reason) + 16 if result else 0
    )
    height = 4 * theme.PADDING + HEAD + judged + button_rows * BUTTON_ROW + 6
    # The standings and their chart take such room as is left.
    shown = shown[: max(int((ui.window.height - height) // ROW), 0)]
    height += len(shown) * ROW
    chart_height = CHART_HEIGHT * (height + CHART_HEIGHT <= ui.window.height)
    # To one side, so that the winners can be seen cheering.
    card = Rect.around((ui.window.right - 40 - WIDTH / 2, ui.window.height / 2), WIDTH, height + chart_height)
    area = ui.panel(card, colour=theme.SOLID_PANEL).inset(theme.PADDING)
    headline, sound = verdict(sides, player, result)
    ui.text(
        headline,
        (area.centre[0], area.y + 22),
        theme.BANNER,
        theme.GOLD if sound == "win" else theme.WHITE,
        CENTRE,
    )
    area = area.below(HEAD)
    if result:
        draw_stars(ui, (area.centre[0], area.y + 22), 23, lit, result.most_stars)
        ui.text(note, (area.centre[0], area.y + 59), theme.SMALL, theme.GOLD, CENTRE, area.width)
        area = draw_checks(ui, area.below(STARS_HEIGHT), result.checks, result.tallies).below(6)
        ui.lines(reason, area)
        area = area.below(LINE * len(reason) + 10)
    longest = max((ui.measure(sides.all[index].name, theme.LABEL) for index in shown), default=0)
    for index in shown:
        _draw_standing(ui, area._replace(height=ROW), sides, index, min(longest + 1, WIDEST_NAME))
        area = area.below(ROW)
    if chart_height:
        draw_score_chart(ui, area.below(4)._replace(height=chart_height - 4), sides)
    area = area.below(chart_height + 12)
    return [area.below(row * BUTTON_ROW)._replace(height=BUTTON_ROW - 6) for row in range(button_rows)]


def _draw_standing(ui: Ui, row: Rect, sides: Sides, index: int, name_width: float) -> None:
    side, middle = sides.all[index], row.centre[1]
    ui.text(side.name, (row.x, middle), theme.LABEL, room=name_width)
    share = sides.scores[index] / max(sides.scores.max(), 1)
    ui.bar(
        Rect(row.x + name_width + 10, middle - 6, row.width - name_width - 68, 12),
        share,
        theme.vivid(side.rgb),
    )
    ui.text(score_text(sides.scores[index]), (row.right, middle), theme.HEADING, align=RIGHT)

"""The card at the end of a round."""

from ogrefield.view.hud.score_chart import draw_score_chart
from ogrefield.view.numbers import score_text
from ogrefield.view.sides import Sides
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE, RIGHT
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

WIDTH = 400
ROW = 32
WIDEST_NAME = 210
CHART_HEIGHT = 110
BUTTON_HEIGHT = 42
AGAIN, SAVE, LEAVE, BACK = "Play again", "Save replay", "Title screen", "Back to the editor"


def verdict(sides: Sides, player: int) -> tuple[str, str]:
    """The headline, and the sound that goes with it."""
    leaders = sides.leaders()
    if len(sides.all) == 1:
        return f"{score_text(sides.scores[0])} collected", "win"
    if sides.side_of(player) not in leaders:
        return "You lose", "lose"
    return ("You win!" if len(leaders) == 1 else "A draw"), "win"


def draw_results(
    ui: Ui, sides: Sides, player: int, difficulties: list[str], difficulty: str, leave: str
) -> str | None:
    """Returns the button that was pressed, or the difficulty that was picked."""
    shown = sorted(sides.shown(), key=lambda index: -sides.scores[index])
    rows = 3 if difficulties else 2
    height = 104 + len(shown) * ROW + CHART_HEIGHT + 12 + rows * (BUTTON_HEIGHT + theme.GAP)
    # To one side, so that the winners can be seen cheering.
    card = Rect.around((ui.window.right - 48 - WIDTH / 2, ui.window.height / 2), WIDTH, height)
    inside = ui.panel(card, colour=theme.SOLID_PANEL).inset(12)
    headline, sound = verdict(sides, player)
    colour = theme.GOLD if sound == "win" else theme.WHITE
    ui.text(headline, (inside.centre[0], inside.y + 22), theme.BANNER, colour, CENTRE)
    longest = max(ui.measure(sides.all[index].name, theme.LABEL) for index in shown)
    for place, index in enumerate(shown):
        row = Rect(inside.x, inside.y + 62 + place * ROW, inside.width, ROW)
        _draw_standing(ui, row, sides, index, min(longest + 1, WIDEST_NAME))
    chart = Rect(inside.x, inside.y + 68 + len(shown) * ROW, inside.width, CHART_HEIGHT)
    draw_score_chart(ui, chart, sides)
    row = Rect(inside.x, chart.bottom + 12, inside.width, BUTTON_HEIGHT)
    pressed = [AGAIN] if ui.button(row, AGAIN, primary=True, font=theme.HEADING) else []
    row = row._replace(y=row.bottom + theme.GAP)
    if difficulties:
        pressed += {ui.choice(row, difficulties, difficulty)} - {difficulty}
        row = row._replace(y=row.bottom + theme.GAP)
    pressed += [
        label for label, rect in zip((SAVE, leave), row.columns(2, 4), strict=True) if ui.button(rect, label)
    ]
    return next(iter(pressed), None)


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

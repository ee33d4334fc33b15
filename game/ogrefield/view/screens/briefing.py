"""The card before a mission: its story, its goal and its orders, beside a view of the map."""

from ogrefield.level import Level
from ogrefield.view.bindings import ORDERS
from ogrefield.view.hud.goal import LINE, checks_height, draw_checks, unjudged_checks
from ogrefield.view.hud.orders import as_label
from ogrefield.view.screens.mission import Mission
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import RIGHT
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

WIDTH = 420
INSIDE = WIDTH - 40
HEAD = 62
MOST_LINES = 9
ORDER_ROW = 26
BUTTON_HEIGHT = 44


def story_height(ui: Ui, level: Level) -> float:
    return HEAD + LINE * len(_story(ui, level)) + 10 + checks_height(ui, unjudged_checks(level), INSIDE)


def draw_story(ui: Ui, area: Rect, level: Level, mission: Mission) -> Rect:
    """Returns the room that is left below."""
    ui.text(mission.place, (area.x, area.y + 6), theme.SMALL, theme.GOLD, room=area.width - 130)
    ui.text(mission.best_text, (area.right, area.y + 6), theme.SMALL, theme.MUTED, RIGHT)
    ui.text(level.title, (area.x, area.y + 34), theme.SCORE, room=area.width)
    lines = _story(ui, level)
    ui.lines(lines, area.below(HEAD))
    return draw_checks(ui, area.below(HEAD + LINE * len(lines) + 10), unjudged_checks(level))


def draw_briefing(ui: Ui, level: Level, mission: Mission, is_ready: bool) -> bool:
    """Returns whether the player has chosen to start."""
    orders = len(level.orders) * ORDER_ROW + 34 * bool(level.orders)
    height = story_height(ui, level) + orders + BUTTON_HEIGHT + 54
    card = Rect(2 * theme.MARGIN, (ui.window.height - height) / 2, WIDTH, height)
    inside = ui.panel(card, colour=theme.SOLID_PANEL).inset(8)
    rest = draw_story(ui, inside, level, mission)
    if level.orders:
        ui.text("Your clan's orders", (rest.x, rest.y + 18), theme.LABEL)
    for index, ((name, order), action) in enumerate(zip(level.orders.items(), ORDERS, strict=False)):
        key, label = ui.controls.label(action), as_label(name)
        cap = Rect(rest.x, rest.y + 34 + index * ORDER_ROW, max(22, ui.measure(key, theme.SMALL) + 8), 22)
        ui.key_cap(cap, key)
        words = f"{label}: {order.about}" if order.about else label
        ui.text(words, (cap.right + 8, cap.centre[1]), theme.SMALL, room=rest.right - cap.right - 8)
    ui.navigable, foot = True, inside.below(inside.height - BUTTON_HEIGHT)
    label = "Start" if is_ready else "Getting ready…"
    return ui.button(foot, label, primary=True, enabled=is_ready, font=theme.HEADING)


def _story(ui: Ui, level: Level) -> list[str]:
    return ui.wrap(level.briefing or level.about, theme.BODY, INSIDE, MOST_LINES)

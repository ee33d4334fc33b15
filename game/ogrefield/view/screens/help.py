"""The help page: what the game is, and its keys."""

from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

Keys = dict[str, dict[str, str]]  # under each heading, what each key does. {sprint} is that action's key

WIDTH = 860
ABOVE_KEYS = 118  # the story and the headings
ROW = 26
KEY_WIDTH = 138
STORY = (
    "Ogres collect pickups. The level puts them in groups, and says what each group wants: a high total, "
    "level scores, or one side ahead. Nobody tells them how: they learn it. When you play, you count too."
)
FORAGING_KEYS: Keys = {
    "Playing": {
        "{forwards} {left} {back} {right}, arrows": "Walk",
        "{sprint}, left trigger": "Sprint, and be winded after",
        "Drag, {look left}, {look right}": "Look round",
        "Wheel": "Zoom",
        "{attack}": "Club or shoot a rival",
        "{order 1}, {order 2}, {order 3} …": "Give one of the listed orders or errands",
        "{replay}": "Save a replay",
        "Esc": "Menu",
        "F11, Alt+Enter": "Full screen",
        "Left, right stick": "Walk, look round",
        "X, right trigger": "Club or shoot",
        "LB, RB, A": "Choose an order, and give it",
        "D-pad, A, B": "Menus",
        "Start": "Pause",
    },
    "Watching": {
        "Click, Tab": "Inspect an ogre",
        "T": "Take that ogre over, or give it back",
        "Drag, wheel": "Turn and zoom the camera",
        "{forwards} {left} {back} {right}, right drag": "Move the camera",
        "C": "Orbit, follow or overhead",
        "Space, full stop": "Pause, single step",
        "+, −": "Faster, slower",
        "L": "Start untrained, and learn on screen",
        "K, {replay}": "Save the run, save a replay",
        "Left, right": "Seek in a replay",
        "G": "Widen a large hierarchy",
        "V": "Hide the panels",
    },
}


def help_size(keys: Keys) -> tuple[float, float]:
    return WIDTH, ABOVE_KEYS + ROW * max(map(len, keys.values()))


def draw_help(ui: Ui, area: Rect, keys: Keys, story: str) -> None:
    bound = ui.controls.labels
    ui.lines(ui.wrap(story, theme.BODY, area.width, 3), area, theme.BODY, theme.MUTED)
    for (heading, rows), column in zip(keys.items(), area.below(66).columns(len(keys), 24), strict=True):
        ui.text(heading, (column.x, column.y + 10), theme.HEADING, theme.GOLD)
        for index, (key, effect) in enumerate(rows.items()):
            cap = Rect(column.x, column.y + 32 + index * ROW, KEY_WIDTH, ROW - 4)
            ui.key_cap(cap, key.format_map(bound))
            ui.text(effect, (cap.right + 12, cap.centre[1]), theme.BODY)

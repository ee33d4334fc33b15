"""A line under the scoreboard for each turn in a match: a raid, a capture, a chest lifted, a sack spilt."""

from collections.abc import Iterator

from ogrefield.view.arena import Arena
from ogrefield.view.numbers import score_text
from ogrefield.view.scene import Happening
from ogrefield.view.scene.looks import Shape
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

SECONDS = 3.0
MOST_LINES = 2
FASTEST = 4  # times normal speed; any faster and nobody could read them
FEW = 24  # ogres; in a crowd there is news only of the player and the selected ogre
TOP, ROW, WIDEST = 112, 28, 440


class News:
    def __init__(self) -> None:
        self._lines: dict[str, tuple[float, theme.Colour]] = {}  # the age of each

    def draw(self, ui: Ui, arena: Arena, dt: float) -> None:
        lines = {
            text: (age + dt, colour) for text, (age, colour) in self._lines.items() if age + dt < SECONDS
        }
        for ogre, text in _headlines(arena) if arena.playback.speed <= FASTEST else ():
            if len(arena.positions) <= FEW or ogre in (arena.feed.player, arena.selected):
                lines[text] = 0.0, theme.vivid(arena.colours[ogre].tolist())
        self._lines = dict(list(lines.items())[-MOST_LINES:])
        for row, (text, (age, colour)) in enumerate(self._lines.items()):
            opacity, width = min(6 * (1 - age / SECONDS), 1), min(ui.measure(text, theme.BODY), WIDEST)
            rect = Rect.around((ui.window.width / 2, TOP + row * ROW), width + 26, ROW - 3)
            ui.box(rect, theme.faded(theme.PANEL, opacity), 12)
            ui.box(rect, theme.faded(colour, opacity), 12, outline=1.5)
            ui.text(text, rect.centre, theme.BODY, theme.faded(theme.WHITE, opacity), CENTRE, WIDEST)


def _headlines(arena: Arena) -> Iterator[tuple[int, str]]:
    """Each with the ogre that it is about."""
    name, lifters = arena.cast.name_of, dict[tuple[float, float], list[int]]()
    for event in arena.events:
        if event.look.shape is Shape.CHEST:
            lifters.setdefault(event.position, []).append(event.ogre)
        elif event.kind is Happening.RAID and 0 <= event.subject < len(arena.positions):
            camp = arena.cast.camp_of(arena.snapshot, event.subject)
            owner = name(event.subject) if camp is None else list(arena.level.camps)[camp]
            yield event.ogre, f"{name(event.ogre)} raids the camp of {owner}"
        elif event.kind is Happening.CAPTURE:
            yield event.ogre, f"{name(event.ogre)} takes the hold"
        elif event.kind is Happening.SPILL:
            yield event.ogre, f"{name(event.ogre)} is hit, and drops {score_text(event.amount)}"
    for first, *others in lifters.values():
        helpers = name(others[0]) if len(others) == 1 else f"{len(others)} more"
        yield first, f"{name(first)} and {helpers} lift a chest"

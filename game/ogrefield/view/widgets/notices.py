"""Messages near the top of the window: passing news, an error that stays, and work in progress."""

from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.theme import Colour
from ogrefield.view.widgets.ui import Ui

TOP = 104  # under the scores
WIDTH = 580
SECONDS = 5.0
MOST_LINES = 8


class Notices:
    def __init__(self) -> None:
        self._news: list[tuple[str, Colour, float]] = []  # with the clock's time at which each goes
        self._standing: list[tuple[str, Colour, float | None]] = []
        self._clock = 0.0

    def tell(self, text: str, colour: Colour = theme.WHITE) -> None:
        """For a few seconds."""
        self._news = [*self._news[-1:], (text, colour, self._clock + SECONDS)]

    def complain(self, text: str) -> None:
        self.tell(text, theme.BAD)

    def hold(self, text: str, colour: Colour = theme.WHITE, progress: float | None = None) -> None:
        """For this frame only."""
        self._standing.append((text, colour, progress))

    def draw(self, ui: Ui, dt: float) -> None:
        self._clock += dt
        self._news = [news for news in self._news if news[2] > self._clock]
        top: float = TOP
        for text, colour, progress in [*self._standing, *((text, ink, None) for text, ink, _ in self._news)]:
            top = _draw_notice(ui, top, text, colour, progress) + theme.GAP
        self._standing = []


def _draw_notice(ui: Ui, top: float, text: str, colour: Colour, progress: float | None) -> float:
    lines = ui.wrap(text, theme.BODY, WIDTH, MOST_LINES)
    width = min(max([ui.measure(line, theme.BODY) for line in lines], default=0) + 1, WIDTH)
    width = width if progress is None else max(width, 260)
    height = len(lines) * theme.BODY.size * theme.LEADING + (0 if progress is None else 14)
    inside = Rect((ui.window.width - width) / 2, top + 10, width, height)
    rect = Rect(inside.x - 18, top, width + 36, height + 20)
    ui.box(rect, theme.SOLID_PANEL, theme.RADIUS)
    if colour == theme.BAD:
        ui.box(rect, colour, theme.RADIUS, outline=1.5)
    if len(lines) == 1:
        ui.text(lines[0], (rect.centre[0], inside.y + 10), theme.BODY, colour, CENTRE, width)
    else:
        ui.lines(lines, inside, theme.BODY, colour)
    if progress is not None:
        ui.bar(Rect(inside.x, inside.bottom - 8, width, 6), progress)
    return rect.bottom

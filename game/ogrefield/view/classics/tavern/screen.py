"""Playing backgammon against the ogre, or watching it play both sides."""

from collections.abc import Sequence
from typing import ClassVar

from ogrefield.classics.tavern.match import TavernMatch
from ogrefield.classics.tavern.rules import BAR, OFF, PLACES, facing
from ogrefield.classics.tavern.turn import Move
from ogrefield.level.checking.outline import counted
from ogrefield.view.app import App
from ogrefield.view.classics.panels import BAR_HEIGHT, WIDTH, Card, draw_cards, draw_prompt
from ogrefield.view.classics.screen import ClassicScreen
from ogrefield.view.classics.tavern.match_timeline import NEAR, TavernTimeline
from ogrefield.view.classics.tavern.odds import Odds
from ogrefield.view.classics.tavern.room import COLOURS, Room
from ogrefield.view.screens.help import Keys
from ogrefield.view.sources import ClassicSource
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.rect import Rect

SOUNDS = {
    "roll": ("tick", 0.8, 1.5),
    "move": ("click", 1, 0.6),
    "hit": ("stun", 0.7, 1),
    "start": ("start", 0.6, 1),
    "win": ("win", 1, 1),
    "lose": ("lose", 1, 1),
}
VICTORIES = ("", "the game", "a gammon", "a backgammon")  # by points
NUMBERS = (0.95, 0.85, 0.66, 0.9)


class TavernScreen(ClassicScreen):
    story = (
        "Bring the ivory checkers round from 24 to the points 6 to 1, then bear them off. A lone checker "
        "can be hit, and must enter again from the bar. A gammon counts 2 points and a backgammon 3."
    )
    keys: ClassVar[Keys] = {
        "Playing": {
            "Click": "Pick a checker up, put it down",
            "Space, Enter": "Roll, or end the turn",
            "U, Backspace": "Undo a move",
            "T": "Take a hint",
            "R": "Roll the position out",
        }
    }
    make_match = TavernMatch

    def __init__(self, app: App, source: ClassicSource, playing: bool, speed: float, learn: bool) -> None:
        super().__init__(app, source, playing, speed, learn)
        self._room = Room(app)
        self._names = ("You", "The ogre") if playing else ("Ivory", "Red")
        self._timeline: TavernTimeline | None = None

    def begin(self, match: TavernMatch) -> None:
        self._timeline = TavernTimeline(match, self.playing)
        self._odds = Odds(self.app, self._timeline)

    def new_game(self) -> None:
        if self._timeline:
            self._timeline.new_game()

    def advance(self, seconds: float, dt: float) -> None:
        ui, timeline = self.app.ui, self._timeline
        if self._room.landscape.quality != self.app.quality:
            self._room.destroy()
            self._room = Room(self.app)
        if timeline:
            if timeline.humans_turn and ui.controls.released and ui.is_clear(ui.controls.pressed_at):
                timeline.click(self._room.place_pointed_at())
            timeline.advance(seconds)
        self._room.draw(timeline, max(seconds, dt), dt)
        if timeline:
            for cue in SOUNDS.keys() & timeline.cues:
                self.sound(*SOUNDS[cue])
            timeline.cues.clear()

    def close(self) -> None:
        super().close()
        self._room.destroy()

    def draw_hud(self) -> None:
        if (timeline := self._timeline) is None:
            return
        ui, match = self.app.ui, timeline.match
        cards = [
            Card(name, COLOURS[side], counted(match.pips(side), "pip"), str(match.totals[side]))
            for side, name in enumerate(self._names)
        ]
        self._odds.draw(draw_cards(ui, cards))
        for place in range(PLACES):
            label = {OFF: "off", BAR: "bar"}.get(place, str(place))
            ui.text(label, self._room.label_on_canvas(place), theme.SMALL, NUMBERS, CENTRE)
        if match.winner is not None:
            verb = "win" if self.playing and match.winner == NEAR else "wins"
            news = f"{self._names[match.winner]} {verb} {VICTORIES[match.points]}"
            ui.headline(news, (ui.window.width / 2, ui.window.height * 0.6), theme.BANNER, theme.GOLD)
        else:
            draw_prompt(ui, self._prompt(timeline), theme.GOLD if timeline.advice else theme.WHITE)
        if self.playing:
            self._draw_buttons(timeline)

    def _prompt(self, timeline: TavernTimeline) -> str:
        match = timeline.match
        if timeline.advice:
            return f"Hint: {_written(timeline.advice, match.side)}" + ". Click a green ring" * (
                timeline.held is not None
            )
        if not match.dice:
            played = _written(timeline.last_play, 1 - match.side)
            before = f"{self._names[1 - match.side]} played {played}. " if played else ""
            return before + ("Your roll" if timeline.humans_turn else f"{self._names[match.side]} to roll")
        rolled = f"{self._names[match.side]} rolled {max(match.dice)} and {min(match.dice)}"
        if timeline.routes:
            return f"{rolled}. Click {'a ringed checker' if timeline.held is None else 'a green ring'}"
        if match.moves_made:
            return f"{rolled}: {_written(match.moves_made, match.side)}"
        return f"{rolled}, and can't move" if match.can_finish else rolled

    def _draw_buttons(self, timeline: TavernTimeline) -> None:
        ui, match, mine = self.app.ui, timeline.match, timeline.humans_turn
        corner = (ui.window.right - theme.MARGIN - WIDTH, ui.window.bottom - theme.MARGIN - BAR_HEIGHT)
        undo, hint, onward = ui.panel(Rect(*corner, WIDTH, BAR_HEIGHT)).inset(-6).columns(3, 4)
        if match.winner is not None:
            next_step = ("Again", True, timeline.new_game)
        elif mine and match.dice:
            next_step = ("Done", not timeline.routes, timeline.finish_turn)
        else:
            next_step = ("Roll", mine, timeline.roll)
        actions = []
        for rect, keys, (label, enabled, action) in (
            (onward, ("space", "enter"), next_step),
            (hint, ("t",), ("Hint", bool(timeline.routes), timeline.advise)),
            (undo, ("u", "backspace"), ("Undo", mine and bool(match.moves_made), timeline.undo)),
        ):
            pressed = ui.button(rect, label, primary=rect == onward, enabled=enabled)
            if pressed or (enabled and ui.key(*keys)):
                actions.append(action)
        if actions:
            actions[0]()  # any other was offered for the position before this one


def _written(moves: Sequence[Move], side: int) -> str:
    """In the numbers on the board, which are the near side's."""

    def shown(place: int) -> int:
        return place if side == NEAR or place in (BAR, OFF) else facing(place)

    return " ".join(str(move._replace(start=shown(move.start), end=shown(move.end))) for move in moves)

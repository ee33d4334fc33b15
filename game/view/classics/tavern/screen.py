"""Playing backgammon against the ogre, or watching it play both sides."""

from collections.abc import Sequence
from typing import ClassVar

from game.classics.tavern.match import TavernMatch
from game.classics.tavern.rules import BAR, OFF, PLACES
from game.classics.tavern.turn import Move
from game.level.outline import counted
from game.view.app import App
from game.view.classics.panels import BAR_HEIGHT, WIDTH, Card, draw_cards, draw_prompt
from game.view.classics.screen import ClassicScreen
from game.view.classics.tavern.odds import Odds
from game.view.classics.tavern.room import COLOURS, Room
from game.view.classics.tavern.sitting import NEAR, Sitting
from game.view.screens.help import Keys
from game.view.sources import ClassicSource
from game.view.widgets import theme
from game.view.widgets.canvas import CENTRE
from game.view.widgets.rect import Rect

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
        self._sitting: Sitting | None = None

    def begin(self, match: TavernMatch) -> None:
        self._sitting = Sitting(match, self.playing)
        self._odds = Odds(self.app, self._sitting)

    def new_game(self) -> None:
        if self._sitting:
            self._sitting.new_game()

    def advance(self, seconds: float, dt: float) -> None:
        ui, sitting = self.app.ui, self._sitting
        if self._room.landscape.quality != self.app.quality:
            self._room.destroy()
            self._room = Room(self.app)
        if sitting:
            if sitting.humans_turn and ui.controls.released and ui.is_clear(ui.controls.pressed_at):
                sitting.click(self._room.place_pointed_at())
            sitting.advance(seconds)
        self._room.draw(sitting, max(seconds, dt), dt)
        if sitting:
            for cue in SOUNDS.keys() & sitting.cues:
                self.sound(*SOUNDS[cue])
            sitting.cues.clear()

    def close(self) -> None:
        super().close()
        self._room.destroy()

    def draw_hud(self) -> None:
        if (sitting := self._sitting) is None:
            return
        ui, match = self.app.ui, sitting.match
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
            draw_prompt(ui, self._prompt(sitting), theme.GOLD if sitting.advice else theme.WHITE)
        if self.playing:
            self._draw_buttons(sitting)

    def _prompt(self, sitting: Sitting) -> str:
        match = sitting.match
        if sitting.advice:
            return f"Hint: {_written(sitting.advice)}" + ". Click a green ring" * (sitting.held is not None)
        if not match.dice:
            played = _written(sitting.last_play)
            before = f"{self._names[1 - match.side]} played {played}. " if played else ""
            return before + ("Your roll" if sitting.humans_turn else f"{self._names[match.side]} to roll")
        rolled = f"{self._names[match.side]} rolled {max(match.dice)} and {min(match.dice)}"
        if sitting.routes:
            return f"{rolled}. Click {'a ringed checker' if sitting.held is None else 'a green ring'}"
        if match.moves_made:
            return f"{rolled}: {_written(match.moves_made)}"
        return f"{rolled}, and can't move" if match.can_finish else rolled

    def _draw_buttons(self, sitting: Sitting) -> None:
        ui, match, mine = self.app.ui, sitting.match, sitting.humans_turn
        corner = (ui.window.right - theme.MARGIN - WIDTH, ui.window.bottom - theme.MARGIN - BAR_HEIGHT)
        undo, hint, onward = ui.panel(Rect(*corner, WIDTH, BAR_HEIGHT)).inset(-6).columns(3, 4)
        if match.winner is not None:
            next_step = ("Again", True, sitting.new_game)
        elif mine and match.dice:
            next_step = ("Done", not sitting.routes, sitting.finish_turn)
        else:
            next_step = ("Roll", mine, sitting.roll)
        actions = []
        for rect, keys, (label, enabled, action) in (
            (onward, ("space", "enter"), next_step),
            (hint, ("t",), ("Hint", bool(sitting.routes), sitting.advise)),
            (undo, ("u", "backspace"), ("Undo", mine and bool(match.moves_made), sitting.undo)),
        ):
            pressed = ui.button(rect, label, primary=rect == onward, enabled=enabled)
            if pressed or (enabled and ui.key(*keys)):
                actions.append(action)
        if actions:
            actions[0]()  # any other was offered for the position before this one


def _written(moves: Sequence[Move]) -> str:
    return " ".join(map(str, moves))

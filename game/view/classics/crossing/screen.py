"""Watching two ogres cross, or being the first of them."""

from typing import ClassVar

from game.classics.crossing.match import CrossingMatch
from game.level.crossing import CrossingLevel
from game.level.stones import MOVES, Move
from game.view.app import App
from game.view.classics.crossing.outing import Outing
from game.view.classics.crossing.pond import Pond
from game.view.classics.panels import Card, draw_cards, draw_prompt
from game.view.classics.screen import ClassicScreen
from game.view.screens.help import Keys
from game.view.sources import ClassicSource
from game.view.widgets import theme

HUMAN = 0
LETTERS: dict[Move, str] = {"up": "w", "down": "s", "left": "a", "right": "d"}
SOUNDS = {
    "land": ("click", 0.7, 0.5),
    "slip": ("shot", 1, 0.5),
    "bump": ("stun", 0.7, 1),
    "goal": ("pickup", 1, 1),
}
HEAD = 5.6  # metres above an ogre's feet


class CrossingScreen(ClassicScreen):
    story = (
        "Both ogres hop at once, and the game ends when either reaches the stone with its flag. Two that "
        "jump for one stone bump and bounce back. A log stops some jumps. Arrows show what each means to do."
    )
    keys: ClassVar[Keys] = {"Playing": {"W A S D, arrows": "Hop", "Click": "Hop to a ringed stone"}}
    make_match = CrossingMatch

    def __init__(self, app: App, source: ClassicSource, playing: bool, speed: float, learn: bool) -> None:
        super().__init__(app, source, playing, speed, learn)
        assert isinstance(source.level, CrossingLevel)
        self._level = source.level
        self._pond = Pond(app, self._level)
        self._outing: Outing | None = None

    def begin(self, match: CrossingMatch) -> None:
        match.human = HUMAN if self.playing else None
        self._outing = Outing(match)

    def new_game(self) -> None:
        if self._outing:
            self._outing.new_game()

    def advance(self, seconds: float, dt: float) -> None:
        if self._pond.landscape.quality != self.app.quality:
            self._pond.destroy()
            self._pond = Pond(self.app, self._level)
        if outing := self._outing:
            if self.playing:
                self._pond.figures[HUMAN].crown()
                outing.order = self._order(outing.match) or outing.order
            outing.advance(seconds)
            for cue in {cue for cue, _ in outing.cues}:
                self.sound(*SOUNDS[cue])
        self._pond.draw(outing, seconds, dt)

    def close(self) -> None:
        super().close()
        self._pond.destroy()

    def _order(self, match: CrossingMatch) -> Move | None:
        ui = self.app.ui
        clicked = self._pond.stone_pointed_at() if ui.controls.released else None
        for move in MOVES:
            target = self._level.grid.neighbour(match.stones[HUMAN], move)
            if ui.key(f"arrow_{move}", LETTERS[move]) or (clicked is not None and clicked == target):
                return move
        return None

    def draw_hud(self) -> None:
        if (outing := self._outing) is None:
            return
        ui, match, pond = self.app.ui, outing.match, self._pond
        draw_cards(ui, [self._card(outing, ogre) for ogre in range(2)])
        for barrier in self._level.barriers:
            if barrier.passes and outing.settled:
                at = pond.on_canvas(pond.beside(barrier.stone, barrier.move))
                ui.headline(f"{barrier.passes:.0%}", at, theme.LABEL)
        for ogre in range(2):
            if remark := _remark(outing, ogre):
                pose = outing.pose(ogre)
                at = pond.on_canvas(pond.at(pose.column, pose.row, max(pose.height, 0) + HEAD))
                ui.headline(remark, at, theme.HEADING, theme.GOLD if match.over else theme.WHITE)
        draw_prompt(ui, self._prompt(outing))

    def _card(self, outing: Outing, ogre: int) -> Card:
        name, entry = list(self._level.ogres.items())[ogre]
        mind = "you" if ogre == outing.match.human else entry.control
        remark = f"{mind}  ·  arrived {outing.arrivals[ogre]:,} of {outing.finished:,}"
        return Card(name, entry.rgb, remark, f"{outing.totals[ogre]:,.0f}")

    def _prompt(self, outing: Outing) -> str:
        match, names = outing.match, list(self._level.ogres)
        if match.over and outing.settled:
            arrived = [name for name, has in zip(names, match.arrived, strict=True) if has]
            if len(arrived) == 1:
                return f"Only {arrived[0]} arrives"
            return "Both arrive" if arrived else "Time is up"
        if self.playing:
            return "You wear the crown. Hop with the arrow keys, or click a ringed stone"
        if not outing.settled and outing.stride:
            wishes = outing.stride.moves
            return "   ·   ".join(f"{name} goes {move}" for name, move in zip(names, wishes, strict=True))
        return "   ·   ".join(f"{name}: {_intention(match, ogre)}" for ogre, name in enumerate(names))


def _intention(match: CrossingMatch, ogre: int) -> str:
    return ", ".join(f"{move} {chance:.0%}" for move, chance in match.intentions(ogre).items() if chance > 0)


def _remark(outing: Outing, ogre: int) -> str:
    stride = outing.stride
    if stride is None:
        return ""
    if outing.settled:
        return f"{stride.outcome.rewards[ogre]:+g}" if stride.outcome.arrived[ogre] else ""
    if not outing.pose(ogre).dazed:
        return ""
    return "Splash!" if stride.slipped(ogre) else f"{stride.outcome.rewards[ogre]:g}"

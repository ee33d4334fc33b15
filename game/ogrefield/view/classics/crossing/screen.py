"""Watching two ogres cross, or being the first of them."""

from typing import ClassVar

from ogrefield.classics.crossing.match import CrossingMatch
from ogrefield.level.sections.crossing import CrossingLevel
from ogrefield.level.sections.stones import MOVES, Move
from ogrefield.view.app import App
from ogrefield.view.classics.crossing.match_timeline import CrossingTimeline
from ogrefield.view.classics.crossing.pond import Pond
from ogrefield.view.classics.panels import Card, draw_cards, draw_prompt
from ogrefield.view.classics.screen import ClassicScreen
from ogrefield.view.screens.help import Keys
from ogrefield.view.sources import ClassicSource
from ogrefield.view.widgets import theme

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
        self._timeline: CrossingTimeline | None = None

    def begin(self, match: CrossingMatch) -> None:
        match.human = HUMAN if self.playing else None
        self._timeline = CrossingTimeline(match)

    def new_game(self) -> None:
        if self._timeline:
            self._timeline.new_game()

    def advance(self, seconds: float, dt: float) -> None:
        if self._pond.landscape.quality != self.app.quality:
            self._pond.destroy()
            self._pond = Pond(self.app, self._level)
        if timeline := self._timeline:
            if self.playing:
                self._pond.figures[HUMAN].crown()
                timeline.order = self._order(timeline.match) or timeline.order
            timeline.advance(seconds)
            for cue in {cue for cue, _ in timeline.cues}:
                self.sound(*SOUNDS[cue])
        self._pond.draw(timeline, seconds, dt)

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
        if (timeline := self._timeline) is None:
            return
        ui, match, pond = self.app.ui, timeline.match, self._pond
        draw_cards(ui, [self._card(timeline, ogre) for ogre in range(2)])
        for barrier in self._level.barriers:
            if barrier.passes and timeline.settled:
                at = pond.on_canvas(pond.beside(barrier.stone, barrier.move))
                ui.headline(f"{barrier.passes:.0%}", at, theme.LABEL)
        for ogre in range(2):
            if remark := _remark(timeline, ogre):
                pose = timeline.pose(ogre)
                at = pond.on_canvas(pond.at(pose.column, pose.row, max(pose.height, 0) + HEAD))
                ui.headline(remark, at, theme.HEADING, theme.GOLD if match.over else theme.WHITE)
        draw_prompt(ui, self._prompt(timeline))

    def _card(self, timeline: CrossingTimeline, ogre: int) -> Card:
        name, entry = list(self._level.ogres.items())[ogre]
        mind = "you" if ogre == timeline.match.human else entry.control
        remark = f"{mind}  ·  arrived {timeline.arrivals[ogre]:,} of {timeline.finished:,}"
        return Card(name, entry.rgb, remark, f"{timeline.totals[ogre]:,.0f}")

    def _prompt(self, timeline: CrossingTimeline) -> str:
        match, names = timeline.match, list(self._level.ogres)
        if match.over and timeline.settled:
            arrived = [name for name, has in zip(names, match.arrived, strict=True) if has]
            if len(arrived) == 1:
                return f"Only {arrived[0]} arrives"
            return "Both arrive" if arrived else "Time is up"
        if self.playing:
            return "You wear the crown. Hop with the arrow keys, or click a ringed stone"
        if not timeline.settled and timeline.stride:
            wishes = timeline.stride.moves
            return "   ·   ".join(f"{name} goes {move}" for name, move in zip(names, wishes, strict=True))
        return "   ·   ".join(f"{name}: {_intention(match, ogre)}" for ogre, name in enumerate(names))


def _intention(match: CrossingMatch, ogre: int) -> str:
    return ", ".join(f"{move} {chance:.0%}" for move, chance in match.intentions(ogre).items() if chance > 0)


def _remark(timeline: CrossingTimeline, ogre: int) -> str:
    stride = timeline.stride
    if stride is None:
        return ""
    if timeline.settled:
        return f"{stride.outcome.rewards[ogre]:+g}" if stride.outcome.arrived[ogre] else ""
    if not timeline.pose(ogre).dazed:
        return ""
    return "Splash!" if stride.slipped(ogre) else f"{stride.outcome.rewards[ogre]:g}"

"""Tavern levels."""

from typing import Any

from numpy.typing import NDArray

from ogrefield.classics.brain import Brain
from ogrefield.classics.tavern import evaluation, players
from ogrefield.classics.tavern.games import contest, self_play
from ogrefield.classics.tavern.match import TavernMatch
from ogrefield.classics.tavern.trainer import TavernTrainer
from ogrefield.level.sections.tavern import TavernLevel
from ogrefield.training.kinds.classic import Classic


class Tavern(Classic):
    entry_points = (self_play, contest)
    plots = swept = ("points against novice", "wins against novice")

    def new_trainer(self, level: TavernLevel, seed: int, start: Any, cores: int) -> TavernTrainer:
        return TavernTrainer(level, seed, start, threads=cores)

    def warm_up(self, level: TavernLevel) -> None:
        TavernMatch(level, None)

    def check_fit(self, brain: Brain[TavernLevel], level: TavernLevel) -> None:
        players.check_fit(brain, level)

    def evaluate(
        self, level: TavernLevel, brain: Any, episodes: int | None, seed: int
    ) -> evaluation.Evaluation:
        return evaluation.evaluate(level, brain, episodes or evaluation.GAMES, seed)

    def curve(self, brain: Brain[TavernLevel]) -> dict[str, NDArray[Any]]:
        measures = {f"{measure} against novice": brain.curve[measure] for measure in ("points", "wins")}
        return {"episode": brain.curve["episodes"]} | measures

    def remark(self, brain: Brain[TavernLevel]) -> str:
        return f"{brain.curve['points'][-1]:+.2f} points a game against a novice"


KIND = Tavern()

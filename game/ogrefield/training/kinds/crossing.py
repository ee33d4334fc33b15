"""Crossing levels."""

from typing import Any

from numpy.typing import NDArray

from ogrefield.classics.brain import Brain
from ogrefield.classics.crossing import evaluation, minds
from ogrefield.classics.crossing.trainer import CrossingTrainer
from ogrefield.level.sections.crossing import CrossingLevel
from ogrefield.training.kinds.classic import Classic

COLUMNS = {"value": "values", "arrivals": "arrivals", "regret": "regrets"}


class Crossing(Classic):
    plots = tuple(COLUMNS)
    swept = ("equilibrium", "both arrive")

    def new_trainer(self, level: CrossingLevel, seed: int, start: Any, cores: int) -> CrossingTrainer:
        return CrossingTrainer(level, seed, start)

    def warm_up(self, level: CrossingLevel) -> None:
        """Nothing of it is compiled."""

    def check_fit(self, brain: Brain[CrossingLevel], level: CrossingLevel) -> None:
        minds.check_fit(brain, level)

    def evaluate(
        self, level: CrossingLevel, brain: Any, episodes: int | None, seed: int
    ) -> evaluation.Evaluation:
        return evaluation.evaluate(level, brain)

    def curve(self, brain: Brain[CrossingLevel]) -> dict[str, NDArray[Any]]:
        level, curve = brain.level, brain.curve
        return {
            "episode": curve["episodes"],
            "equilibrium": evaluation.is_settled(level, curve["regrets"]).astype(int),
            "both arrive": evaluation.both_arrive(curve["arrivals"]).astype(int),
        } | {
            f"{measure} of {name}": curve[key][:, ogre]
            for measure, key in COLUMNS.items()
            for ogre, name in enumerate(level.ogres)
        }

    def remark(self, brain: Brain[CrossingLevel]) -> str:
        return "they arrive {:.0%} and {:.0%}".format(*brain.curve["arrivals"][-1])


KIND = Crossing()

"""Training a crossing's two ogres, with exact tests along the way."""

from random import Random
from typing import Any

from ogrefield.classics.brain import Brain, Tensors, Trainer
from ogrefield.classics.crossing.evaluation import evaluate_policies
from ogrefield.classics.crossing.minds import minds_for
from ogrefield.classics.crossing.rules import MOST_STEPS, Crossing, draw, luck_for
from ogrefield.level.sections.crossing import CrossingLevel
from ogrefield_ai.learning.joint_q import Step

STRETCH_STONES = 4000  # over the square of the grid's stones: games grow longer with the grid


class CrossingTrainer(Trainer[CrossingLevel]):
    def __init__(
        self, level: CrossingLevel, seed: int = 0, start: Brain[CrossingLevel] | None = None
    ) -> None:
        """Given a brain of this level and seed, it goes on exactly as if it had never stopped."""
        self._crossing = Crossing(level)
        self._minds = minds_for(self._crossing, start)
        self._legal = [[moves.nonzero()[0].tolist() for moves in ogre] for ogre in self._crossing.game.legal]
        super().__init__(level, seed, level.learning.episodes if level.learns else 0, start)

    @property
    def _stretch(self) -> int:
        return STRETCH_STONES // self.level.grid.stones**2

    def _learn(self, episodes: range) -> int:
        return sum(self._play(luck_for(self.seed, "training", episode)) for episode in episodes)

    def _play(self, luck: Random) -> int:
        """One game. Returns the moves that the two ogres made."""
        game, steps = self._crossing.game, 0
        state = luck.randrange(game.end) if self.level.learning.starts == "random" else self._crossing.start
        while state != game.end and steps < MOST_STEPS:
            moves = self._move(0, state, luck), self._move(1, state, luck)
            entry = state, *moves, draw(game.chances[state, *moves], luck)
            step = Step(state, moves, game.rewards[:, *entry], int(game.successors[entry]))
            for learner in self._minds.learners.values():
                learner.learn(step)
            state, steps = step.successor, steps + 1
        return 2 * steps

    def _move(self, ogre: int, state: int, luck: Random) -> int:
        if ogre in self._minds.learners and luck.random() < self.level.learning.epsilon:
            return luck.choice(self._legal[ogre][state])
        return draw(self._minds.strategy(ogre, state), luck)

    def _tensors(self) -> Tensors:
        return self._minds.tensors()

    def _test(self) -> dict[str, Any]:
        result = evaluate_policies(self._crossing, self._minds.policies())
        return {"values": result.values, "arrivals": result.arrivals, "regrets": result.regrets}

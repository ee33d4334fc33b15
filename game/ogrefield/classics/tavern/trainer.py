"""Teaching the network by self-play.

Games are dealt in turn to the level's tables. Each table learns on its own copy of the network, and the
copies are averaged after every round, so the result is the same however many threads play them.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ogrefield.classics.brain import Brain, Tensors, Trainer
from ogrefield.classics.tavern.choice import Player
from ogrefield.classics.tavern.games import Schedule, SelfPlayLearner, make_table, self_play
from ogrefield.classics.tavern.inputs import INPUTS
from ogrefield.classics.tavern.players import Purpose, blank_tensors, check_fit, make_player, novice
from ogrefield.classics.tavern.scores import play_games
from ogrefield.compiler import COMPILER
from ogrefield.level.sections.tavern import TavernLevel
from ogrefield_ai.learning.td import OUTPUTS, Inputs, make_weights

ROUND = 100  # games at each table
TEST_GAMES = (20, 500)  # the fewest and the most
GAMES_FOR_A_TEST_GAME = 400  # planned


class TavernTrainer(Trainer[TavernLevel]):
    def __init__(
        self, level: TavernLevel, seed: int = 0, start: Brain[TavernLevel] | None = None, threads: int = 1
    ) -> None:
        """Given a brain of this level and seed, it goes on exactly as if it had never stopped."""
        learning = level.learning
        if start:
            check_fit(start, level)
        self._threads = threads
        self._copies = make_weights(INPUTS, learning.hidden, learning.tables)
        blank = blank_tensors(level, seed)
        self._names = list(blank)
        for name, tensor in (start.tensors if start else blank).items():
            getattr(self._copies, name)[:] = tensor
        schedule = Schedule.one(
            first_alpha=learning.alpha,
            last_alpha=learning.alpha * (1 - learning.alpha_falls_by),
            games=learning.episodes,
            lambda_=learning.lambda_,
        )
        style = make_player(level, blank).style
        self._learners = [
            SelfPlayLearner(
                Player(weights, style),
                make_weights(INPUTS, learning.hidden, OUTPUTS),
                Inputs.one(),
                schedule,
                make_table(seed, Purpose.TRAINING),
            )
            for weights in self._copies
        ]
        self._self_play = COMPILER.entry(self_play, self._learners[0], 0, 0, 0)
        super().__init__(level, seed, learning.episodes, start)

    @property
    def _stretch(self) -> int:
        return ROUND

    def _learn(self, episodes: range) -> int:
        tables = len(self._learners)

        def play_from(game: int) -> int:
            return int(self._self_play(self._learners[game % tables], game, episodes.stop, tables))

        with ThreadPoolExecutor(self._threads) as pool:
            turns = sum(pool.map(play_from, episodes[:tables]))
        if episodes.stop % (ROUND * tables) == 0:
            for name in self._names:
                copies = getattr(self._copies, name)
                copies[:] = copies.mean(axis=0, dtype=np.float64)
        return turns

    def _tensors(self) -> Tensors:
        return {name: np.array(getattr(self._copies, name)) for name in self._names}

    def _test(self) -> dict[str, Any]:
        games = int(np.clip(self.planned // GAMES_FOR_A_TEST_GAME, *TEST_GAMES))
        table = make_table(self.seed, Purpose.PROGRESS)
        score = play_games(make_player(self.level, self._tensors()), novice(self.level), table, games)
        return {"points": score.mean, "wins": score.wins}

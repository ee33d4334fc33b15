"""Playing many games between two players, and the tally of them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ogrefield.classics.tavern.choice import Player
from ogrefield.classics.tavern.games import Table, contest, make_table
from ogrefield.classics.tavern.players import Purpose
from ogrefield.classics.tavern.rules import Board, points_won, turned
from ogrefield.compiler import COMPILER

GAMES_AT_ONCE = 20  # between returns to Python, where Ctrl-C is heard


@dataclass(frozen=True)
class Score:
    points: NDArray[np.int64]  # of each game, from -3 to 3

    @property
    def mean(self) -> float:
        return float(self.points.mean())

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        return float(self.points.std() / np.sqrt(max(len(self.points) - 1, 1)))

    @property
    def wins(self) -> float:
        return float((self.points > 0).mean())

    def summary(self) -> dict[str, Any]:
        shares = {
            "gammons": self.points >= 2,
            "backgammons": self.points == 3,
            "gammons_lost": self.points <= -2,
            "backgammons_lost": self.points == -3,
        }
        totals = {"games": len(self.points), "points": self.mean, "error": self.error, "wins": self.wins}
        return totals | {name: float(games.mean()) for name, games in shares.items()}


def play_games(player: Player, rival: Player, table: Table, games: int, opening: bool = True) -> Score:
    points = np.zeros(games, np.int64)
    play = COMPILER.entry(contest, player, rival, table, opening, 0, points)
    for first in range(0, games, GAMES_AT_ONCE):
        play(player, rival, table, opening, first, points[first : first + GAMES_AT_ONCE])
    return Score(points)


def rollout(player: Player, board: Board, games: int, seed: int = 0) -> Score:
    """The points of the board's mover, who is about to roll, with the player moving for both sides."""
    start = turned(board)
    if lost := points_won(start):
        return Score(np.full(games, -lost))
    table = make_table(seed, Purpose.ROLLOUT)._replace(start=start)
    return play_games(player, player, table, games, opening=False)

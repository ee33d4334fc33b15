"""How well a brain plays, against the opponents that come with the game."""

from dataclasses import dataclass
from typing import Any

from game.classics.brain import Brain
from game.classics.storage import bundled_brain
from game.classics.tavern.games import make_table
from game.classics.tavern.players import Purpose, novice, player_for, random_player
from game.classics.tavern.scores import Score, play_games
from game.level.tavern import TavernLevel

GAMES = 2000  # against each opponent, which gives points a game to about ±0.03


@dataclass(frozen=True)
class Evaluation:
    plies: int
    against: dict[str, Score]

    def summary(self) -> dict[str, Any]:
        against = {name: score.summary() for name, score in self.against.items()}
        return {"episodes": against["random"]["games"], "plies": self.plies, "against": against}


def evaluate(
    level: TavernLevel, brain: Brain[TavernLevel] | None, games: int = GAMES, seed: int = 0, plies: int = 1
) -> Evaluation:
    """The brain looks so many plies ahead, and its opponents one."""
    player, table = player_for(level, brain, plies), make_table(seed, Purpose.EVALUATION)
    rivals = {
        "random": random_player(level),
        "novice": novice(level),
        "bundled": player_for(bundled_brain().level, bundled_brain()),
    }
    return Evaluation(
        plies, {name: play_games(player, rival, table, games) for name, rival in rivals.items()}
    )

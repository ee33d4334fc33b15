"""How well a brain plays, against the opponents that come with the game."""

from dataclasses import dataclass
from typing import Any

from ogrefield.classics.brain import Brain
from ogrefield.classics.storage import bundled_brain
from ogrefield.classics.tavern.games import make_table
from ogrefield.classics.tavern.players import Purpose, novice, player_for, random_player
from ogrefield.classics.tavern.scores import Score, play_games
from ogrefield.level.sections.tavern import TavernLevel

GAMES = 2000  # against each opponent, which gives points a game to about ±0.03


@dataclass(frozen=True)
class Evaluation:
    against: dict[str, Score]

    def summary(self) -> dict[str, Any]:
        against = {name: score.summary() for name, score in self.against.items()}
        return {"episodes": against["random"]["games"], "plies": 1, "against": against}

    @property
    def method(self) -> str:
        games = len(self.against["random"].points)
        return f"{games:,} games against each opponent at 1 ply. Points have their standard errors."

    def table(self) -> list[list[str]]:
        scores = [score.summary() for score in self.against.values()]
        shares = ("wins", "gammons", "backgammons", "gammons_lost", "backgammons_lost")
        return [
            ["against", *self.against],
            ["points a game", *(f"{score['points']:+.3f} ± {score['error']:.3f}" for score in scores)],
            *([share.replace("_", " "), *(f"{score[share]:.1%}" for score in scores)] for share in shares),
        ]

    def metrics(self) -> dict[str, float]:
        points = {f"points against {name}": score.mean for name, score in self.against.items()}
        return points | {f"wins against {name}": score.wins for name, score in self.against.items()}


def evaluate(
    level: TavernLevel, brain: Brain[TavernLevel] | None, games: int = GAMES, seed: int = 0
) -> Evaluation:
    """The brain and its opponents all look one ply ahead."""
    player, table = player_for(level, brain), make_table(seed, Purpose.EVALUATION)
    rivals = {
        "random": random_player(level),
        "novice": novice(level),
        "bundled": player_for(bundled_brain().level, bundled_brain()),
    }
    return Evaluation({name: play_games(player, rival, table, games) for name, rival in rivals.items()})

"""Rebuilds the bundled ladder of brains from one training, and rates it. docs/tactics.md has the results.

python -m tools.rated_brains build rate
"""

import functools
import itertools
from collections.abc import Iterator

import numpy as np
from scipy.optimize import minimize

from ogrefield.agents.crew import Crew
from ogrefield.agents.learned import untrained_values
from ogrefield.agents.maps.bundled import Ladder, write_ladder
from ogrefield.agents.simulation import Lane
from ogrefield.level import Level
from ogrefield.level.generator import contest_level
from ogrefield.level.sections.ogre import TOP_SKILL
from ogrefield.training.cores import usable_cores
from ogrefield.training.evaluation import evaluate
from ogrefield_ai.learning.values import Tensors, to_tensors
from ogrefield_ai.learning.values.duelling import improve
from tools.map_levels import lesson_level
from tools.tables import Rows, run_studies
from tools.tactics import FIRST_TEST_MAP, FROM_NOTHING, level_from

MAPS = range(2000, 2468)
ROUNDS, EPISODES_IN_A_ROUND = 9000, 26
RUNGS_AFTER = (40, 80, 200, 2000, ROUNDS)  # rounds
ALPHA = 0.015  # a little below a level's own, since this training is much longer
RATING_MAPS, RATING_EPISODES = 10, 20  # from each side
TACTICIANS_RATING, TEN_TO_ONE = 1000, 400


def climb(levels: list[Level]) -> Iterator[Tensors]:
    """One network, whose every round has an episode on each of the next few levels. Yields it after each."""
    values, learning = untrained_values(levels[0], 0), levels[0].learning
    lanes = itertools.cycle([Lane(level, values, seed) for seed, level in enumerate(levels)])
    with Crew(range(usable_cores())) as crew:
        for number in range(ROUNDS):
            turns = [(next(lanes), range(number, number + 1)) for _ in range(EPISODES_IN_A_ROUND)]
            gradient = functools.reduce(
                np.add, crew.share_out(lambda _, turn: Lane.gradient_of(*turn), turns)
            )
            improve(values.ogres, values.optimiser, gradient, learning.alpha_at(number / ROUNDS))
            yield to_tensors(values.ogres)


def lessons() -> list[Level]:
    """The first has crossbows, whose features come last, so that its network has room for any of them."""
    keys = [lesson_level(number, seed) for number, seed in enumerate(MAPS)]
    keys[0]["crossbows"] = True
    return [
        level_from(each, [FROM_NOTHING, f"learning.episodes={ROUNDS}", f"learning.alpha={ALPHA}"])
        for each in keys
    ]


def build() -> Rows:
    levels, rungs = lessons(), []
    yield ["Skill", "Episodes of training"]
    for rounds, tensors in enumerate(climb(levels), 1):
        if rounds in RUNGS_AFTER:
            rungs.append(tensors)
            yield [str(len(rungs)), f"{rounds * EPISODES_IN_A_ROUND:,}"]
    write_ladder(Ladder(rungs, untrained_values(levels[0], 0).inputs))


def _wins(one: str, other: str) -> float:
    """Each is an entry's key and value."""
    shares = []
    for seed, sides in itertools.product(range(RATING_MAPS), (("red", "blue"), ("blue", "red"))):
        settings = [f"ogres.{side}.{player}" for side, player in zip(sides, (one, other), strict=True)]
        result = evaluate(level_from(contest_level(FIRST_TEST_MAP + seed), settings), None, RATING_EPISODES)
        shares.append(np.mean(np.sign(np.round(result.score(sides[0]) - result.score(sides[1]), 6)) + 1) / 2)
    return float(np.mean(shares))


def rate() -> Rows:
    """Elo ratings that best fit a round robin."""
    players = ["control=tactician", "control=nearest", *(f"skill={each + 1}" for each in range(TOP_SKILL))]
    first, second = np.triu_indices(len(players), 1)
    wins = np.array([_wins(players[one], players[other]) for one, other in zip(first, second, strict=True)])

    def misfit(ratings: np.ndarray) -> float:
        odds = (ratings[first] - ratings[second]) * np.log(10)
        return float(np.sum(wins * np.logaddexp(0, -odds) + (1 - wins) * np.logaddexp(0, odds)))

    ratings = minimize(misfit, np.zeros(len(players))).x
    yield ["Player", "Rating", "Wins against `tactician`"]
    for index, player in enumerate(players):
        rating = TACTICIANS_RATING + TEN_TO_ONE * (ratings[index] - ratings[0])
        yield [
            f"`{player.replace('=', ': ')}`",
            f"{rating:.0f}",
            f"{1 - wins[index - 1]:.0%}" if index else "",
        ]


if __name__ == "__main__":
    run_studies([build, rate])

"""Tunes the tactician, and measures the scripts on maps.

python -m tools.tactician tune        # prints thresholds, for game/ogrefield/agents/maps/thresholds.py
python -m tools.tactician strength styles game
"""

import sys
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import yaml
from numpy.typing import NDArray

from ogrefield.agents.controls import Control
from ogrefield.agents.learned import Learned, untrained_values
from ogrefield.agents.maps.tactician import THRESHOLDS
from ogrefield.agents.maps.thresholds import TUNED
from ogrefield.agents.simulation import make_simulation
from ogrefield.level import Level, load_level, parse_level
from ogrefield.level.generator import BERRIES, HOLD, contest_level
from ogrefield.world.build import Purpose
from ogrefield.world.measures import HITS, SCORE, STOLEN
from tools.tables import Rows, run_studies

Thresholds = Mapping[str, float]
Script = Thresholds | Control

TUNING_SEEDS, TEST_SEEDS = range(1000, 1048), range(20)
CONTESTS = ("valley", "hill", "siege", "bodyguard")
GENERATIONS, CANDIDATES, ELITE = 40, 40, 10
SPREAD = {"last_call": 0.03, "husbandry": 0.15, "stubbornness": 0.1}  # at first; 0.4 for the others
CLEAR_LEAD = 10.0  # points, beyond which a win counts little more
OFF = -20.0

# One-sided tacticians. Each gathers when there is nothing of its own kind to do.
GATHERING = TUNED | dict.fromkeys(("strike", "raid", "guard", "escort", "flee", "hold"), OFF)
FIGHTING = GATHERING | {"strike": TUNED["strike"] + 2.0}
RAIDING = GATHERING | {"raid": 1.2, "plunder": 0.3, "defenders": 0.0}
STYLES = {"gathering": GATHERING, "fighting": FIGHTING, "raiding": RAIDING}


class Contest:
    """A level with two camps, whose sides can be given any scripts."""

    def __init__(self, level: Level, values: Learned | None = None) -> None:
        self._simulation = make_simulation(level, values or untrained_values(level, 0), 0, Purpose.PROGRESS)
        camps = self._simulation.world.land.bodies.camp
        self._sides = np.array([camps == 0, camps == 1])

    def play(self, scripts: Sequence[Script], episodes: range) -> NDArray[np.float64]:
        """[episode, side, measure]"""
        minds = self._simulation.minds
        tactics = np.asarray(minds.scripts.tactics)
        for side, script in zip(self._sides, scripts, strict=True):
            minds.controllers.control[side] = script if isinstance(script, Control) else Control.TACTICIAN
            for name, value in () if isinstance(script, Control) else script.items():
                tactics[name][side] = value
        self._simulation.skip_to(episodes.start)
        endings = self._simulation.endings(len(episodes))
        return np.array([self._sides @ np.asarray(world.ogres)["measures"] for world in endings])

    def leads(self, script: Script, rival: Script, episodes: range) -> NDArray[np.float64]:
        """The script's, from one side and then from the other."""
        first, second = self.play((script, rival), episodes), self.play((rival, script), episodes)
        return np.concatenate((first[:, :, SCORE] @ (1, -1), second[:, :, SCORE] @ (-1, 1)))


def generated(seeds: Iterable[int], varied: bool = False) -> list[Contest]:
    """If they are varied, a quarter have a hold, and a quarter berries."""
    contests = []
    for seed in seeds:
        keys = contest_level(seed)
        if varied and seed % 4 == 0:
            keys["holds"] = {HOLD: 0.2 * (1 + seed // 4 % 3)}
        if varied and seed % 4 == 1:
            keys["pickups"]["kinds"]["berry"] = {"count": 12, "regrows": True, "in": [BERRIES]}
        contests.append(Contest(parse_level(yaml.safe_dump(keys, sort_keys=False))))
    return contests


def wins(contests: Iterable[Contest], script: Script, rival: Script, episodes: int) -> float:
    """The share, from both sides of each, a draw counting half."""
    leads = np.concatenate([contest.leads(script, rival, range(episodes)) for contest in contests])
    return float(np.mean(np.sign(leads.round(6)) + 1) / 2)


def search(
    contests: Sequence[Contest], start: Thresholds, rivals: Sequence[Script] = (), each: int = 1
) -> Thresholds:
    """By the cross-entropy method, against those rivals, or else the other scripts and its own past.

    A candidate plays `each` episodes from both sides of every contest.
    """
    random = np.random.default_rng(0)
    mean = np.array([start[name] for name in THRESHOLDS])
    first_spread = spread = np.array([SPREAD.get(name, 0.4) for name in THRESHOLDS])
    means: list[NDArray[np.float64]] = []
    for generation in range(GENERATIONS):
        means.append(mean)
        past = [_named(means[index]) for index in (-1, -1, -1, *random.integers(len(means), size=3))]
        others = [Control.NEAREST, random.choice(np.array(list(STYLES.values())))]
        pool, episodes = rivals or [*past, *others], range(generation * each, (generation + 1) * each)
        draw = [(contest, pool[int(random.integers(len(pool)))]) for contest in contests]
        # Mirrored pairs, and the same episodes for all, take much of the luck out of the ranking.
        steps = random.standard_normal((CANDIDATES // 2, len(mean)))
        candidates = mean + spread * np.concatenate((steps, -steps))
        leads = [
            [contest.leads(_named(one), rival, episodes) for contest, rival in draw] for one in candidates
        ]
        fitness = np.tanh(np.array(leads) / CLEAR_LEAD).mean(axis=(1, 2))
        elite = candidates[np.argsort(-fitness)[:ELITE]]
        floor = first_spread * 0.6 * (1 - 0.7 * generation / GENERATIONS)
        mean, spread = elite.mean(axis=0), np.maximum(0.7 * spread + 0.3 * elite.std(axis=0), floor)
        print(f"Generation {generation + 1}: {fitness.mean():+.2f}", file=sys.stderr)
    return _named(np.mean(means[-GENERATIONS // 6 :], axis=0).round(2))


def _named(values: NDArray[np.float64]) -> Thresholds:
    return dict(zip(THRESHOLDS, values.tolist(), strict=True))


def tune() -> Rows:
    """Goes on from the present thresholds."""
    found, tests = search(generated(TUNING_SEEDS, varied=True), TUNED), generated(TEST_SEEDS)
    print(f"TUNED = {found}")
    yield ["What was found, against", "Wins on other maps"]
    yield ["the present thresholds", f"{wins(tests, found, TUNED, 25):.0%}"]
    yield ["`nearest`", f"{wins(tests, found, Control.NEAREST, 25):.0%}"]


def strength() -> Rows:
    plain, varied = generated(TEST_SEEDS), generated(TEST_SEEDS, varied=True)
    yield ["`tactician` against", "Wins on 20 generated maps", "With holds or berries on half"]
    scripts = {"`nearest`": Control.NEAREST, "`uncontested`": Control.UNCONTESTED} | STYLES
    for name, rival in scripts.items():
        yield [name, *(f"{wins(maps, TUNED, rival, 25):.1%}" for maps in (plain, varied))]


def styles() -> Rows:
    pairs = [("fighting", "gathering"), ("raiding", "gathering"), ("fighting", "raiding")]
    yield ["Wins", *(f"{one} against {other}" for one, other in pairs)]
    for name in CONTESTS:
        contest = Contest(load_level(name))
        yield [
            f"`{name}`",
            *(f"{wins([contest], STYLES[one], STYLES[other], 200):.0%}" for one, other in pairs),
        ]


def game() -> Rows:
    yield ["Both sides together", "Peaceful gatherers score", "Tacticians score", "Their hits", "They steal"]
    levels = {f"`{name}`": [Contest(load_level(name))] for name in CONTESTS}
    for name, contests in (levels | {"20 generated maps": generated(TEST_SEEDS)}).items():
        peace, war = (
            np.mean([each.play((script, script), range(50)) for each in contests], axis=(0, 1)).sum(axis=0)
            for script in (GATHERING, TUNED)
        )
        yield [name, *(f"{figure:.0f}" for figure in (peace[SCORE], war[SCORE], war[HITS], war[STOLEN]))]


if __name__ == "__main__":
    run_studies([tune, strength, styles, game])

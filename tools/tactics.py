"""Measures the default learner on maps against the tactician. docs/tactics.md has the results.

python -m tools.tactics strength --maps 20 --seeds 5
"""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple
from unittest import mock

import numpy as np
import typer
import yaml

from ogrefield.agents.budget import planned_episodes
from ogrefield.agents.controls import Control
from ogrefield.agents.learned import Learned, untrained_values
from ogrefield.agents.maps.sides import SIDE_NAMES
from ogrefield.agents.maps.thresholds import TUNED
from ogrefield.agents.simulation import Simulation, make_simulation
from ogrefield.level import Level, parse_level
from ogrefield.training.cores import usable_cores
from ogrefield.training.trainer import Trainer
from ogrefield.world.build import Purpose
from ogrefield.world.measures import SCORE
from ogrefield_ai.learning.values import soap
from ogrefield_ai.learning.values.duelling import LEARNING, layers_of
from ogrefield_ai.learning.values.network import FIRST_INPUT
from tools.map_levels import clans_level, crowd_level
from tools.tables import Rows, print_table
from tools.tactician import CANDIDATES, GENERATIONS, Contest, search

# The learner's settings were chosen on maps 100 to 103, and the tactician's on others again.
FIRST_TEST_MAP = 500
EPISODES = 100  # of a test, from each side
FROM_NOTHING = "learning.start=zero"

app = typer.Typer(add_completion=False)
Settings = Annotated[list[str] | None, typer.Option("--set", help="As the game's, for every level.")]


def level_from(keys: Mapping[str, Any], settings: Sequence[str]) -> Level:
    return parse_level(yaml.safe_dump(keys, sort_keys=False), overrides=settings)


def unseen_level(index: int, settings: Sequence[str] | None, count: int = 3, clans: int = 2) -> Level:
    seed = FIRST_TEST_MAP + index
    level = level_from(crowd_level(seed, count) if clans == 2 else clans_level(seed, clans), settings or ())
    make_simulation(level, untrained_values(level, 0), 0, Purpose.EVALUATION)  # so that compiling isn't timed
    return level


def trained(level: Level, seed: int) -> Learned:
    lesson = make_simulation(level, untrained_values(level, seed), seed, Purpose.TRAINING, usable_cores())
    lesson.play(planned_episodes(level))
    return lesson.values


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """Its result, and the CPU seconds that it took on all cores together."""
    began = time.process_time()
    return work(*arguments), time.process_time() - began


def wins_against_tactician(
    level: Level, values: Learned, episodes: int = EPISODES, thresholds: Mapping[str, float] = TUNED
) -> float:
    """From each camp in turn, with tacticians in the others. A draw counts half."""
    simulation = make_simulation(level, values, 0, Purpose.EVALUATION)
    for name, threshold in thresholds.items():
        simulation.minds.scripts.tactics[name] = threshold
    camps, leads = simulation.world.land.bodies.camp, []
    for camp in range(len(level.camps)):
        simulation.minds.controllers.control[:] = np.where(camps == camp, Control.LEARN, Control.TACTICIAN)
        for world in simulation.endings(episodes):
            scores = np.bincount(camps, world.ogres.measures[:, SCORE])
            leads.append(scores[camp] - np.delete(scores, camp).max())
    return float(np.mean(np.sign(np.round(leads, 6)) + 1) / 2)


@app.command()
def strength(
    maps: int = 20,
    seeds: int = 5,
    count: Annotated[int, typer.Option(help="Ogres a side.")] = 3,
    clans: int = 2,
    skip: Annotated[int, typer.Option(help="Maps to pass over first.")] = 0,
    episodes: int = EPISODES,
    retune: Annotated[bool, typer.Option(help="Also play a script tuned against each brain.")] = False,
    settings: Settings = None,
) -> None:
    """Trains on each test map, and plays the tactician there. Each training has a seed of its own."""

    def rows() -> Rows:
        yield ["Map", "Seed", "CPU seconds", "Wins", *["Tuning's CPU seconds", "Wins after it"] * retune]
        wins = np.zeros((maps, seeds))
        for index, number in np.ndindex(maps, seeds):
            level, seed = unseen_level(skip + index, settings, count, clans), (skip + index) * seeds + number
            values, seconds = timed(trained, level, seed)
            wins[index, number] = wins_against_tactician(level, values, episodes)
            row = [
                str(FIRST_TEST_MAP + skip + index),
                str(seed),
                f"{seconds:.1f}",
                f"{wins[index, number]:.0%}",
            ]
            if retune:
                found, spent = timed(_tuned_against, Contest(level, values), seconds)
                row += [f"{spent:.1f}", f"{wins_against_tactician(level, values, episodes, found):.0%}"]
            yield row
        error = wins.mean(axis=1).std(ddof=1) / np.sqrt(maps) if maps > 1 else np.nan
        yield ["Mean ± standard error over maps", "", "", f"{wins.mean():.1%} ± {error:.1%}"]

    print_table(rows())


def _tuned_against(contest: Contest, seconds: float) -> Mapping[str, float]:
    one_episode_each = timed(contest.leads, TUNED, Control.LEARN, range(CANDIDATES))[1] * GENERATIONS
    return search([contest], TUNED, [Control.LEARN], max(round(seconds / one_episode_each), 1))


def _count_others_for_a_fifth(lesson: Simulation) -> None:
    lesson.minds.rewards.stakes.ties.others_share[:] = 0.2


def _forget_the_sides(lesson: Simulation) -> None:
    network, first = lesson.values.ogres, FIRST_INPUT + lesson.values.inputs.index(SIDE_NAMES[0])
    for name, layer in layers_of(network, network.weights.units[LEARNING]).items():
        for weights in (layer, lesson.values.optimiser[name]["ahead"]):
            weights[first : first + len(SIDE_NAMES)] = 0


class Part(NamedTuple):
    settings: Sequence[str] = ()
    alter: Callable[[Simulation], None] = lambda _: None  # between rounds
    turns_every: int = soap.FRESH_AXES_EVERY  # at 1, SOAP never turns its axes


PARTS = {
    "Nothing": Part(),
    "Others' doings count for a fifth": Part(alter=_count_others_for_a_fifth),
    "Adam in place of SOAP": Part(turns_every=1),
    "No traces: `lambda` 0": Part(["learning.lambda=0"]),
    "A short horizon: `gamma` 0.96": Part(["learning.gamma=0.96"]),
    "Little exploring: `temperature` 0.1": Part(["learning.temperature=0.1"]),
    "No senses of what the sides are doing": Part(alter=_forget_the_sides),
}


@app.command()
def parts(maps: int = 4, settings: Settings = None) -> None:
    """Trains from nothing with one part of the method changed."""

    def wins(index: int, part: str) -> float:
        own, alter, turns_every = PARTS[part]
        level = unseen_level(index, [FROM_NOTHING, *own, *(settings or ())])
        lesson = make_simulation(level, untrained_values(level, index), index, Purpose.TRAINING)
        alter(lesson)
        with mock.patch.object(soap, "FRESH_AXES_EVERY", turns_every):
            while lesson.episodes_done < planned_episodes(level):
                lesson.play()
                alter(lesson)
        return wins_against_tactician(level, lesson.values)

    def rows() -> Rows:
        yield ["Changed", "Wins"]
        for part in PARTS:
            yield [part, f"{np.mean([wins(index, part) for index in range(maps)]):.0%}"]

    print_table(rows())


@app.command()
def cores(settings: Settings = None) -> None:
    """Times one training by the clock, on one core and on more. It needs an idle machine."""

    def rows() -> Rows:
        yield ["Cores", "Seconds", "Speed"]
        level, seconds = unseen_level(0, settings), []
        for count in sorted({1, 2, usable_cores()}):
            trainer, began = Trainer(level, cores=count), time.perf_counter()
            trainer.train()
            seconds.append(time.perf_counter() - began)
            yield [str(count), f"{seconds[-1]:.1f}", f"{seconds[0] / seconds[-1]:.2f}"]

    print_table(rows())


if __name__ == "__main__":
    app()

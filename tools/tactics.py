"""Measures the default learner on maps, and builds the bundled brain. docs/tactics.md has the results.

python -m tools.tactics strength --maps 20 --seeds 5
python -m tools.tactics bundle
"""

import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

import numpy as np
import typer
import yaml
from numpy.typing import NDArray

from ogrefield.agents.budget import planned_episodes
from ogrefield.agents.controls import Control
from ogrefield.agents.learned import Learned, untrained_values
from ogrefield.agents.simulation import make_simulation
from ogrefield.level import Level, load_level, parse_level
from ogrefield.level.generator import contest_level
from ogrefield.world.build import Purpose
from ogrefield.world.measures import HITS, HURT, SCORE
from ogrefield.world.snapshot import TICKS_PER_SECOND
from tools.tables import Rows, print_table

# The learner's settings were chosen on maps 100 to 103, and the tactician's on others again.
FIRST_TEST_MAP = 500
EPISODES = 100  # of a test, from each side
FROM_NOTHING = "learning.start=zero"

app = typer.Typer(add_completion=False)
Settings = Annotated[list[str] | None, typer.Option("--set", help="As the game's, for every level.")]


def level_from(keys: Mapping[str, Any], settings: Sequence[str]) -> Level:
    return parse_level(yaml.safe_dump(keys, sort_keys=False), overrides=settings)


def trained(level: Level, seed: int) -> Learned:
    lesson = make_simulation(level, untrained_values(level, seed), seed, Purpose.TRAINING)
    lesson.play(planned_episodes(level))
    return lesson.values


def wins_against_tactician(level: Level, values: Learned, episodes: int = EPISODES) -> float:
    """From each camp in turn, with tacticians in the others. A draw counts half."""
    simulation = make_simulation(level, values, 0, Purpose.EVALUATION)
    camps, leads = simulation.world.land.bodies.camp, []
    for camp in range(len(level.camps)):
        simulation.minds.controllers.control[:] = np.where(camps == camp, Control.LEARN, Control.TACTICIAN)
        for world in simulation.endings(episodes):
            scores = np.bincount(camps, world.ogres.measures[:, SCORE])
            leads.append(scores[camp] - np.delete(scores, camp).max())
    return float(np.mean(np.sign(np.round(leads, 6)) + 1) / 2)


@app.command()
def strength(
    maps: int = 20, seeds: int = 5, count: int = 3, episodes: int = EPISODES, settings: Settings = None
) -> None:
    """Trains on each test map, with `count` a side, and plays the tactician there."""

    def rows() -> Rows:
        yield ["Map", "Wins, for each seed", "CPU seconds of one training"]
        wins = np.zeros((maps, seeds))
        for index in range(maps):
            level = level_from(contest_level(FIRST_TEST_MAP + index, count=count), settings or ())
            wins_against_tactician(level, untrained_values(level, 0), 1)  # so that compiling isn't timed
            for seed in range(seeds):
                began = time.process_time()
                values, seconds = trained(level, seed), time.process_time() - began
                wins[index, seed] = wins_against_tactician(level, values, episodes)
            yield [level.title, " ".join(f"{each:.0%}" for each in wins[index]), f"{seconds:.1f}"]
        error = wins.mean(axis=1).std(ddof=1) / np.sqrt(maps) if maps > 1 else np.nan
        yield ["Mean ± standard error over maps", f"{wins.mean():.1%} ± {error:.1%}", ""]
        yield ["The worst seed", f"{wins.mean(axis=0).min():.1%}", ""]

    print_table(rows())


FOUR_AGAINST_TWO = ("ogres.red.count=4", "ogres.blue.count=2")
TAKING_TURNS = "groups.turns={combine: balance, measure: hits, members: [red]}"
NO_DUTY = "groups.duty={combine: none, members: [boss]}"
# A level, its groups before and after a change, and the figures that should show it.
CHANGES = {
    "peace": ("valley", (), ("groups.war.combine=sum",), ("hits", "total")),
    "balance": (
        "valley",
        FOUR_AGAINST_TWO,
        (*FOUR_AGAINST_TWO, "groups.war.combine=balance"),
        ("gap", "blue's score"),
    ),
    "duty": ("bodyguard", (NO_DUTY,), (), ("boss hit", "metres to a guard")),
    "commons": ("orchard", (), ("groups.village.combine=sum",), ("total", "bushes left")),
    "turns": ("valley", (), (TAKING_TURNS,), ("reds' hits", "most less fewest")),
}


def figures(level: Level, values: Learned) -> Iterator[dict[str, float]]:
    """For each test episode. The first entry is the reds or the boss, and the second the blues or guards."""
    simulation = make_simulation(level, values, 0, Purpose.EVALUATION)
    world, ranges = simulation.world, list(level.ogre_ranges.values())
    first, second = ranges[0], ranges[1 % len(ranges)]
    for episode in range(EPISODES):
        simulation.skip_to(episode)
        simulation.play(until=0)
        metres, bushes = [], []
        while not world.clock.over:
            x, y = world.ogres.x, world.ogres.y
            metres.append(np.hypot(x[second] - x[0], y[second] - y[0]).min())
            bushes.append(np.count_nonzero(world.land.loot.worth))
            simulation.play(until=int(world.clock.tick) + 5 * TICKS_PER_SECOND)
        measures: NDArray[np.float64] = world.ogres.measures
        yield {
            "hits": measures[:, HITS].sum(),
            "total": measures[:, SCORE].sum(),
            "gap": abs(measures[first, SCORE].sum() - measures[second, SCORE].sum()),
            "blue's score": measures[second, SCORE].sum(),
            "boss hit": measures[0, HURT],
            "metres to a guard": float(np.mean(metres)),
            "bushes left": float(bushes[len(bushes) // 2]),
            "reds' hits": measures[first, HITS].sum(),
            "most less fewest": np.ptp(measures[first, HITS]),
        }


@app.command()
def hierarchy(
    only: Annotated[list[str] | None, typer.Argument()] = None, seed: int = 0, settings: Settings = None
) -> None:
    """Trains bundled levels before and after one change to their groups."""

    def rows() -> Rows:
        yield ["Change", "Figure", "Before", "After"]
        for name in only or CHANGES:
            source, before, after, shown = CHANGES[name]
            levels = (load_level(source, [*groups, *(settings or ())]) for groups in (before, after))
            results = [list(figures(level, trained(level, seed))) for level in levels]
            for figure in shown:
                yield [name, figure, *(f"{np.mean([one[figure] for one in each]):.1f}" for each in results)]

    print_table(rows())


if __name__ == "__main__":
    app()

"""Measures how the groups steer the default learner on maps. docs/tactics.md has the results.

python -m tools.steering hierarchy
python -m tools.steering roles
"""

from collections.abc import Iterator
from typing import Annotated

import numpy as np
import typer
from numpy.typing import NDArray

from ogrefield.agents.learned import Learned
from ogrefield.agents.simulation import make_simulation
from ogrefield.level import Level, load_level
from ogrefield.training.activity import observe_activity
from ogrefield.world.build import Purpose
from ogrefield.world.measures import HITS, HURT, SCORE
from ogrefield.world.snapshot import TICKS_PER_SECOND
from tools.tables import Rows, print_table
from tools.tactics import EPISODES, Settings, trained

app = typer.Typer(add_completion=False)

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


UNLIKE_REDS = (
    "ogres.red.count=1",
    "ogres.runner={speed: 1.4, carry: 2}",
    "ogres.porter={speed: 0.85, carry: 12}",
    "groups.reds.members=[red, runner, porter]",
)
ROLES = ("gathering", "carrying loot home", "fighting", "raiding")


@app.command()
def roles(seed: int = 0, settings: Settings = None) -> None:
    """Gives the reds of `valley` three different bodies."""
    level = load_level("valley", [*UNLIKE_REDS, *(settings or ())])
    simulation = make_simulation(level, trained(level, seed), 0, Purpose.EVALUATION)
    shares = observe_activity(simulation).summary()
    rows = ([name, *(f"{shares[name][role]:.0%}" for role in ROLES)] for name in level.groups["reds"].members)
    print_table(iter([["Entry", *ROLES], *rows]))


if __name__ == "__main__":
    app()

"""Measures the default learner, for docs/learner.md. Name some studies, or none for them all."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ogrefield.level import Level, load_level
from ogrefield.level.sections.learning import DEPARTURES
from ogrefield.training.evaluation import Evaluation, evaluate, scripted
from ogrefield.training.trainer import Trainer
from tools.tables import Rows, run_studies

LINE_UPS = ("1v1", "2v2", "3v3", "2v1", "3v1")
SEEDS = 5
FEW_SEEDS = 3
AFFILIATIONS = (0.1, 0.2, 0.33, 0.5, 1, 3, 10, 30, 100, 1000)
FREE = "groups.match.combine=none"
PLOT = Path(__file__).resolve().parent.parent / "docs" / "images" / "affiliation.png"


def tested(level: Level, seed: int) -> Evaluation:
    return evaluate(level, Trainer(level, seed, tests=1).train(), seed=seed)


def measures(level: Level, seeds: int) -> NDArray[np.float64]:
    """For each seed: pickups, the last group's gap and running gap, reversals and idle."""
    results = [tested(level, seed) for seed in range(seeds)]
    columns = [(r.pickups, r.gaps[:, -1], r.running_gaps[:, -1], r.reversals, r.idle) for r in results]
    return np.mean(columns, axis=2)


def unhindered(level: Level, seeds: int) -> NDArray[np.float64]:
    """Each entry's pickups under `uncontested`, on the same test episodes."""
    free = scripted(level, "uncontested")
    return np.mean([evaluate(free, None, seed=seed).entries for seed in range(seeds)], axis=(0, 1))


def line_ups() -> Rows:
    yield ["Balanced", "Pickups", "Worst seed", "Gap", "Running gap", "Reversals", "Idle"]
    for name in LINE_UPS:
        seeds = measures(load_level(name), SEEDS)
        pickups, *rest, idle = seeds.mean(axis=0)
        yield [name, f"{pickups:.1f}", f"{seeds[:, 0].min():.1f}", *(f"{x:.2f}" for x in rest), f"{idle:.0%}"]


def free() -> Rows:
    yield ["With `combine: none`", "Pickups", "Share of `uncontested`"]
    for name in LINE_UPS:
        level = load_level(name, [FREE])
        pickups = measures(level, SEEDS)[:, 0].mean()
        yield [name, f"{pickups:.1f}", f"{pickups / unhindered(level, SEEDS).sum():.1%}"]


def departures() -> Rows:
    yield ["Switched off", "2v2 pickups / gap", "3v1 pickups / gap", "3v1 reversals", "3v1 idle"]
    for departure in ("", *DEPARTURES):
        levels = (load_level(name, [f"learning.without=[{departure}]"]) for name in ("2v2", "3v1"))
        even, uneven = (measures(level, FEW_SEEDS).mean(axis=0) for level in levels)
        scores = (f"{pickups:.1f} / {gap:.2f}" for pickups, gap in (even[:2], uneven[:2]))
        yield [f"`{departure}`" if departure else "nothing", *scores, f"{uneven[3]:.1f}", f"{uneven[4]:.0%}"]


def affiliations() -> Rows:
    yield ["Affiliation in 3v1", "Pickups", "Gap", "Running gap"]
    means = []
    for weight in AFFILIATIONS:
        level = load_level("3v1", [f"groups.match.members={{horde: {weight}, loner: {weight}}}"])
        means.append(measures(level, FEW_SEEDS).mean(axis=0)[:3])
        yield [f"{weight:g}", *(f"{mean:.2f}" for mean in means[-1])]
    figure = Figure(figsize=(8, 3), layout="constrained")
    left, right = figure.subplots(1, 2)
    pickups, gaps, running_gaps = np.array(means).T
    left.semilogx(AFFILIATIONS, pickups, "o-")
    left.set(xlabel="affiliation", ylabel="pickups an episode", ylim=(0, None))
    right.semilogx(AFFILIATIONS, running_gaps, "o-", label="during the episode")
    right.semilogx(AFFILIATIONS, gaps, "s-", label="at its end")
    right.set(xlabel="affiliation", ylabel="gap")
    right.legend()
    figure.savefig(PLOT, dpi=100)


def players() -> Rows:
    yield ["Player's speed", "Player's pickups", "Gap"]
    brains = [Trainer(load_level("shadow"), seed, tests=1).train() for seed in range(FEW_SEEDS)]
    for speed in (0.3, 0.6, 1, 1.5):
        level = load_level("shadow", ["ogres.you.control=nearest", f"ogres.you.speed={speed}"])
        results = [evaluate(level, brain, seed=brain.seed) for brain in brains]
        pickups, gap = np.mean([(result.score("you"), result.gaps[:, -1]) for result in results], axis=(0, 2))
        yield [f"{speed:g}", f"{pickups:.1f}", f"{gap:.2f}"]


def extras() -> Rows:
    yield ["Level", "Pickups by each entry", "Gap"]
    for name, *changes in (["shootout"], ["shootout", "crossbows=false"], ["formula"], ["conductor"]):
        level = load_level(name, changes)
        results = [tested(level, seed) for seed in range(FEW_SEEDS)]
        entries = zip(level.ogres, np.mean([result.entries for result in results], axis=(0, 1)), strict=True)
        gap = np.mean([result.gaps[:, -1] for result in results])
        yield [
            " with ".join([name, *changes]),
            ", ".join(f"{one} {mean:.1f}" for one, mean in entries),
            f"{gap:.2f}",
        ]


if __name__ == "__main__":
    run_studies([line_ups, free, departures, affiliations, players, extras])

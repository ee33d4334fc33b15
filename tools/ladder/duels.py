"""The ladder on the three duels."""

import functools
import os

from ogrefield.level import load_level
from ogrefield.training.brain import Brain
from ogrefield.training.trainer import Trainer
from tools.ladder import bots
from tools.ladder.figures import Figures
from tools.ladder.playing import rounds
from tools.tables import Rows

DUELS = {"easy": "duel-easy", "even": "duel", "hard": "duel-hard"}
LADDER = (bots.one_gem, bots.half_idle, bots.late_starter, bots.chaser, bots.planner)
SEEDS = range(int(os.environ.get("SEEDS", 3)))  # each trains a horde
ROUNDS = int(os.environ.get("ROUNDS", 20))  # against each horde
FREE_ROUNDS = 10


@functools.cache
def _horde(level: str, seed: int) -> Brain:
    return Trainer(load_level(level), seed, tests=1).train()


@functools.cache
def _figures(name: str, bot: bots.Bot) -> Figures:
    level = load_level(name)
    return Figures(
        level, [each for seed in SEEDS for each in rounds(level, _horde(name, seed), bot, ROUNDS, seed=seed)]
    )


def _free_foragers(bot: bots.Bot) -> Figures:
    """The same ogres in no relation, as they learn to play."""
    brain = _free_brain()
    return Figures(brain.level, list(rounds(brain.level, brain, bot, FREE_ROUNDS)))


@functools.cache
def _free_brain() -> Brain:
    level = load_level(DUELS["even"])
    return Trainer(level.model_copy(update={"groups": {"horde": level.groups["horde"]}}), tests=1).train()


def duels() -> Rows:
    yield ["Duel", "Bot", "Wins", "Draws", "Its score", "The horde's", "Undecided", "Turned"]
    for difficulty, name in DUELS.items():
        for bot in LADDER:
            figures = _figures(name, bot)
            shares = (f"{share:.0%}" for share in (figures.won, figures.drawn))
            scores = (f"{score:.1f}" for score in figures.scores().mean(axis=0))
            closeness = (f"{share:.0%}" for share in (figures.undecided, figures.turned))
            yield [difficulty, f"`{bot.__name__}`", *shares, *scores, *closeness]


def holding_back() -> Rows:
    yield ["Bot", "Near pickups", "Free foragers", "Ratio", "Within 2 s of the player's", "By chance"]
    name = DUELS["even"]
    for bot in bots.MIDDLING:
        figures, free = _figures(name, bot), _free_foragers(bot).near_pickups
        near = figures.near_pickups
        soon = (f"{share:.0%}" for share in figures.soon_after)
        yield [f"`{bot.__name__}`", f"{near:.1%}", f"{free:.1%}", f"{near / free:.1f}", *soon]

"""The ladder on the campaign, and a known way to win each mission."""

import functools
import os
from collections.abc import Iterator
from typing import NamedTuple

from ogrefield.campaign.packs import bundled_pack
from ogrefield.level import Level, arranged, load_level
from ogrefield.training.brain import Brain
from ogrefield.training.trainer import Trainer
from tools.ladder import bots
from tools.ladder.figures import Figures
from tools.ladder.playing import Round, rounds
from tools.tables import Rows

ROUNDS = int(os.environ.get("ROUNDS", 20))
LADDER = (bots.idle, bots.one_gem, bots.half_idle, bots.late_starter, bots.chaser)


class Solution(NamedTuple):
    player: bots.Bot | str = bots.idle
    order: str | None = None  # given at the start
    answers: tuple[str, ...] = ()  # to the questions under `command`

    def __str__(self) -> str:
        player = self.player if isinstance(self.player, str) else self.player.__name__
        return "; ".join(self.answers) or f"`{player}`" + (f", {self.order}" if self.order else "")


SOLUTIONS = {
    "first-gems": Solution(bots.chaser),
    "a-heavy-sack": Solution(bots.chaser),
    "two-to-lift": Solution(bots.chaser),
    "the-toll-bridge": Solution(bots.robber),
    "the-walled-garden": Solution(bots.raider, "raid"),
    "the-last-orchard": Solution(answers=("Its family", "One village", "Keep them level")),
    "thieves-wood": Solution(bots.chaser, "protect me"),
    "the-beacon": Solution(bots.holder, "protect me"),
    "a-truce-at-the-ford": Solution(answers=("One store", "Equal hoards")),
    "bolts-in-the-snow": Solution(bots.skirmisher),
    "three-fires": Solution(bots.skirmisher),
    "the-two-wells": Solution(answers=("Salt", "Water")),
    "hold-the-oasis": Solution("tactician"),
    "the-ogre-king": Solution("tactician"),
}
NOTHING = Solution()


@functools.cache
def _prepared(name: str, answers: tuple[str, ...]) -> tuple[Level, Brain]:
    """As the window has it: with seed 0, and trained if anyone in it learns."""
    level = load_level(f"campaign/{name}")
    level = arranged(level, dict(zip(level.command, answers, strict=False))) if level.command else level
    return level, Trainer(level, tests=1).train()


def played(name: str, solution: Solution, count: int) -> Iterator[Round]:
    level, brain = _prepared(name, solution.answers)
    return rounds(level, brain, solution.player, count, solution.order)


@functools.cache
def _figures(name: str, solution: Solution) -> Figures:
    return Figures(_prepared(name, solution.answers)[0], list(played(name, solution, ROUNDS)))


def _with_known_order(name: str, bot: bots.Bot) -> Figures:
    """Doing nothing gives no order either."""
    return _figures(name, NOTHING if bot is bots.idle else Solution(bot, SOLUTIONS[name].order))


def campaign() -> Rows:
    yield ["Mission", *(f"`{bot.__name__}`" for bot in LADDER), "A known way", "Wins", "Stars"]
    for name, _ in bundled_pack().missions:
        known = SOLUTIONS[name]
        ladder = [f"{_with_known_order(name, bot).won:.0%}" for bot in LADDER[: 1 if known.answers else None]]
        figures = _figures(name, known)
        blanks = [""] * (len(LADDER) - len(ladder))
        yield [f"`{name}`", *ladder, *blanks, str(known), f"{figures.won:.0%}", f"{figures.stars:.1f}"]


def contests() -> Rows:
    """The missions that are won by outscoring a rival, for the middling bots."""
    yield ["Mission", "Bot", "Draws", "Undecided", "Turned"]
    for name, _ in bundled_pack().missions:
        goal = load_level(f"campaign/{name}").goal
        for bot in bots.MIDDLING if goal and "clan > " in goal.win else ():
            figures = _with_known_order(name, bot)
            shares = (figures.drawn, figures.undecided, figures.turned)
            yield [f"`{name}`", f"`{bot.__name__}`", *(f"{share:.0%}" for share in shares)]

"""Playing rounds with a bot at the controls, and keeping what the figures need."""

from collections.abc import Iterator
from typing import NamedTuple

from ogrefield.level import Level
from ogrefield.training.brain import Brain
from ogrefield.training.goals import Result
from ogrefield.training.match import Match
from ogrefield.world.snapshot import Snapshot
from tools.ladder.bots import REACTION_TICKS, Bot, Turn


class Round(NamedTuple):
    result: Result
    snapshots: list[Snapshot]  # one for each look that the bot had, and the last


def rounds(
    level: Level,
    brain: Brain | None,
    player: Bot | str,
    count: int,
    order: str | None = None,
    seed: int = 0,
) -> Iterator[Round]:
    """A name stands for that script, which picks among the same actions as the player's keys offer."""
    if isinstance(player, str):
        level = with_control(level, player, level.players_entry)
    match = Match(level, brain, seed, can_rerun=False)
    match.take_over(match.players_ogre)
    for episode in range(count):
        match.begin(episode)
        if order:
            match.order_clan(order)
        snapshots = [match.snapshot()]
        while not match.over:
            if match.player is not None and not isinstance(player, str):
                player(Turn(match, snapshots[-1], match.player, snapshots[0].destination[match.player]))
            match.advance(REACTION_TICKS)
            snapshots.append(match.snapshot())
        result = match.result()
        assert result, f"{level.title} has no goal."
        yield Round(result, snapshots)


def with_control(level: Level, control: str, *entries: str | None) -> Level:
    ogres = {
        name: ogre.model_copy(update={"control": control}) if name in entries else ogre
        for name, ogre in level.ogres.items()
    }
    return level.model_copy(update={"ogres": ogres})

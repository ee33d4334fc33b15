"""Whether a map favours a side in a contest: one script plays every side, from each side's home in turn."""

import math
from typing import NamedTuple

import numpy as np

from ogrefield.level import Level
from ogrefield.level.checking.sentences import listed
from ogrefield.training.evaluation import evaluate, usual_episodes

MOST_SIDES = 6
DEVIATIONS = 2.58  # by which chance alone moves a share once in a hundred times
LEAST_EDGE = 0.05  # over an even share; any less would not be felt


class Fairness(NamedTuple):
    shares: dict[str, float]  # of the episodes won from each member's home, whoever stood there
    episodes: int
    favoured: str | None

    @property
    def text(self) -> str:
        shares = listed([f"{name}: {share:.0%}" for name, share in self.shares.items()])
        finding = f"The map favours {self.favoured}." if self.favoured else "The map favours no side."
        return (
            f"{finding} In {self.episodes} episodes with one script on every side, their homes won {shares}."
        )


def fairness(level: Level, contest: str, seed: int = 0) -> Fairness | None:
    """None unless each member starts in a zone of its own. Swapping homes cancels out unequal teams."""
    homes = _homes(level, contest)
    if None in homes or not 2 <= len(set(homes)) == len(homes) <= MOST_SIDES:
        return None
    members, each = list(level.groups[contest].members), 2 * usual_episodes(level)
    wins = np.zeros(len(homes))
    for turn in range(len(homes)):
        moved = dict(zip(homes, homes[turn:] + homes[:turn], strict=True))
        tested = evaluate(_scripted_and_moved(level, moved), None, each, seed + turn)
        wins += np.roll(list(tested.wins[contest].values()), turn)
    shares, even, episodes = wins / wins.sum(), 1 / len(homes), each * len(homes)
    chance = DEVIATIONS * math.sqrt(even * (1 - even) / episodes)
    favoured = members[int(shares.argmax())] if shares.max() - even > max(chance, LEAST_EDGE) else None
    return Fairness(dict(zip(members, shares.tolist(), strict=True)), episodes, favoured)


def _homes(level: Level, contest: str) -> list[str | None]:
    """Each member's camp, or else where it starts."""
    homes = []
    for member in level.groups[contest].members:
        entry = next(name for name in level.ogres if name in level.ogres_under(member))
        homes.append(
            level.camps[level.camp_of[entry]].zone if entry in level.camp_of else level.start_zone(entry)
        )
    return homes


def _scripted_and_moved(level: Level, moved: dict[str | None, str | None]) -> Level:
    ogres = {
        name: ogre.model_copy(
            update={"control": "tactician", "skill": None, "start": moved.get(ogre.start, ogre.start)}
        )
        for name, ogre in level.ogres.items()
    }
    camps = {
        name: camp.model_copy(update={"zone": moved.get(camp.zone, camp.zone)})
        for name, camp in level.camps.items()
    }
    return level.model_copy(update={"ogres": ogres, "camps": camps, "conductor": False})

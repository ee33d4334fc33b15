"""Who is against whom: the sides whose scores are shown, and how those have gone."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.level import Level
from game.level.group import TEAMS
from game.view.widgets.theme import Colour
from game.world.snapshot import Snapshot

MOST_SIDES = 6  # on the scoreboard and the chart
SAMPLES = 150  # of the scores, along an episode


@dataclass(frozen=True)
class Side:
    name: str
    rgb: tuple[float, float, float]
    ogres: NDArray[np.intp]

    @property
    def colour(self) -> Colour:
        return (*self.rgb, 1.0)


class Sides:
    def __init__(self, level: Level) -> None:
        self.all = find_sides(level)
        self.along: list[float] = []  # the episode's progress at each sample
        self.history: list[NDArray[np.int64]] = []  # and the sides' scores
        self.scores = np.zeros(len(self.all), np.int64)
        self.revision = object()  # replaced when the history changes
        self._ogres = np.concatenate([side.ogres for side in self.all])
        self._firsts = np.cumsum([0, *(len(side.ogres) for side in self.all[:-1])])
        rows = {name: row for row, name in enumerate(level.groups)}
        self._teams = [index for index, side in enumerate(self.all) if side.name in rows]
        self._team_rows = [rows[self.all[index].name] for index in self._teams]
        self._level = level
        self.defectors: dict[int, Side] = {}  # each ogre that has changed sides, and the team that it joined
        self.level, self.colours = level, ogre_colours(level)  # as they stand after those changes
        self._episode: int | None = None

    def follow(self, snapshot: Snapshot) -> None:
        self.scores = np.add.reduceat(snapshot.scores[self._ogres], self._firsts, dtype=np.int64)
        # A defector's pickups are split between two teams, so groups are taken at their own count.
        self.scores[self._teams] = snapshot.totals[self._team_rows]
        gone = np.flatnonzero(snapshot.defected).tolist()
        if gone != list(self.defectors):
            self.defectors = {ogre: self.defectors.get(ogre) or self._new_team(ogre) for ogre in gone}
            self.level, self.colours = after_defections(self._level, gone), ogre_colours(self._level)
            for ogre, team in self.defectors.items():
                self.colours[ogre] = team.rgb
        if snapshot.episode != self._episode:
            self._episode, self.along, self.history = snapshot.episode, [0.0], [0 * self.scores]
            self.revision = object()
        if snapshot.progress >= min(self.along[-1] + 1 / SAMPLES, 1) > self.along[-1]:
            self.along.append(snapshot.progress)
            self.history.append(self.scores)
            self.revision = object()

    def _new_team(self, ogre: int) -> Side:
        entry = entry_of(self._level, ogre)
        defection = self._level.ogres[entry].defects
        return _side(self._level, defection.to if defection else entry)

    def shown(self) -> list[int]:
        """All of them in order or, if there are too many, the leaders."""
        return sorted(np.argsort(-self.scores, kind="stable")[:MOST_SIDES].tolist())

    def leaders(self) -> list[int]:
        return np.flatnonzero(self.scores == self.scores.max()).tolist()

    def side_of(self, ogre: int | None) -> int | None:
        if ogre in self.defectors:
            ogre = int(self.defectors[ogre].ogres[0])
        places = np.flatnonzero(self._ogres == ogre)
        return int(self._firsts.searchsorted(places[0], "right")) - 1 if len(places) else None

    def winners(self) -> list[int]:
        """The ogres on the leading sides."""
        leaders = self.leaders()
        loyal = [
            ogre for side in leaders for ogre in self.all[side].ogres.tolist() if ogre not in self.defectors
        ]
        return loyal + [ogre for ogre in self.defectors if self.side_of(ogre) in leaders]

    def loner(self) -> int:
        """An ogre of the smallest side."""
        return int(min(reversed(self.all), key=lambda side: len(side.ogres)).ogres[0])


def after_defections(level: Level, gone: list[int]) -> Level:
    """For drawing only. An entry of which only some have gone over is in both teams."""
    ogres, groups = dict(level.ogres), dict(level.groups)
    for name, ogre in level.ogres.items():
        if not (move := ogre.defects) or not (count := len(set(level.ogre_ranges[name]).intersection(gone))):
            continue
        left, joined = dict(groups[move.from_].members), dict(groups[move.to].members)
        joined[name] = left[name]
        if count == ogre.count:
            del left[name]
            colour = level.ogres[entry_of(level, _side(level, move.to).ogres[0])].colour
            ogres[name] = ogre.model_copy(update={"colour": colour, "defects": None})
        for team, members in ((move.from_, left), (move.to, joined)):
            groups[team] = groups[team].model_copy(update={"members": members})
    return level.model_copy(update={"ogres": ogres, "groups": groups})


def widest_contest(level: Level) -> str | None:
    """Of the groups that set their members against one another, the one over most entries."""
    contests = [name for name, group in level.groups.items() if group.combine not in TEAMS]
    return max(contests, key=lambda name: len(level.ogres_under(name)), default=None)


def find_sides(level: Level) -> list[Side]:
    """The members of the widest contest, then any ogres outside it."""
    widest = widest_contest(level)
    names = list(level.groups[widest].members) if widest else _outermost(level)
    inside = frozenset().union(*map(level.ogres_under, names))
    sides = [_side(level, name) for name in [*names, *(name for name in level.ogres if name not in inside)]]
    if len(sides) == 1 and 1 < level.ogre_count <= MOST_SIDES and sides[0].name in level.ogres:
        return [Side(ogre_name(level, ogre), sides[0].rgb, np.array([ogre])) for ogre in sides[0].ogres]
    return sides


def _outermost(level: Level) -> list[str]:
    listed = {member for group in level.groups.values() for member in group.members}
    return [name for name in level.groups if name not in listed]


def _side(level: Level, name: str) -> Side:
    entries = sorted(level.ogres_under(name), key=lambda entry: level.ogre_ranges[entry].start)
    ogres = np.concatenate([np.asarray(level.ogre_ranges[entry]) for entry in entries])
    return Side(name, level.ogres[entries[0]].rgb, ogres)


def entry_of(level: Level, ogre: int) -> str:
    return next(name for name, ogres in level.ogre_ranges.items() if ogre in ogres)


def ogre_name(level: Level, ogre: int) -> str:
    entry = entry_of(level, ogre)
    ogres = level.ogre_ranges[entry]
    return entry if len(ogres) == 1 else f"{entry} {ogre - ogres.start + 1}"


def ogre_colours(level: Level) -> NDArray[np.float32]:
    """[ogre, RGB]."""
    entries = level.ogres.values()
    return np.repeat(
        np.array([ogre.rgb for ogre in entries], np.float32), [ogre.count for ogre in entries], 0
    )

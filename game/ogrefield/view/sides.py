"""Who is against whom: the sides whose scores are shown, and how those have gone."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Level
from ogrefield.level.sections.group import TEAMS
from ogrefield.view.cast import Cast
from ogrefield.view.widgets.theme import Colour
from ogrefield.world.snapshot import Snapshot

MOST_SIDES = 6  # on the scoreboard and the chart
PLACES = 2  # after the point, to which scores are compared
SAMPLES = 150  # of the scores, along an episode


@dataclass(frozen=True)
class Side:
    name: str
    rgb: tuple[float, float, float]
    ogres: NDArray[np.intp]
    is_group: bool = False

    @property
    def colour(self) -> Colour:
        return (*self.rgb, 1.0)


class Sides:
    def __init__(self, level: Level) -> None:
        self.cast = cast = Cast(level)
        self.all = _find_sides(cast)
        self.along: list[float] = []  # the episode's progress at each sample
        self.history: list[NDArray[np.float64]] = []  # and the sides' scores
        self.scores = np.zeros(len(self.all))
        self.revision = object()  # replaced when the history changes
        self._ogres = np.concatenate([side.ogres for side in self.all])
        self._firsts = np.cumsum([0, *(len(side.ogres) for side in self.all[:-1])])
        teams = {index: cast.group_rows[side.name] for index, side in enumerate(self.all) if side.is_group}
        self._teams, self._team_rows = np.array([list(teams), list(teams.values())], np.intp)
        # These are replaced whenever an ogre changes sides.
        self.defectors: dict[int, Side] = {}  # each that has, and the team that it joined
        self.colours = cast.colours
        self._gone = np.zeros(0, np.intp)
        self._joined: dict[str, Side] = {}
        self._episode: int | None = None

    def follow(self, snapshot: Snapshot) -> None:
        self.scores = np.add.reduceat(snapshot.scores[self._ogres], self._firsts)
        # A defector's pickups are split between two teams, so groups are taken at their own count.
        self.scores[self._teams] = snapshot.totals[self._team_rows]
        self.scores = self.scores.round(PLACES)  # or rounding in the sums could decide a draw
        gone = np.flatnonzero(snapshot.defected)
        if not np.array_equal(gone, self._gone):
            self._gone, before = gone, self.defectors
            self.defectors = {ogre: before.get(ogre) or self._new_team(ogre) for ogre in gone.tolist()}
            self.colours = self.cast.colours.copy()
            self.colours[gone] = np.reshape([team.rgb for team in self.defectors.values()], (-1, 3))
        if snapshot.episode != self._episode:
            self._episode, self.along, self.history = snapshot.episode, [0.0], [0 * self.scores]
            self.revision = object()
        if snapshot.progress >= min(self.along[-1] + 1 / SAMPLES, 1) > self.along[-1]:
            self.along.append(snapshot.progress)
            self.history.append(self.scores)
            self.revision = object()

    def _new_team(self, ogre: int) -> Side:
        defection = self.cast.record_of(ogre).defects
        team = defection.to if defection else self.cast.entry_of(ogre)
        if team not in self._joined:
            self._joined[team] = _side(self.cast.level, team)
        return self._joined[team]

    def shown(self) -> list[int]:
        """All of them in order or, if there are too many, the leaders."""
        return sorted(np.argsort(-self.scores, kind="stable")[:MOST_SIDES].tolist())

    def leaders(self) -> list[int]:
        return np.flatnonzero(self.scores == self.scores.max()).tolist()

    def side_of(self, ogre: int | None) -> int | None:
        if ogre is None:
            return None
        if ogre in self.defectors:
            ogre = int(self.defectors[ogre].ogres[0])
        places = np.flatnonzero(self._ogres == ogre)
        return int(self._firsts.searchsorted(places[0], "right")) - 1 if len(places) else None

    def others_than(self, ogre: int) -> NDArray[np.bool_]:
        """Whether each ogre is on another side."""
        others, own = np.ones(len(self.colours), bool), self.side_of(ogre)
        if own is not None:
            others[self.all[own].ogres] = False
        for defector in self.defectors:
            others[defector] = self.side_of(defector) != own
        return others

    def winners(self) -> list[int]:
        """The ogres on the leading sides."""
        leaders = set(self.leaders())
        loyal = [
            ogre for side in leaders for ogre in self.all[side].ogres.tolist() if ogre not in self.defectors
        ]
        return loyal + [ogre for ogre in self.defectors if self.side_of(ogre) in leaders]

    def loner(self) -> int:
        """An ogre of the smallest side."""
        return int(min(reversed(self.all), key=lambda side: len(side.ogres)).ogres[0])


def after_defections(cast: Cast, gone: Iterable[int]) -> Level:
    """For drawing only. An entry of which only some have gone over is in both teams."""
    level = cast.level
    ogres, groups = dict(level.ogres), dict(level.groups)
    for name, count in Counter(map(cast.entry_of, gone)).items():
        ogre = level.ogres[name]
        if not (move := ogre.defects):
            continue
        left, joined = dict(groups[move.from_].members), dict(groups[move.to].members)
        joined[name] = left[name]
        if count == ogre.count:
            del left[name]
            colour = cast.record_of(_side(level, move.to).ogres[0]).colour
            ogres[name] = ogre.model_copy(update={"colour": colour, "defects": None})
        for team, members in ((move.from_, left), (move.to, joined)):
            groups[team] = groups[team].model_copy(update={"members": members})
    return level.model_copy(update={"ogres": ogres, "groups": groups})


def widest_contest(level: Level) -> str | None:
    """Of the groups that set their members against one another, the one over most entries."""
    contests = [name for name, group in level.groups.items() if group.combine not in TEAMS]
    return max(contests, key=lambda name: len(level.ogres_under(name)), default=None)


def _find_sides(cast: Cast) -> list[Side]:
    """The members of the widest contest, then any ogres outside it. If it lies within one camp, the camps."""
    level = cast.level
    widest = widest_contest(level)
    names = list(level.groups[widest].members) if widest else _outermost(level)
    camps = {level.camp_of.get(entry) for entry in level.ogres_under(widest)} if widest else set()
    if len(camps) == 1 < len(level.camps):
        names = list(level.camps)
    inside = frozenset().union(*map(level.ogres_under, names))
    sides = [_side(level, name) for name in [*names, *(name for name in level.ogres if name not in inside)]]
    if len(sides) == 1 and 1 < level.ogre_count <= MOST_SIDES and sides[0].name in level.ogres:
        return [Side(cast.name_of(ogre), sides[0].rgb, np.array([ogre])) for ogre in sides[0].ogres]
    return sides


def _outermost(level: Level) -> list[str]:
    listed = {member for group in level.groups.values() for member in group.members}
    return [name for name in level.groups if name not in listed]


def _side(level: Level, name: str) -> Side:
    entries = sorted(level.ogres_under(name), key=lambda entry: level.ogre_ranges[entry].start)
    ogres = np.concatenate([np.asarray(level.ogre_ranges[entry]) for entry in entries])
    return Side(name, level.ogres[entries[0]].rgb, ogres, name in level.groups)

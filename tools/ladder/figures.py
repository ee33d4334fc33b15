"""What is measured in a round. "The rivals" are the ogres in no team with the player."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Level
from ogrefield.world.build import level_hierarchy
from ogrefield.world.events import code_for
from ogrefield.world.snapshot import TICKS_PER_SECOND, Snapshot
from ogrefield.world.teams import teams_of
from tools.ladder.playing import Round

NEAR = 6.0  # metres from a pickup: a step more than an ogre's reach
SOON_TICKS = 2 * TICKS_PER_SECOND
LATE = 0.75
TAKINGS = [code_for("pickup"), code_for("take")]


class Figures:
    def __init__(self, level: Level, rounds: Sequence[Round]) -> None:
        self._rounds, teams = rounds, teams_of(level_hierarchy(level))[: level.ogre_count]
        self._player = level.ogre_ranges[level.players_entry or next(iter(level.ogres))].start
        self._teams, self._rivals = teams, teams != teams[self._player]

    @property
    def won(self) -> float:
        return float(np.mean([each.result.won for each in self._rounds]))

    @property
    def drawn(self) -> float:
        return float(np.mean([each.result.drawn for each in self._rounds]))

    @property
    def stars(self) -> float:
        return float(np.mean([each.result.stars for each in self._rounds]))

    def scores(self, progress: float = 1.0) -> NDArray[np.float64]:
        """[round, side]: the player's side, and the best of the others."""
        scores = np.array([_at(each.snapshots, progress).scores for each in self._rounds])
        others = [scores[:, self._teams == team].sum(axis=1) for team in set(self._teams[self._rivals])]
        return np.column_stack((scores[:, ~self._rivals].sum(axis=1), np.max(others, axis=0)))

    @property
    def undecided(self) -> float:
        """At three-quarter time, the side behind trails by less than it scores in a usual last quarter."""
        late = self.scores(LATE)
        still_to_come = (self.scores() - late).mean(axis=0)
        return float(np.mean(np.ptp(late, axis=1) < still_to_come[late.argmin(axis=1)]))

    @property
    def turned(self) -> float:
        """The side that led at three-quarter time didn't win, or neither led."""
        late, last = (np.sign(np.diff(self.scores(progress))) for progress in (LATE, 1.0))
        return float(np.mean((late != last) | (late == 0)))

    @property
    def near_pickups(self) -> float:
        """The share of the rivals' time that they spend near one."""
        shares = []
        for snapshot in (snapshot for each in self._rounds for snapshot in each.snapshots[::2]):
            ways = (
                snapshot.positions(snapshot.tick)[self._rivals, None] - snapshot.pickups[snapshot.worths > 0]
            )
            shares.append((np.linalg.norm(ways, axis=2) < NEAR).any(axis=1).mean())
        return float(np.mean(shares))

    @property
    def soon_after(self) -> tuple[float, float]:
        """The shares of the rivals' pickups, and of all the time, that are within 2 s after the player's."""
        pickups, times = [], []
        for each in self._rounds:
            events = np.unique(np.concatenate([snapshot.events for snapshot in each.snapshots]))
            taken = events[np.isin(events["kind"], TAKINGS)]
            own = taken["tick"][taken["actor"] == self._player]
            pickups.append(_is_soon_after(taken["tick"][self._rivals[taken["actor"]]], own))
            times.append(_is_soon_after(np.arange(each.snapshots[-1].tick), own))
        return float(np.concatenate(pickups).mean()), float(np.concatenate(times).mean())


def _at(snapshots: Sequence[Snapshot], progress: float) -> Snapshot:
    return next((each for each in snapshots if progress <= each.progress < 1), snapshots[-1])


def _is_soon_after(ticks: NDArray[np.int64], others: NDArray[np.int64]) -> NDArray[np.bool_]:
    since = ticks[:, None] - others
    return np.asarray(((since >= 0) & (since <= SOON_TICKS)).any(axis=1))

"""For a relation over time: what it asked of one member at each moment of an episode, and what happened.

The other members are taken as they really stood, so any formula has an answer.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Level
from ogrefield.level.checking.demands import Holdings, derived, episode_seconds
from ogrefield.level.sections.formula import MEASURES
from ogrefield.training.match import Match
from ogrefield.world.snapshot import TICKS_PER_SECOND
from ogrefield_ai.groups.arithmetic import Name, as_function, names_of
from ogrefield_ai.groups.combining import ROUNDING
from ogrefield_ai.groups.shortfalls import clock_names

MOMENTS = 48
TRIED = 60  # values at each moment
HEADROOM = 1.25  # of the range that is tried, over the highest value
FAR = 1e6  # if this would do, there is no upper end
WIDEST = 8  # times that the range may double, in search of what is asked

Floats = NDArray[np.float64]


class Target(NamedTuple):
    episode: int
    along: Floats  # each moment's progress
    lines: dict[Name, Floats]  # what each name stood at. The first is the one that is asked
    asked: Floats  # [moment, the least and the most that would do]; NaN where nothing would, or for an aim


def is_over_time(level: Level, name: str) -> bool:
    group = level.groups.get(name)
    return bool(group and group.formula and clock_names(group.program, group.members))


def target_of(match: Match, name: str) -> Target:
    """Plays the match's episode through."""
    level, group = match.level, match.level.groups[name]
    shortfall, clock = derived(group), clock_names(group.program, group.members)
    assert shortfall is not None
    names = [each for each in names_of(group.program) if each not in clock]
    names.sort(key=lambda each: not _learns(level, each if isinstance(each, str) else each[0]))
    along, seconds, lines = _observe(match, names, group.measure)
    moments = np.column_stack([*lines.values(), along, seconds]).tolist()
    hidden = {word: word if word in clock else (word, "") for word in ("progress", "seconds")}
    short = as_function(shortfall.program, [*names, *hidden.values()])
    top = HEADROOM * max(max(line.max() for line in lines.values()), 1.0)
    asked = np.full((len(along), 2), np.nan)
    for _ in range(0 if shortfall.aim else WIDEST):
        step = max(math.ceil(top / TRIED), 1)
        tried = np.append(np.arange(0, top + step, step), FAR)
        shorts = np.array([[short([value, *moment[1:]]) for value in tried.tolist()] for moment in moments])
        # A coarse step could pass over a narrow target.
        does = shorts <= max(shortfall.tolerance, (step > 1) * step / 2) + ROUNDING
        tried[-1] = np.inf
        for row, fits in zip(asked, does, strict=True):
            row[:] = tried[fits][[0, -1]] if fits[:-1].any() else np.nan
        is_beyond = np.where(does[:, -2], ~does[:, -1], shorts[:, -2] < shorts[:, -3])
        if not is_beyond.any():
            break
        top *= 2
    return Target(match.episode, along, lines, asked)


def _learns(level: Level, name: str) -> bool:
    return any(level.ogres[entry].learns for entry in level.ogres_under(name))


def _observe(match: Match, names: list[Name], measure: str) -> tuple[Floats, Floats, dict[Name, Floats]]:
    level, snapshots = match.level, [match.snapshot()]
    while not match.over:
        match.advance(math.ceil(episode_seconds(level) * TICKS_PER_SECOND / MOMENTS))
        snapshots.append(match.snapshot())
    gains = np.diff([each.measures for each in snapshots], axis=0, prepend=0)  # [moment, ogre, measure]
    gone, holdings, lines = np.array([each.defected for each in snapshots]), Holdings(level), {}
    for name in names:
        line = np.zeros(len(snapshots))
        for total, weight in holdings.score(*(name if isinstance(name, tuple) else (name, measure))).items():
            ogres = level.ogre_ranges[total.entry]
            own = gains[:, ogres, MEASURES.index(total.measure)] * (gone[:, ogres] == total.moved)
            line += weight * own.sum(axis=1).cumsum()
        lines[name] = line
    along, ticks = np.array([(each.progress, each.tick) for each in snapshots]).T
    return along, ticks / TICKS_PER_SECOND, lines

"""From a level to a world."""

import functools
import math
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ai.combining import Combine
from ai.compiled.streams import make_stream
from ai.hierarchy import Hierarchy, build_hierarchy, tie_owners
from game.level import Level
from game.world.snapshot import TICKS_PER_SECOND
from game.world.state import CELL_SLOTS, Cell, Clock, Control, Ogre, Rules, World
from game.world.terrain import make_heights
from game.world.tournament import make_tournament

PICKUPS_IN_A_CELL = 18  # on average, which leaves slots to spare
OGRES_IN_A_CELL = 32
PICKUPS_IN_FIRST_SEARCH = 6
FOREVER = 1 << 35  # ticks


class Purpose(IntEnum):
    """Each has random streams of its own, so that no test is ever a lesson."""

    TRAINING = 0
    PROGRESS = 1  # the tests along a learning curve
    EVALUATION = 2  # and matches to watch or play


_heights = functools.lru_cache(maxsize=4)(make_heights)


def level_hierarchy(level: Level) -> Hierarchy:
    return build_hierarchy({name: ogre.count for name, ogre in level.ogres.items()}, level.groups)


def build_world(level: Level, seed: int, purpose: Purpose) -> World:
    """A world that is between episodes, with episode 0 to come."""
    rules, hierarchy = _rules(level, purpose), level_hierarchy(level)
    entries = [ogre for ogre in level.ogres.values() for _ in range(ogre.count)]
    ogres = Ogre.rows(
        len(entries),
        control=[Control.STAND_IN if e.control == "player" else Control[e.control.upper()] for e in entries],
        speed=[entry.speed for entry in entries],
        armed=[entry.crossbow and level.crossbows is not None for entry in entries],
        team=_teams(hierarchy),
        sight=1,
    )
    return World(
        rules=rules,
        clock=Clock.one(episode=-1, over=True),
        stream=make_stream(seed, purpose, 0),
        ogres=ogres,
        cells=Cell.rows(rules.cells_across**2),
        queue=make_tournament(len(entries)),
        heights=_heights(level.field.hills, level.field.seed),
        hierarchy=hierarchy,
        gap_sums=np.zeros(len(level.groups)),
    )


def _rules(level: Level, purpose: Purpose) -> Rules:
    size, pickups, episode = level.field.size, level.pickups, level.episode
    cells = max(
        pickups.count / PICKUPS_IN_A_CELL if pickups.count > CELL_SLOTS else 1,
        level.ogre_count / OGRES_IN_A_CELL,
    )
    across = math.ceil(math.sqrt(cells))
    rules = Rules.one(
        size=size,
        noise=level.field.noise,
        pickups=pickups.count,
        spacing=pickups.spacing,
        clearance=pickups.clearance,
        reach=pickups.reach,
        actions=episode.actions * level.ogre_count if episode.actions else math.inf,
        ticks=_ticks(episode.seconds) if episode.seconds else FOREVER,
        cells_across=across,
        cells_per_metre=across / size,
        search_radius=size * math.sqrt(PICKUPS_IN_FIRST_SEARCH / (math.pi * pickups.count)),
        measuring=purpose != Purpose.TRAINING,
    )
    if bows := level.crossbows:
        rules.bolt_range, rules.stun_ticks, rules.reload_ticks = (
            bows.range,
            _ticks(bows.stun),
            _ticks(bows.reload),
        )
    return rules


def _ticks(seconds: float) -> int:
    return math.ceil(seconds * TICKS_PER_SECOND)


def _teams(hierarchy: Hierarchy) -> NDArray[np.int64]:
    agents, groups = hierarchy.agents, hierarchy.groups
    teams = -2 - np.arange(len(agents))  # -1 is NONE
    owners, above = tie_owners(hierarchy), hierarchy.ties.group
    in_team = np.isin(groups.combine[above], (Combine.SUM, Combine.AVERAGE))
    owners, above = owners[in_team], above[in_team]
    largest_first = np.argsort(-groups.agents[above], kind="stable")
    members, first = np.unique(owners[largest_first], return_index=True)
    teams[members] = above[largest_first][first]
    return teams

"""From a level to a world."""

import functools
import math
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Level
from ogrefield.level.sections.formula import MEASURES, read_formula
from ogrefield.world.allegiance import BUILT_IN, FIRST_OGRE
from ogrefield.world.snapshot import TICKS_PER_SECOND
from ogrefield.world.state import CELL_SLOTS, Cell, Clock, Control, Ogre, Rules, World
from ogrefield.world.terrain import make_heights
from ogrefield.world.tournament import make_tournament
from ogrefield_ai.compiled.records import Rows
from ogrefield_ai.compiled.streams import make_stream
from ogrefield_ai.groups.combining import Combine
from ogrefield_ai.groups.formula import Assembler, Machine
from ogrefield_ai.groups.hierarchy import Hierarchy, build_hierarchy, tie_owners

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
    changes = {name: (o.defects.from_, o.defects.to) for name, o in level.ogres.items() if o.defects}
    counts = {name: ogre.count for name, ogre in level.ogres.items()}
    return build_hierarchy(counts, level.groups, changes, MEASURES)


def build_world(level: Level, seed: int, purpose: Purpose) -> World:
    """A world that is between episodes, with episode 0 to come."""
    rules, hierarchy = _rules(level, purpose), level_hierarchy(level)
    entries = [ogre for ogre in level.ogres.values() for _ in range(ogre.count)]
    teams = _teams(hierarchy)
    ogres = Ogre.rows(
        len(entries),
        control=[Control.STAND_IN if e.control == "player" else Control[e.control.upper()] for e in entries],
        speed=[entry.speed for entry in entries],
        armed=[entry.crossbow and level.crossbows is not None for entry in entries],
        team=teams[: len(entries)],
        sight=1,
    )
    _give_traits(level, ogres)
    return World(
        rules=rules,
        clock=Clock.one(episode=-1, over=True),
        stream=make_stream(seed, purpose, 0),
        ogres=ogres,
        cells=Cell.rows(rules.cells_across**2),
        pickups=np.zeros(level.pickups.count, np.int64),
        queue=make_tournament(len(entries)),
        heights=_heights(level.field.hills, level.field.seed),
        hierarchy=hierarchy,
        conditions=_plan_defections(level, ogres, teams),
        gap_sums=np.zeros(len(level.groups)),
    )


def _give_traits(level: Level, ogres: Rows[Ogre]) -> None:
    for name, entry in level.ogres.items():
        if (traits := entry.traits) and entry.control == "learn":
            own = level.ogre_ranges[name]
            ogres.lazy[own], ogres.high_ground[own] = traits.lazy, traits.high_ground
            ogres.sociable[own], ogres.has_traits[own] = traits.sociable - traits.shy, True


def _plan_defections(level: Level, ogres: Rows[Ogre], teams: NDArray[np.int64]) -> Machine:
    sources = BUILT_IN | {name: FIRST_OGRE - own.start for name, own in level.ogre_ranges.items()}
    sources |= {name: index for index, name in enumerate(level.groups)}
    assembler, other_selves = Assembler(), range(len(ogres), len(teams))
    for name, entry in level.ogres.items():
        if entry.defects:
            own = level.ogre_ranges[name]
            steps = assembler.add(read_formula(entry.defects.when), sources.__getitem__)
            ogres.first_step[own], ogres.end_step[own] = steps
            others, other_selves = other_selves[: entry.count], other_selves[entry.count :]
            ogres.other_self[own], ogres.other_team[own] = others, teams[others]
    return assembler.machine()


def _rules(level: Level, purpose: Purpose) -> Rules:
    size, pickups, episode = level.field.size, level.pickups, level.episode
    cells = max(
        pickups.count / PICKUPS_IN_A_CELL if pickups.count > CELL_SLOTS else 1,
        level.ogre_count / OGRES_IN_A_CELL,
    )
    across = math.ceil(math.sqrt(cells))
    rules = Rules.one(
        size=size,
        hills=level.field.hills,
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
        tracking=purpose != Purpose.TRAINING or not _only_thesis_learners(level),
    )
    if bows := level.crossbows:
        rules.bolt_range, rules.stun_ticks, rules.reload_ticks = (
            bows.range,
            _ticks(bows.stun),
            _ticks(bows.reload),
        )
    return rules


def _only_thesis_learners(level: Level) -> bool:
    all_learn = all(ogre.control == "learn" for ogre in level.ogres.values())
    return all_learn and level.learning.senses == "thesis" and not level.conductor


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

"""From a level to a world."""

import functools
import math
from enum import IntEnum

import numpy as np

from ogrefield.level import Level
from ogrefield.level.sections.formula import MEASURES
from ogrefield.world.hooks import NoMechanics
from ogrefield.world.lands import OpenField
from ogrefield.world.links import Mechanics
from ogrefield.world.maps.build import build_land
from ogrefield.world.mechanics import used_mechanics
from ogrefield.world.state import CELL_SLOTS, Cell, Clock, Event, Ogre, Rules, World, ticks_in
from ogrefield.world.teams import teams_of
from ogrefield.world.terrain import make_heights
from ogrefield.world.tournament import make_tournament
from ogrefield_ai.compiled.streams import make_stream
from ogrefield_ai.groups.hierarchy import Hierarchy, build_hierarchy

PICKUPS_IN_A_CELL = 18  # on average, which leaves slots to spare
OGRES_IN_A_CELL = 32
PICKUPS_IN_FIRST_SEARCH = 6
LEAST_EVENTS, EVENTS_FOR_AN_OGRE = 32, 2  # that a world remembers: more than one tick can bring
EVENTS_ON_A_MAP = 8  # for an ogre
CROWDED_CELL, MOST_CELLS_ACROSS = 18.0, 96  # metres. On a map, cells hold only ogres, which may throng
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
    speeds = [entry.speed for entry in level.ogres.values() for _ in range(entry.count)]
    world = World(
        rules=rules,
        clock=Clock.one(episode=-1, over=True),
        stream=make_stream(seed, purpose, 0),
        ogres=Ogre.rows(len(speeds), speed=speeds, team=teams_of(hierarchy)[: len(speeds)], sight=1),
        cells=Cell.rows(rules.cells_across**2),
        pickups=np.zeros(level.pickups.count, np.int64),
        queue=make_tournament(len(speeds)),
        heights=_heights(level.field.hills, level.field.seed),
        hierarchy=hierarchy,
        events=Event.rows(1 << _most_events(level).bit_length()),
        gap_sums=np.zeros(len(level.groups)),
        land=build_land(level) if level.uses_map_rules else OpenField(),
        mechanics=NoMechanics(),
    )
    states = [mechanic.build(level, world) for mechanic in used_mechanics(level)]
    return world._replace(mechanics=Mechanics(states)) if states else world


def _most_events(level: Level) -> int:
    if not level.uses_map_rules:
        return LEAST_EVENTS + EVENTS_FOR_AN_OGRE * level.ogre_count
    bushes = sum(kind.count for kind in level.pickup_kinds.values() if kind.regrows)
    return LEAST_EVENTS + EVENTS_ON_A_MAP * level.ogre_count + bushes


def _rules(level: Level, purpose: Purpose) -> Rules:
    size, pickups, episode = level.field.size, level.pickups, level.episode
    cells = max(
        pickups.count / PICKUPS_IN_A_CELL if pickups.count > CELL_SLOTS else 1,
        level.ogre_count / OGRES_IN_A_CELL,
    )
    across = math.ceil(math.sqrt(cells))
    if level.uses_map_rules:
        crowd = level.ogre_count > OGRES_IN_A_CELL
        across = min(math.ceil(size / CROWDED_CELL), MOST_CELLS_ACROSS, level.ogre_count // 4) if crowd else 1
    return Rules.one(
        size=size,
        hills=level.field.hills,
        noise=level.field.noise,
        pickups=pickups.count,
        spacing=pickups.spacing,
        clearance=pickups.clearance,
        reach=pickups.reach,
        actions=episode.actions * level.ogre_count if episode.actions else math.inf,
        ticks=ticks_in(episode.seconds) if episode.seconds else FOREVER,
        cells_across=across,
        cells_per_metre=across / size,
        search_radius=size * math.sqrt(PICKUPS_IN_FIRST_SEARCH / (math.pi * pickups.count)),
        measuring=purpose != Purpose.TRAINING,
        tracking=True,
    )

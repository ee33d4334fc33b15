"""From a level to its land."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Level
from ogrefield.world.maps import land, rules  # noqa: F401 (which gives the land its bodies)
from ogrefield.world.maps.land import Body, CampRow, Company, Found, Kind, Loot, MapLand, Plan, Settings
from ogrefield.world.maps.routes import make_routes, nearest_tiles
from ogrefield.world.maps.tiles import Grid, zone_tiles
from ogrefield.world.snapshot import spill_rows
from ogrefield_ai.compiled.records import Rows

SIGHT = 90.0  # metres
KEEPS_FOR = 12  # steps
PATCH = 6  # the most pickups that regrow together
LOOT_IN_A_CELL = 8
ONE_CELL = 32  # pickups, up to which a kind is searched whole


def build_land(level: Level) -> MapLand:
    tile_map = level.tile_map
    routes = make_routes(tile_map.rows, tile_map.tile) if tile_map else make_routes(["."], level.field.size)
    grid, entries = routes.grid, level.ogres.values()
    starts, places = _starts_and_places(level, grid)
    runs = [*starts, *places, np.zeros(0, int)]
    firsts = np.cumsum([0, *map(len, runs)])
    kinds = _kinds(level, firsts[len(starts) :])
    zones = [camp.zone for camp in level.camps.values()]
    return MapLand(
        settings=Settings.one(
            solid=tile_map is not None,
            keeps_for=KEEPS_FOR,
            bearings=any(entry.traits for entry in entries),
            sight=max(SIGHT, level.crossbows.range if level.crossbows else 0),
            unit=min(kind.worth / kind.needs for kind in level.pickup_kinds.values()),
        ),
        routes=routes,
        bodies=_bodies(level, firsts[: len(starts) + 1]),
        loot=_loot(kinds),
        kinds=kinds,
        camps=CampRow.rows(
            len(zones), letter=list(map(ord, zones)), raids=[camp.raids for camp in level.camps.values()]
        ),
        spots=np.concatenate(runs).astype(np.int32),
        loot_cells=np.zeros(int(kinds.across @ kinds.across), np.int32),
        gates=nearest_tiles(routes, [zone_tiles(grid, zone) for zone in (*zones, *level.holds)]),
        plan=Plan.one(),
        found=Found.one(),
        mates=Company.one(),
        rivals=Company.one(),
        nearby=np.zeros(level.ogre_count, np.int32),
    )


def _starts_and_places(level: Level, grid: Grid) -> tuple[list[NDArray[np.int64]], list[NDArray[np.int64]]]:
    """The tiles where each entry may start, and where each kind may lie: in reach of an ogre, if any are."""
    regions = grid.tiles.region
    mainland = np.flatnonzero(regions == np.bincount(regions[regions > 0]).argmax())
    start_zones = [level.start_zone(entry) for entry in level.ogres]
    tiles = {zone: zone_tiles(grid, zone) if zone else mainland for zone in set(start_zones)}
    reached = np.isin(regions, regions[np.concatenate(list(tiles.values()))])
    in_camp = np.isin(np.arange(len(regions)), zone_tiles(grid, [camp.zone for camp in level.camps.values()]))

    def places(zones: Sequence[str]) -> NDArray[np.int64]:
        allowed = zone_tiles(grid, zones) if zones else np.flatnonzero(reached)
        best = allowed[reached[allowed] if zones else ~in_camp[allowed]]
        return best if len(best) else allowed

    return [tiles[zone] for zone in start_zones], [places(kind.in_) for kind in level.pickup_kinds.values()]


def _bodies(level: Level, firsts: NDArray[np.int64]) -> Rows[Body]:
    bodies = Body.rows(level.ogre_count)
    for index, (name, entry) in enumerate(level.ogres.items()):
        own = level.ogre_ranges[name]
        bodies.radius[own], bodies.capacity[own] = land.BODY_RADIUS * entry.size, entry.carry
        bodies.first_start[own], bodies.starts[own] = firsts[index], firsts[index + 1] - firsts[index]
        bodies.has_club[own] = entry.club and level.clubs is not None
        bodies.camp[own], bodies.other_camp[own] = level.camp_numbers(name)
    return bodies


def _kinds(level: Level, firsts: NDArray[np.int64]) -> Rows[Kind]:
    kinds = level.pickup_kinds.values()
    counts = np.array([*(kind.count for kind in kinds), spill_rows(level)])
    across = np.array([math.ceil(math.sqrt(n / LOOT_IN_A_CELL)) if n > ONE_CELL else 1 for n in counts])
    return Kind.rows(
        len(counts),
        worth=[*(kind.worth for kind in kinds), 0],
        needs=[*(kind.needs for kind in kinds), 1],
        regrows=[*(kind.regrows for kind in kinds), False],
        first_row=np.cumsum(counts) - counts,
        end_row=np.cumsum(counts),
        first_spot=firsts[:-1],
        spots=np.diff(firsts),
        first_cell=np.cumsum(across**2) - across**2,
        across=across,
    )


def _loot(kinds: Rows[Kind]) -> Rows[Loot]:
    counts = kinds.end_row - kinds.first_row
    loot = Loot.rows(counts.sum(), kind=np.repeat(range(len(kinds)), counts), patch=range(counts.sum()))
    for kind in kinds:
        rows = np.arange(kind.first_row, kind.end_row)
        for patch in np.array_split(rows, math.ceil(len(rows) / PATCH)) if kind.regrows else ():
            loot.patch[patch], loot.bushes[patch] = patch[0], len(patch)
    return loot

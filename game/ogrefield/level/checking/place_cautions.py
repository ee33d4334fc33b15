"""What can't work in a valid level's map, camps and kinds of pickup: (kind, names, message) for each."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from ogrefield.level.problems import quote
from ogrefield.level.sections.camp import CARRY
from ogrefield.level.sections.group import TEAMS
from ogrefield.level.sections.model import Level
from ogrefield.level.sections.tile_map import TileMap

Finding = tuple[str, list[str], str]
OPEN_A_WAY = "Open a way through the rock or water, such as a bridge (`=`): tiles must share a side."


def place_cautions(level: Level) -> Iterator[Finding]:
    if level.tile_map:
        yield from _unreachable(level, level.tile_map)
    yield from _unliftable(level)
    for name, ogre in level.ogres.items():
        if ogre.carry != CARRY and name not in level.camp_of:
            finding = f"{quote(name)} has no camp, so it scores at once and `carry` changes nothing."
            yield "unused-carry", [name], f"{finding} Give it a camp, or take `carry` out."


def _unreachable(level: Level, tile_map: TileMap) -> Iterator[Finding]:
    from scipy.ndimage import label

    regions, _ = label(tile_map.walkable)

    def regions_of(*zones: str | None) -> set[int]:
        named = [zone for zone in zones if zone]
        return set(np.unique(regions[tile_map.within(*named) if named else tile_map.walkable]).tolist())

    by_zone = {zone: regions_of(zone) for zone in (None, *tile_map.zone_names)}
    by_zone[None] = {int(np.bincount(regions[tile_map.walkable]).argmax())}  # others start in the largest
    starts = {name: by_zone[level.start_zone(name)] for name in level.ogres}
    reached = set[int]().union(*starts.values())

    lying: set[int] = set()
    for name, kind in level.pickup_kinds.items():
        lying |= regions_of(*kind.in_)
        for zone in kind.in_:
            if by_zone[zone] - reached:
                part = "part of " if by_zone[zone] & reached else ""
                finding = f"No ogre can reach {part}the zone {quote(zone)}, where {quote(name)} lies."
                yield "unreachable-loot", [name], f"{finding} {OPEN_A_WAY}"
    for zone in level.holds:
        if not by_zone[zone] & reached:
            yield "unreachable-hold", [zone], f"No ogre can reach the hold {quote(zone)}. {OPEN_A_WAY}"

    lying = lying.union(*(by_zone[zone] for zone in level.holds))
    for name, start in starts.items():
        camp = level.camp_of.get(name)
        if camp and start - by_zone[level.camps[camp].zone]:
            finding = f"{quote(name)} can't reach its camp from where it starts, so it can never score."
            yield "unreachable-camp", [name, camp], f"{finding} {OPEN_A_WAY}"
        elif start - lying:
            finding = f"{quote(name)} can't reach any loot from {'its camp' if camp else 'where it starts'}."
            yield "unreachable-camp" if camp else "unreachable-loot", [name], f"{finding} {OPEN_A_WAY}"
    for name, camp_section in level.camps.items():
        rivals = [start for entry, start in starts.items() if level.camp_of.get(entry) != name]
        if camp_section.raids and rivals and by_zone[camp_section.zone].isdisjoint(set().union(*rivals)):
            finding = f"No rival can reach the camp of {quote(name)}. If that is meant, set `raids: false`."
            yield "unreachable-camp", [name], f"{finding} {OPEN_A_WAY}"


def _unliftable(level: Level) -> Iterator[Finding]:
    heavy = {name: kind.needs for name, kind in level.pickups.kinds.items() if kind.needs > 1}
    largest = _largest_side(level) if heavy else 1
    for name, needs in heavy.items():
        if needs > largest:
            yield (
                "unliftable",
                [name],
                f"No side is large enough to lift {quote(name)}: it needs {needs} ogres, and the largest has "
                f"{largest}. Lower `needs`, or put more ogres in one `sum` group or camp.",
            )


def _largest_side(level: Level) -> int:
    """Ogres are of one side if they share a camp or, having none, a team. Any defector might join it."""
    sizes: Counter[str] = Counter()
    for entry, camp in level.camp_of.items():
        sizes[camp] += level.ogres[entry].count
    for name, group in level.groups.items():
        if group.combine in TEAMS and name not in level.camps:
            sizes[name] = sum(level.ogres[e].count for e in level.ogres_under(name) if e not in level.camp_of)
    for ogre in level.ogres.values():
        if ogre.defects:
            sizes[ogre.defects.to] += ogre.count
    return max([1, *sizes.values()])

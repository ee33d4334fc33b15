"""The editor's changes to a map, and to what its zones are for. Each alters data in place."""

import itertools
import string
from collections.abc import Sequence
from typing import Literal

from ogrefield.errors import InputError
from ogrefield.level import limits
from ogrefield.level.editing.changes import rename_in_goal
from ogrefield.level.editing.keys import key_at, set_key, with_key
from ogrefield.level.editing.painting import GRASS, as_text, as_tiles, resized
from ogrefield.level.editing.rewrite import Data
from ogrefield.level.generator import CAMPS, contest_level, fair_map
from ogrefield.level.problems import quote
from ogrefield.level.reading.resolve import side_of_each
from ogrefield.level.sections.model import Level

COLUMNS, ROWS = 30, 20  # of a new map
SECONDS = 120  # of an episode on it, which leaves time to carry loot home
FIRST_KIND, FIRST_COUNT, LATER_COUNT = "gem", 8, 4
HOLD_PAY = 0.2
KINDS = ("pickups", "kinds")

Role = Literal["camp", "loot", "hold", "zone"]
FIRST_LETTERS: dict[Role, str] = {"camp": "ABCDEF", "loot": "gcb", "hold": "HIJ", "zone": "STU"}


def sides(level: Level) -> list[str]:
    """Those that could have a camp: each outermost team, and each entry that is in none."""
    return list(dict.fromkeys(side_of_each(level).values()))


def sides_without_camps(level: Level) -> list[str]:
    return [side for side in sides(level) if level.ogres_under(side).isdisjoint(level.camp_of)]


def twin_zones(level: Level) -> dict[str, str]:
    """Camps are paired off in their order, so that the mirror image of one is its rival's."""
    zones = list(dict.fromkeys(camp.zone for camp in level.camps.values()))
    pairs = dict(zip(zones[::2], zones[1::2], strict=False))
    return pairs | {second: first for first, second in pairs.items()}


def zones_of(level: Level) -> list[str]:
    """Those that are painted, and those that a key names though they have no tiles."""
    named = [camp.zone for camp in level.camps.values()] + list(level.holds)
    named += [zone for kind in level.pickups.kinds.values() for zone in kind.in_]
    named += [ogre.start for ogre in level.ogres.values() if ogre.start]
    return sorted({*named, *(level.tile_map.zone_names if level.tile_map else ())})


def spare_letters(level: Level, role: Role) -> list[str]:
    taken = zones_of(level)
    return [each for each in dict.fromkeys(FIRST_LETTERS[role] + string.ascii_letters) if each not in taken]


def add_map(data: Data, text: str = (GRASS * COLUMNS + "\n") * ROWS) -> None:
    data["map"] = text
    set_key(data, ("field", "size"), None)
    if not data.get("episode"):
        data["episode"] = {"seconds": SECONDS}


def remove_map(data: Data) -> None:
    for zone in set(data.pop("map")):
        _forget_zone(data, zone)


def generate_map(data: Data, seed: int, owners: Sequence[str]) -> None:
    """A map that is fair to the first two owners, in place of any other and of what was on it."""
    rows, columns = as_tiles(data["map"]).shape if data.get("map") else (ROWS, COLUMNS)
    try:
        text = fair_map(seed, columns, rows)
    except ValueError as error:
        raise InputError(f"{error} Make this one larger first.") from None
    if data.get("map"):
        remove_map(data)
    add_map(data, text)
    set_key(data, ("field", "hills"), 0)  # a slope would slow one side more than the other
    for owner, zone in zip(owners, CAMPS, strict=False):
        set_key(data, ("camps", owner, "zone"), zone)
    kinds = contest_level(seed)["pickups"]["kinds"]
    for name in key_at(data, KINDS) or ():
        set_key(data, (*KINDS, name, "in"), kinds.get(name, kinds[FIRST_KIND])["in"])
    if not key_at(data, KINDS):
        add_kind(data, FIRST_KIND, kinds[FIRST_KIND]["in"])


def resize_map(data: Data, rows: float, columns: float) -> None:
    if not all(side == int(side) and 1 <= side <= limits.MAP_SIDE for side in (rows, columns)):
        raise InputError(f"A map's side is a whole number of tiles, from 1 to {limits.MAP_SIDE}.")
    paint(data, as_text(resized(as_tiles(data["map"]), int(rows), int(columns))))


def paint(data: Data, text: str) -> None:
    data["map"] = text
    set_key(data, ("field", "size"), None)  # the map sets it


def paint_new_zones(data: Data, text: str, role: Role, zones: Sequence[str], owners: Sequence[str]) -> None:
    """A stroke that brings in a zone also puts it to use. `owners` are for camps."""
    paint(data, text)
    zones = [zone for zone in zones if zone in text]
    if role == "camp":
        for zone, owner in zip(zones, owners, strict=False):
            set_camp(data, zone, owner)
    elif role == "hold" and zones:
        set_key(data, ("holds", zones[0]), HOLD_PAY)
    elif role == "loot" and zones:
        add_kind(data, fresh_kind(data), zones)


def remove_zone(data: Data, zone: str) -> None:
    data["map"] = data["map"].replace(zone, GRASS)
    _forget_zone(data, zone)


def _forget_zone(data: Data, zone: str) -> None:
    set_camp(data, zone, None)
    set_key(data, ("holds", zone), None)
    for kind in key_at(data, KINDS) or ():
        set_lying(data, kind, zone, False)
    for name in data["ogres"]:
        if key_at(data, ("ogres", name, "start")) == zone:
            set_key(data, ("ogres", name, "start"), None)


def set_camp(data: Data, zone: str, owner: str | None) -> None:
    """An owner that had another camp moves here, and whoever was here takes that one."""
    camps, before = dict(data.get("camps") or {}), key_at(data, ("camps", owner or "", "zone"))
    for other in [name for name, camp in camps.items() if camp["zone"] == zone and name != owner]:
        set_key(data, ("camps", other), camps[other] | {"zone": before} if before else None)
    if owner:
        set_key(data, ("camps", owner, "zone"), zone)


def fresh_kind(data: Data) -> str:
    names = itertools.chain([FIRST_KIND], (f"loot{number}" for number in itertools.count(1)))
    return next(name for name in names if name not in (key_at(data, KINDS) or ()))


def add_kind(data: Data, name: str, zones: Sequence[str] = ()) -> None:
    """The first takes over the level's count of pickups."""
    kinds = key_at(data, KINDS) or {}
    if len(kinds) >= limits.KINDS:
        raise InputError(f"A level may have {limits.KINDS} kinds of loot at most.")
    count = LATER_COUNT if kinds else key_at(data, ("pickups", "count")) or FIRST_COUNT
    set_in_kinds(data, (*KINDS, name), {"count": count} | ({"in": list(zones)} if zones else {}))


def set_in_kinds(data: Data, path: Sequence[str], value: object) -> None:
    set_key(data, path, value)
    set_key(data, ("pickups", "count"), None)  # the kinds set it


def rename_kind(data: Data, old: str, new: str) -> None:
    if new != old and new in key_at(data, KINDS):
        raise InputError(f"There is already a kind of loot named {quote(new)}.")
    set_key(data, KINDS, with_key(key_at(data, KINDS), old, new))
    if old not in data["ogres"] and old not in (data.get("groups") or ()):
        rename_in_goal(data, old, new)


def set_lying(data: Data, kind: str, zone: str, lies: bool) -> None:
    """Whether a kind of loot appears in a zone. With no zone left, it appears anywhere."""
    given = key_at(data, (*KINDS, kind, "in")) or []
    zones = [given] if isinstance(given, str) else given
    if (zone in zones) != lies:
        zones = [*zones, zone] if lies else [each for each in zones if each != zone]
        set_key(data, (*KINDS, kind, "in"), zones or None)

"""Checks that a level's map, zones, camps and kinds of pickup agree with each other."""

from collections.abc import Iterator

from ogrefield.level import limits
from ogrefield.level.problems import Fault, KeyPath, Speller, dotted, quote
from ogrefield.level.sections.group import TEAMS
from ogrefield.level.sections.model import Level

ROOM = 4  # square metres of open ground for each ogre of size 1


def given_size_faults(level: Level) -> Iterator[Fault]:
    """For a level as it was written, before its size and count are worked out."""
    field, pickups = level.field, level.pickups
    if level.map and "size" in field.model_fields_set and field.size != max(level.extent):
        yield Fault(
            ("field", "size"),
            f"The map sets the field's size, to {level.extent[0]:g} by {level.extent[1]:g} m. "
            "Take field.size out, and use field.tile to scale the map.",
        )
    total = sum(kind.count for kind in pickups.kinds.values())
    if total and "count" in pickups.model_fields_set and pickups.count != total:
        yield Fault(
            ("pickups", "count"),
            f"The kinds set the number of pickups, to {total:,}. Take pickups.count out, and set a kind's, "
            f"such as {dotted(('pickups', 'kinds', next(iter(pickups.kinds)), 'count'))}.",
        )
    if total > limits.PICKUPS:
        finding = f"The kinds have {total:,} pickups in all; the limit is {limits.PICKUPS:,}."
        yield Fault(("pickups", "kinds"), f"{finding} Use fewer.")


def map_faults(level: Level) -> Iterator[Fault]:
    yield from _unknown_zones(level)
    if not (tile_map := level.tile_map):
        return
    room = int(tile_map.walkable.sum()) * tile_map.tile**2
    needed = ROOM * sum(ogre.count * ogre.size**2 for ogre in level.ogres.values())
    causes = (("field", "tile"), ("ogres",))
    if not room:
        yield Fault(("map",), "The map is all rock and water. Give the ogres some grass: `.`")
    elif max(level.extent) < limits.SMALLEST_FIELD:
        finding = f"The map is {max(level.extent):g} m long; the least is {limits.SMALLEST_FIELD} m."
        yield Fault(("map",), f"{finding} Add tiles, or raise field.tile.", causes[:1])
    elif level.ogre_count > limits.OGRES_ON_A_MAP:
        finding = f"There are {level.ogre_count:,} ogres; the limit on a map is {limits.OGRES_ON_A_MAP:,}."
        yield Fault(("ogres",), f"{finding} Use fewer.")
    elif needed > room:
        yield Fault(
            ("map",),
            f"The ogres need {needed:,.0f} square metres to stand on, and the map has {room:,.0f}. "
            "Add tiles, raise field.tile, or use fewer ogres.",
            causes,
        )


def sense_faults(level: Level) -> Iterator[Fault]:
    if level.learning.senses == "thesis" and level.map_keys:
        keys = ", ".join(
            map(quote, level.map_keys + ["camps"] * bool(level.camps) + ["holds"] * bool(level.holds))
        )
        yield Fault(
            ("learning", "preset"),
            f"The thesis's learners sense only plain pickups on an open field, and can't play with {keys}. "
            "Use `preset: default` or `preset: deep`, or take those keys out.",
            (("learning", "senses"), *(tuple(key.split(".")) for key in level.map_keys)),
        )


def _zones_used(level: Level) -> Iterator[tuple[KeyPath, str]]:
    for name, kind in level.pickups.kinds.items():
        yield from ((("pickups", "kinds", name, "in", index), zone) for index, zone in enumerate(kind.in_))
    yield from ((("camps", name, "zone"), camp.zone) for name, camp in level.camps.items())
    yield from ((("holds", zone), zone) for zone in level.holds)
    for name, ogre in level.ogres.items():
        if ogre.start is not None:
            yield ("ogres", name, "start"), ogre.start


def _unknown_zones(level: Level) -> Iterator[Fault]:
    known = level.tile_map.zone_names if level.tile_map else ()
    for path, zone in _zones_used(level):
        if zone in known:
            continue
        if not level.map:
            remedy = "The level has no `map`. Add one, with that letter on it."
        elif zone.swapcase() in known:
            remedy = f"Did you mean {quote(zone.swapcase())}? Capitals and small letters are different zones."
        elif len(zone) == 1 and zone.isascii() and zone.isalpha():
            remedy = "Draw it on the map" + (f", or use one of: {', '.join(known)}." if known else ".")
        else:
            remedy = "A zone is one letter of the map" + (f": {', '.join(known)}." if known else ".")
        subject = dotted(path[:1] if path[0] == "holds" else path)
        message = f"{subject} names the zone {quote(zone)}, which has no tiles. {remedy}"
        yield Fault(path, message, (("map",),), "key" if path[0] == "holds" else "value")


def camp_faults(level: Level) -> Iterator[Fault]:
    """The hierarchy must be sound already."""
    owners: list[str] = []
    for name in level.camps:
        if name not in level.ogres and name not in level.groups:
            remedy = Speller([*level.ogres, *level.groups]).suggestion(name) or "Name it after its owner."
            yield Fault(("camps", name), f"The camp {quote(name)} is neither an ogre nor a team. {remedy}")
        elif name in level.groups and level.groups[name].combine not in TEAMS:
            yield Fault(
                ("camps", name),
                f"{quote(name)} can't have a camp, as it isn't a team. Give the camp to a `sum` or `average` "
                "group, or to an entry of `ogres`.",
                (("groups", name, "combine"),),
            )
        else:
            yield from _shared_ogres(level, name, owners)
            owners.append(name)


def _shared_ogres(level: Level, name: str, owners: list[str]) -> Iterator[Fault]:
    """A team within a team may have a camp of its own. Otherwise an ogre wouldn't know which is home."""
    own = level.ogres_under(name)
    for other in owners:
        theirs = level.ogres_under(other)
        if torn := [e for e in own & theirs if e not in level.camps and not (own < theirs or theirs < own)]:
            yield Fault(
                ("camps", name),
                f"{quote(min(torn))} is in both {quote(other)} and {quote(name)}, but has only one home. "
                "Take one camp out, or give that entry its own.",
            )
            return

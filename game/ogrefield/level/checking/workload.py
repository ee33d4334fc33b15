"""Checks that a level, however sound each of its settings, doesn't ask the simulation for too much."""

import math
from collections.abc import Iterator

from ogrefield.level import limits
from ogrefield.level.checking.hierarchy import members_first
from ogrefield.level.problems import Fault, KeyPath
from ogrefield.level.sections.model import ACTIONS_PER_SECOND, Level

LONGEST_ACTION = 48  # seconds: uphill, at the lowest speed, by the player's stand-in at its slowest
LONGEST_SENSE = 200  # metres, for the senses that look about for other ogres


def count_seats(level: Level) -> int:
    """The hierarchy must be sound already. A defector has seats before it moves, and others after."""
    # One bit for each ogre, so that an ogre reached by several paths counts once. Then one for each moved.
    under = {name: ((1 << len(ogres)) - 1) << ogres.start for name, ogres in level.ogre_ranges.items()}
    leavers = dict.fromkeys(level.groups, 0)
    joiners = dict.fromkeys(level.groups, 0)
    for name, ogre in level.ogres.items():
        if move := ogre.defects:
            moved = under[name] << level.ogre_count
            under[name] |= moved
            leavers[move.from_] |= moved
            joiners[move.to] |= moved
    seats = 0
    for name in members_first(level.groups):
        under[name] = joiners[name]
        seats += joiners[name].bit_count()
        for member in level.groups[name].members:
            ogres = under[member] & ~leavers[name] if member in level.ogres else under[member]
            under[name] |= ogres
            seats += ogres.bit_count()
    return seats


def seat_faults(seats: int) -> Iterator[Fault]:
    if seats > limits.SEATS:
        yield Fault(
            ("groups",),
            f"There are {seats:,} pairs of an ogre and a listed member that it is, or is under; the limit is "
            f"{limits.SEATS:,}. Merge or remove some groups.",
        )


def episode_faults(level: Level, seats: int) -> Iterator[Fault]:
    if level.episode.seconds is None:
        key, length, actions = "actions", float(level.episode.actions or 0), float(level.ogre_count)
        # Any action may be followed by a stun, which takes time but no action.
        stun = max(weapon.stun if weapon else 0 for weapon in (level.crossbows, level.clubs))
        visits, seconds = float(seats), LONGEST_ACTION + stun
    else:
        key, length, actions = "seconds", level.episode.seconds, level.actions_per_second
        visits, seconds = seats * ACTIONS_PER_SECOND * max(ogre.speed for ogre in level.ogres.values()), 1
    longest, excess = min(
        (limits.EPISODE_ACTIONS / actions, f"{limits.EPISODE_ACTIONS:,} actions over all ogres"),
        (limits.EPISODE_SEAT_VISITS / max(visits, 1), f"{limits.EPISODE_SEAT_VISITS:,} updates to groups"),
        (limits.EPISODE_SECONDS / seconds, f"{limits.EPISODE_SECONDS:,} seconds on the game's clock"),
    )
    if length > longest:
        yield Fault(
            ("episode", key),
            f"An episode could take more than {excess}, the limit. "
            f"Set episode.{key} to {math.floor(longest)} or less.",
            (("ogres",), ("groups",), ("crossbows",), ("clubs",)),
        )


def crowding_faults(level: Level) -> Iterator[Fault]:
    metres, path = max(_ranges(level))
    share = min(math.pi * metres**2 / math.prod(level.extent), 1)
    for things, count, limit in (
        ("ogres", level.ogre_count, limits.OGRES_IN_RANGE),
        ("pickups", level.pickups.count, limits.PICKUPS_IN_RANGE),
    ):
        if count * share > limit:
            size = math.ceil(metres * math.sqrt(math.pi * count / limit))
            remedy = f"Set field.size to {size} or more" if size <= limits.LARGEST_FIELD else "Change that"
            if level.map:
                remedy = "Enlarge the map or field.tile"
            yield Fault(
                path,
                f"{'.'.join(map(str, path))} looks {metres:g} m around, which takes in {count * share:,.0f} "
                f"{things}; the limit is {limit:,}. {remedy}, or use fewer {things}.",
                (("field", "size"), (things,)),
            )


def _ranges(level: Level) -> Iterator[tuple[float, KeyPath]]:
    """How far each search of the field goes, and the setting that asks for it."""
    yield level.pickups.clearance, ("pickups", "clearance")
    yield level.pickups.reach, ("pickups", "reach")
    if level.crossbows:
        yield level.crossbows.range, ("crossbows", "range")
    if level.clubs:
        yield level.clubs.reach, ("clubs", "reach")
    if level.conductor:
        yield LONGEST_SENSE, ("conductor",)
    if level.learning.senses == "thesis" and level.learning.others in ("each", "both"):
        yield LONGEST_SENSE, ("learning", "others")
    for name, ogre in level.ogres.items():
        if ogre.traits and ogre.traits.sociable != ogre.traits.shy:
            yield LONGEST_SENSE, ("ogres", name, "traits")

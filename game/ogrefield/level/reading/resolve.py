"""Fills in what a level left out and what depends on the rest of it: size, count, learning and colours."""

import math
from collections.abc import Iterator
from typing import Any

from ogrefield.level import colours, limits
from ogrefield.level.problems import Fault
from ogrefield.level.sections.arena import ON_A_MAP, Ground, Pickups
from ogrefield.level.sections.group import TEAMS
from ogrefield.level.sections.learning import DEFAULT_ON_A_MAP, Learning
from ogrefield.level.sections.model import Level

SMALL_CAST = 6  # ogres that the default field serves
PICKUPS_PER_OGRE = 4
TILES_PER_PICKUP = 4  # at least, where the count is left out
# Random placement jams at about 50 pickups 20 m apart in 160 m. A level may have 70% of that.
PICKUPS_PER_SQUARE_SPACING = 0.7 * 50 / (160 / 20) ** 2


def pickups_that_fit(size: float, spacing: float) -> int:
    spacings = size / max(spacing, 1e-6)
    return max(1, min(limits.PICKUPS, math.floor(PICKUPS_PER_SQUARE_SPACING * spacings**2 + 1e-9)))


def grow_field(level: Level) -> Level:
    """Above six ogres, an omitted size and count grow to four pickups an ogre at the default density.

    A map sets the size, and kinds set the count.
    """
    field, pickups = level.field, level.pickups
    if pickups.kinds:
        pickups = pickups.model_copy(update={"count": sum(kind.count for kind in pickups.kinds.values())})
    is_crowd = level.ogre_count > SMALL_CAST
    wanted = min(PICKUPS_PER_OGRE * level.ogre_count, limits.PICKUPS) if is_crowd else Pickups().count
    if level.tile_map:
        room = max(1, int(level.tile_map.walkable.sum()) // TILES_PER_PICKUP)
        defaults = ON_A_MAP | {"count": min(wanted, room)}
        omitted = {key: value for key, value in defaults.items() if key not in pickups.model_fields_set}
        field = field.model_copy(update={"size": max(level.extent)})
        return level.model_copy(update={"field": field, "pickups": pickups.model_copy(update=omitted)})
    if not is_crowd and not pickups.kinds:
        return level
    if "size" not in field.model_fields_set:
        growth = math.sqrt(max(wanted, pickups.count) / Pickups().count)
        field = field.model_copy(update={"size": round(Ground().size * growth, 1)})
    if "count" not in pickups.model_fields_set:
        count = min(wanted, pickups_that_fit(field.size, pickups.spacing))
        pickups = pickups.model_copy(update={"count": max(count, pickups.count)})
    return level.model_copy(update={"field": field, "pickups": pickups})


def suit_learning(level: Level, given: dict[str, Any] | None) -> Level:
    """On a map, `preset: default` has other numbers. `given` is the section as it was written."""
    learning = level.learning
    if not level.uses_map_rules or (learning.preset, learning.values, learning.senses) != (
        "default",
        "network",
        "default",
    ):
        return level
    return level.model_copy(update={"learning": Learning.model_validate(DEFAULT_ON_A_MAP | (given or {}))})


def start_faults(level: Level) -> Iterator[Fault]:
    suits_the_ladder = level.uses_map_rules and level.learning.values == "network"
    for name, ogre in level.ogres.items():
        if ogre.skill and not suits_the_ladder:
            yield Fault(("ogres", name, "skill"), "`skill` is for `preset: default` on a map. Leave it out.")
    if level.learning.update == "printed" and level.uses_map_rules:
        yield Fault(("learning", "update"), "`update: printed` is for the open field. Leave it out.")
    if level.learning.start == "bundled" and not suits_the_ladder:
        remedy = "The bundled brain is for `preset: default` on a map. Set learning.start to zero."
        yield Fault(("learning", "start"), remedy)


def paint_sides(level: Level) -> Level:
    """An entry with no colour takes its side's. A side with none takes the next that nobody wears."""
    sides = side_of_each(level)
    worn: dict[str, str] = {}
    for name, ogre in level.ogres.items():
        if ogre.colour:
            worn.setdefault(sides[name], ogre.colour)
    spare = colours.spare_colours({ogre.colour for ogre in level.ogres.values()})
    ogres = dict(level.ogres)
    for name, ogre in level.ogres.items():
        if not ogre.colour:
            if sides[name] not in worn:
                worn[sides[name]] = next(spare)
            ogres[name] = ogre.model_copy(update={"colour": worn[sides[name]]})
    return level.model_copy(update={"ogres": ogres})


def side_of_each(level: Level) -> dict[str, str]:
    """Each entry's outermost team, stopping at a team that is set against others."""
    team_of: dict[str, str] = {}
    rivals: set[str] = set()
    for name, group in level.groups.items():
        if group.combine in TEAMS:
            for member in group.members:
                team_of.setdefault(member, name)
        else:
            rivals.update(group.members)

    def side(name: str) -> str:
        while name in team_of and (name in level.ogres or name not in rivals):
            name = team_of[name]
        return name

    return {name: side(name) for name in level.ogres}

"""Checks on a level's ogres taken together, and on the room that its pickups need."""

import math
from collections.abc import Iterator

from ogrefield.level import limits
from ogrefield.level.problems import Fault, quote
from ogrefield.level.reading.resolve import PICKUPS_PER_SQUARE_SPACING, pickups_that_fit
from ogrefield.level.sections.model import Level


def cast_faults(level: Level) -> Iterator[Fault]:
    if level.ogre_count > limits.OGRES:
        message = f"There are {level.ogre_count:,} ogres; the limit is {limits.OGRES:,}. Use fewer."
        yield Fault(("ogres",), message)

    players = [name for name, ogre in level.ogres.items() if ogre.control == "player"]
    count = sum(level.ogres[name].count for name in players)
    if count > 1:
        yield Fault(
            ("ogres", players[-1], "control"),
            f"{count} ogres have `control: player` (in {', '.join(map(quote, players[:5]))}), but the player "
            "steers only one. Keep it on one entry, with a count of 1.",
            tuple(("ogres", name, key) for name in players[:5] for key in ("control", "count")),
        )


def density_faults(level: Level) -> Iterator[Fault]:
    size, count, spacing = level.field.size, level.pickups.count, level.pickups.spacing
    most = pickups_that_fit(size, spacing)
    if count <= most:
        return
    spacings = math.sqrt(count / PICKUPS_PER_SQUARE_SPACING)
    counted = "the kinds' counts to a total of" if level.pickups.kinds else "pickups.count to"
    remedies = [f"{counted} {most} or less"]
    if spacings * spacing <= limits.LARGEST_FIELD:
        remedies.append(f"field.size to {math.ceil(spacings * spacing)} or more")
    remedies.append(f"pickups.spacing to {math.floor(size / spacings * 100) / 100:g} or less")
    yield Fault(
        ("pickups", "count"),
        f"{count} pickups {spacing:g} m apart don't fit a field of {size:g} m. Set {', or '.join(remedies)}.",
        (("pickups", "spacing"), ("field", "size"), ("pickups", "kinds")),
    )

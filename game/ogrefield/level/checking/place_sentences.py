"""A level's kinds of pickup, camps, holds and clubs, in plain sentences."""

from collections.abc import Iterator

from ogrefield.level.problems import shorten
from ogrefield.level.sections.model import Level
from ogrefield.level.sections.pickup_kind import PickupKind


def place_sentences(level: Level) -> Iterator[str]:
    for name, kind in level.pickups.kinds.items():
        yield _kind_sentence(shorten(name), kind)
    for name, camp in level.camps.items():
        raids = "which rivals may raid" if camp.raids else "which can't be raided"
        yield f"{shorten(name)} scores by carrying loot home to its camp at {camp.zone}, {raids}."
    for zone, pay in level.holds.items():
        yield f"The hold at {zone} pays {pay:g} a second to a side that stands there alone."
    if clubs := level.clubs:
        spill = f", and spills {clubs.spill:.0%} of its load" if level.camps else ""
        yield f"A club stuns a rival within {clubs.reach:g} m for {clubs.stun:g} s{spill}."


def _kind_sentence(name: str, kind: PickupKind) -> str:
    where = f"in {' or '.join(kind.in_)}" if kind.in_ else "anywhere"
    said = (
        f"{name} is worth {kind.worth:g}, and {kind.count:,} {'lies' if kind.count == 1 else 'lie'} {where}."
    )
    if kind.needs > 1:
        said += f" It takes {kind.needs} ogres of one side at once."
    return said + " It grows in patches, which never come back once stripped." * kind.regrows

"""Checks on ogres that change sides."""

from collections.abc import Iterator

from game.level.formula import names_in
from game.level.model import Defection, Level
from game.level.problems import Fault, quote, suggestion

CLOCK_AND_SCORE = ("seconds", "progress", "score")


def defection_faults(level: Level) -> Iterator[Fault]:
    """The hierarchy must be sound already."""
    defectors = {name: ogre.defects for name, ogre in level.ogres.items() if ogre.defects}
    averages = [name for name, group in level.groups.items() if group.combine == "average"]
    for name, defection in defectors.items():
        for key, message in _problems(level, name, defection, averages):
            yield Fault(("ogres", name, "defects", key), message)


def _problems(
    level: Level, name: str, defection: Defection, averages: list[str]
) -> Iterator[tuple[str, str]]:
    for key, team in (("from", defection.from_), ("to", defection.to)):
        if team not in level.groups:
            yield key, f"There is no group {quote(team)}. {suggestion(team, level.groups) or 'Add it.'}"
        elif level.groups[team].combine != "sum":
            yield (
                key,
                f"Ogres only move between `sum` groups. Put {quote(name)}'s side in one, and name that.",
            )
        elif key == "from" and name not in level.groups[team].members:
            yield (
                key,
                f"{quote(name)} can't leave {quote(team)}, which doesn't list it. Add it to the members.",
            )
        elif key == "to" and name in level.groups[team].members:
            yield key, f"{quote(team)} already lists {quote(name)}. Take it out: it joins when it defects."
        elif any(_is_under(level, team, average) for average in averages):
            yield key, f"{quote(team)} is under an `average`, whose size can't change. Make that a `sum`."
    for used in names_in(defection.when):
        if used in level.ogres and level.ogres[used].count > 1:
            yield "when", f"{quote(used)} is several ogres. Put them in a `sum` group, and name that."
        elif used not in level.ogres and used not in level.groups and used not in CLOCK_AND_SCORE:
            remedy = suggestion(used, [*level.ogres, *level.groups, *CLOCK_AND_SCORE])
            yield (
                "when",
                f"{quote(used)} is unknown. {remedy or 'Use ogres, groups, seconds, progress or score.'}",
            )


def _is_under(level: Level, name: str, top: str) -> bool:
    seen, waiting = {top}, [top]
    while waiting:
        fresh = {member for member in level.groups[waiting.pop()].members if member in level.groups} - seen
        seen |= fresh
        waiting += fresh
    return name in seen

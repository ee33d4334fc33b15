"""Checks on ogres that change sides."""

from collections.abc import Iterator

from ogrefield.level.checking.hierarchy import members_first
from ogrefield.level.problems import Fault, Speller, quote
from ogrefield.level.sections.formula import names_in, read_formula
from ogrefield.level.sections.model import Level
from ogrefield_ai.groups.arithmetic import names_of

CLOCK_AND_SCORE = ("seconds", "progress", "score")


def defection_faults(level: Level) -> Iterator[Fault]:
    """The hierarchy must be sound already."""
    defectors = {name: ogre.defects for name, ogre in level.ogres.items() if ogre.defects}
    if not defectors:
        return
    averaged = _under_averages(level)
    groups, names = Speller(level.groups), Speller([*level.ogres, *level.groups, *CLOCK_AND_SCORE])
    for name, defection in defectors.items():
        path = ("ogres", name, "defects")
        for key, team in (("from", defection.from_), ("to", defection.to)):
            if team not in level.groups:
                remedy = groups.suggestion(team) or "Add it."
                yield Fault((*path, key), f"There is no group {quote(team)}. {remedy}")
            elif message := _unfit_team(level, name, team, key == "from", averaged):
                yield Fault((*path, key), message)
        if any(isinstance(used, tuple) for used in names_of(read_formula(defection.when))):
            yield Fault((*path, "when"), "`when` goes by scores alone. Take out the dot and the measure.")
        for used in names_in(defection.when):
            if message := _unfit_name(level, used, names):
                yield Fault((*path, "when"), message)


def _under_averages(level: Level) -> set[str]:
    under: set[str] = set()
    for name in reversed(members_first(level.groups)):
        if name in under or level.groups[name].combine == "average":
            under.update(level.groups[name].members)
    return under


def _unfit_team(level: Level, name: str, team: str, leaving: bool, averaged: set[str]) -> str:
    group = level.groups[team]
    if group.combine != "sum":
        return f"Ogres only move between `sum` groups. Put {quote(name)}'s side in one, and name that."
    if leaving and name not in group.members:
        return f"{quote(name)} can't leave {quote(team)}, which doesn't list it. Add it to the members."
    if not leaving and name in group.members:
        return f"{quote(team)} already lists {quote(name)}. Take it out: it joins when it defects."
    if team in averaged:
        return f"{quote(team)} is under an `average`, whose size can't change. Make that a `sum`."
    return ""


def _unfit_name(level: Level, used: str, names: Speller) -> str:
    if level.count_of(used) > 1:
        return f"{quote(used)} is several ogres. Put them in a `sum` group, and name that."
    if used not in level.ogres and used not in level.groups and used not in CLOCK_AND_SCORE:
        remedy = names.suggestion(used) or "Use ogres, groups, seconds, progress or score."
        return f"{quote(used)} is unknown. {remedy}"
    return ""

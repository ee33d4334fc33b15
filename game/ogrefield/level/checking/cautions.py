"""What can't work in a level that is valid. These are warnings: the level still trains."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ogrefield.level import limits
from ogrefield.level.checking.contradictions import ROUNDING, contradictions, member_weight, wanted_zero
from ogrefield.level.checking.place_cautions import place_cautions
from ogrefield.level.checking.sentences import listed
from ogrefield.level.problems import quote
from ogrefield.level.sections.group import TEAMS, GroupSection
from ogrefield.level.sections.model import Level

MOST_TERMS = 50_000  # pairs of a group's member and an entry under it, beyond which the sums take too long


class Caution(NamedTuple):
    kind: str
    names: list[str]  # the ogres or groups that it is about
    message: str  # what can't work, then the remedy


def cautions(level: Level) -> list[Caution]:
    places = map(Caution._make, place_cautions(level))
    found = itertools.chain(_groups_of_one(level), _wasted_traits(level), places, _deep_cautions(level))
    return list(itertools.islice(found, limits.PROBLEMS))


def _quoted(names: list[str]) -> str:
    return listed([quote(name) for name in names])


def _groups_of_one(level: Level) -> Iterator[Caution]:
    for name, group in level.groups.items():
        if group.combine in ("balance", "range") and sum(map(level.count_of, group.members)) == 1:
            yield Caution(
                "group-of-one",
                [name],
                f"{quote(name)} has one member, which is always level with itself, so `{group.combine}` "
                "does nothing. Add a rival to its members.",
            )


def _wasted_traits(level: Level) -> Iterator[Caution]:
    for name, ogre in level.ogres.items():
        if ogre.control != "learn" and any(weight for _, weight in ogre.traits or ()):
            yield Caution(
                "unused-traits",
                [name],
                f"{quote(name)} has traits, but under `control: {ogre.control}` it doesn't learn, so they "
                "change nothing. Use `control: learn`, or take them out.",
            )


def _deep_cautions(level: Level) -> Iterator[Caution]:
    sizes = (len(level.ogres_under(member)) for group in level.groups.values() for member in group.members)
    if any(terms > MOST_TERMS for terms in itertools.accumulate(sizes)):
        yield Caution("unchecked", [], "The hierarchy is too large to search for relations that can't work.")
        return
    relations = [name for name, group in level.groups.items() if group.combine not in (*TEAMS, "none")]
    # A defector's pickups count for two teams in turn, which leaves those teams' totals free.
    moves = [ogre.defects for ogre in level.ogres.values() if ogre.defects]
    teams = {team for move in moves for team in (move.from_, move.to)}
    shifting = frozenset().union(*map(level.ogres_under, teams))
    steady = [name for name in relations if shifting.isdisjoint(level.ogres_under(name))]
    for groups, starved in contradictions(level, steady):
        clash = "contradict each other: they all hold" if len(groups) > 1 else "contradicts itself: it holds"
        yield Caution(
            "contradiction",
            groups,
            f"{_quoted(groups)} {clash} only if nothing is collected by {_quoted(starved)}. "
            "Change a ratio or a member, or take a relation out.",
        )
    if not level.conductor:
        yield from _unheeded(level, steady)
    if level.learning.senses == "thesis" or "blame" in level.learning.without:
        yield from _unpaid_first_pickups(level)


def _unheeded(level: Level, relations: list[str]) -> Iterator[Caution]:
    learners = {name for name, ogre in level.ogres.items() if ogre.control == "learn"}
    for name in relations:
        members = level.groups[name].members
        ties = [members[member] for member in members if not learners.isdisjoint(level.ogres_under(member))]
        if not ties:
            reason = "None of its ogres learns. Give one `control: learn`."
        elif not any(ties):
            reason = "Its learners all have an affiliation of 0. Raise one."
        else:
            continue
        yield Caution("unheeded", [name], f"Nobody will try to keep {quote(name)}. {reason}")


def _unpaid_first_pickups(level: Level) -> Iterator[Caution]:
    """Thesis, 3.5.2: equation 3.9, for one pickup when all scores are level."""
    terms: dict[str, dict[str, float]] = defaultdict(dict)  # entry -> group -> its part of the pay
    for name, group in level.groups.items():
        raised: dict[str, dict[str, float]] = defaultdict(dict)  # entry -> member -> its score afterwards
        for member in group.members:
            weight = member_weight(level, member)
            for entry in level.ogres_under(member):
                raised[entry][member] = weight
        members, own_weight = sum(map(level.count_of, group.members)), member_weight(level, name)
        for entry, scores in raised.items():
            output = own_weight if group.combine in TEAMS else _first_output(group, members, scores)
            terms[entry][name] = output * max(group.members[member] for member in scores)
    for entry, ogre in level.ogres.items():
        pay = 1 + sum(terms[entry].values())
        if ogre.control == "learn" and pay <= ROUNDING:
            costliest = min(terms[entry], key=terms[entry].__getitem__)
            yield Caution(
                "unpaid-first-pickup",
                [entry, costliest],
                f"With the thesis's rewards, a first pickup from level scores pays {quote(entry)} "
                f"{round(pay, 2) + 0:g}, so it may never start collecting. Lower its affiliation in "
                f"{quote(costliest)}, or use `preset: default`.",
            )


def _first_output(group: GroupSection, members: int, scores: dict[str, float]) -> float:
    """A relation's utility when all but these members have nothing. NaN for a formula of no known shape."""
    values = list(scores.values())
    match group.combine:
        case "balance":
            return -math.sqrt(max(0, members * sum(v * v for v in values) - sum(values) ** 2)) / members
        case "range":
            return (min(values) if len(values) == members else 0) - max(values)
        case "greater" | "less":
            first, second = (scores.get(member, 0.0) for member in group.members)
            return min(0, (first - group.ratio * second) * (1 if group.combine == "greater" else -1))
        case "formula":
            zero = wanted_zero(group.program)
            return -abs(sum(zero.get(name, 0) * scores[name] for name in scores)) if zero else math.nan
    return 0.0

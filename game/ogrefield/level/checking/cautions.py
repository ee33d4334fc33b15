"""What can't work in a level that is valid. These are warnings: the level still trains."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ogrefield.level import limits
from ogrefield.level.checking.contradictions import ROUNDING, contradictions
from ogrefield.level.checking.demands import demands_of, member_weight
from ogrefield.level.checking.estimates import usual_score
from ogrefield.level.checking.place_cautions import place_cautions
from ogrefield.level.checking.reach import Unmeetable, unmeetable
from ogrefield.level.checking.sentences import MOST_NAMES, listed
from ogrefield.level.problems import quote
from ogrefield.level.sections.group import GroupSection
from ogrefield.level.sections.model import Level
from ogrefield_ai.groups.arithmetic import as_function, names_of
from ogrefield_ai.groups.combining import Scores

MOST_TERMS = 50_000  # pairs of a group's member and an entry under it, beyond which the sums take too long
MOST_FORMULA_STEPS = 20_000
FEWEST_POINTS = 1.0  # in an episode, by all the ogres together


class Caution(NamedTuple):
    kind: str
    names: list[str]  # the ogres or groups that it is about
    message: str  # what can't work, then the remedy


def cautions(level: Level) -> list[Caution]:
    places = map(Caution._make, place_cautions(level))
    found = itertools.chain(
        _groups_of_one(level), _wasted_traits(level), _bare_field(level), places, _deep_cautions(level)
    )
    return list(itertools.islice(found, limits.PROBLEMS))


def _quoted(names: list[str]) -> str:
    return listed([quote(name) for name in names])


def _groups_of_one(level: Level) -> Iterator[Caution]:
    for name, group in level.groups.items():
        if group.combining.symmetric and sum(map(level.count_of, group.members)) == 1:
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


def _bare_field(level: Level) -> Iterator[Caution]:
    usual = sum(usual_score(level, name) for name in level.ogres)
    if usual < FEWEST_POINTS and not level.holds:
        yield Caution(
            "bare-field",
            [],
            f"The ogres can collect only about {usual:.1g} in an episode between them, which is too little "
            "to learn from or to judge. Use more pickups, a smaller field or a longer episode.",
        )


def _deep_cautions(level: Level) -> Iterator[Caution]:
    sizes = (len(level.ogres_under(member)) for group in level.groups.values() for member in group.members)
    steps = sum(len(group.program) for group in level.groups.values())
    if steps > MOST_FORMULA_STEPS or any(terms > MOST_TERMS for terms in itertools.accumulate(sizes)):
        yield Caution("unchecked", [], "The hierarchy is too large to search for relations that can't work.")
        return
    # A defector's pickups count for two teams in turn, which leaves those teams' totals free.
    moves = [ogre.defects for ogre in level.ogres.values() if ogre.defects]
    teams = {team for move in moves for team in (move.from_, move.to)}
    shifting = frozenset().union(*map(level.ogres_under, teams))
    relations = [name for name, group in level.groups.items() if group.combining.is_relation]
    steady = dict.fromkeys(name for name in relations if shifting.isdisjoint(level.ogres_under(name)))
    found = []
    for groups, starved in contradictions(each for each in demands_of(level) if each.name in steady):
        clash = "contradict each other: they all hold" if len(groups) > 1 else "contradicts itself: it holds"
        found.append(
            Caution(
                "contradiction",
                groups,
                f"{_quoted(groups)} {clash} only if nothing is collected by {_quoted(starved)}. "
                "Change a ratio or a member, or take a relation out.",
            )
        )
    if not level.conductor:
        found += _unheeded(level, list(steady))
    yield from found
    for each in unmeetable(level, {name for caution in found for name in caution.names}):
        yield _unmeetable(level, each)
    if level.learning.senses == "thesis" or "blame" in level.learning.without:
        yield from _unpaid_first_pickups(level)


def _unmeetable(level: Level, found: Unmeetable) -> Caution:
    groups, several = _quoted(found.groups), len(found.groups) > 1
    when = "" if found.progress == 1 else f" {found.progress:.0%} of the way through an episode"
    if found.impossible:
        clash, them = ("contradict each other", "them all") if several else ("contradicts itself", "it")
        finding = f"{groups} {clash}: no whole scores meet {them}{when}."
        return Caution("contradiction", found.groups, f"{finding} Change a number, or take a relation out.")
    if found.barren:
        reason = f"Nothing in this level adds to {_quoted(found.barren)}. Use another measure, or turn on "
        reason += "weapons, camps or holds."
    else:
        usual = {name: found.progress * usual_score(level, name) for name in found.entries[:MOST_NAMES]}
        amounts = ", ".join([f"{amount:,.0f} for {quote(name)}" for name, amount in usual.items()])
        reason = f"Free foraging would bring about {amounts}. Ask for less, or change a speed, a count or "
        reason += "the episode's length."
    claim = "are out of reach together" if several else "is out of reach"
    return Caution("out-of-reach", found.groups, f"{groups} {claim}{when}. {reason}")


def _unheeded(level: Level, relations: list[str]) -> Iterator[Caution]:
    learners = {name for name, ogre in level.ogres.items() if ogre.control in ("learn", "careful")}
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
            output = own_weight if group.combining.is_team else _first_output(group, members, scores)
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
    """A relation's utility when all but these members have nothing."""
    entry = group.combining
    if group.measure != "score":
        scores = dict.fromkeys(scores, 0.0)
    if group.formula:
        names = names_of(group.program)
        own = [name if isinstance(name, str) else name[0] * (name[1] == "score") for name in names]
        return as_function(group.program, names)([scores.get(name, 0.0) for name in own])
    if not entry.shortfall:
        return 0.0
    if entry.totals or not entry.symmetric:
        raised = Scores.of([scores.get(member, 0.0) for member in group.members], group.ratio)
    else:  # one of those that have nothing stands for them all
        raised = Scores.of([*scores.values(), 0.0][:members], group.ratio)
    raised = raised._replace(members=len(group.members) if entry.totals else members)
    return entry.utility(raised) if entry.utility else min(0.0, -entry.shortfall(raised))

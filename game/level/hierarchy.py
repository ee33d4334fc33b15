"""Checks that the groups form a hierarchy: known members, no cycle, and a size within the limits."""

import graphlib
import itertools
from collections.abc import Iterator

from game.level import limits
from game.level.model import Level
from game.level.problems import Fault, quote, shorten, suggestion

MOST_SUGGESTIONS = 10  # each one searches all the names


def hierarchy_faults(level: Level) -> Iterator[Fault]:
    if len(level.groups) > limits.GROUPS:
        yield _too_large(f"There are {len(level.groups):,} groups", limits.GROUPS)
        return
    members = sum(len(group.members) for group in level.groups.values())
    if members > limits.MEMBERS:
        yield _too_large(f"The groups list {members:,} members in all", limits.MEMBERS)
        return
    yield from _shared_names(level)
    yield from _unknown_members(level)
    yield from _lopsided_comparisons(level)

    subgroups = {
        name: [member for member in group.members if member in level.groups and member not in level.ogres]
        for name, group in level.groups.items()
    }
    try:
        members_first = list(graphlib.TopologicalSorter(subgroups).static_order())
    except graphlib.CycleError as error:
        yield _cycle(error.args[1][::-1])
        return
    yield from _too_deep(subgroups, members_first)
    if level.ogre_count <= limits.OGRES:
        yield from _too_many_pairs(level, members_first)


def _too_large(finding: str, limit: int) -> Fault:
    return Fault(("groups",), f"{finding}; the limit is {limit:,}. Merge or remove some groups.")


def _shared_names(level: Level) -> Iterator[Fault]:
    for name in level.groups:
        if name in level.ogres:
            message = f"{quote(name)} names both an ogre and a group. Rename one."
            yield Fault(("groups", name), message, (("ogres", name),))


def _unknown_members(level: Level) -> Iterator[Fault]:
    names = level.ogres.keys() | level.groups.keys()
    unknown = (
        (name, member)
        for name, group in level.groups.items()
        for member in group.members
        if member not in names
    )
    for index, (name, member) in enumerate(unknown):
        remedy = suggestion(member, names - {name}) if index < MOST_SUGGESTIONS else ""
        if ":" in member:
            remedy = "Affiliations go in braces, with a space after each colon: {a: 3, b: 1}."
        yield Fault(
            ("groups", name, "members", member),
            f"The group {quote(name)} lists {quote(member)}, which is neither an ogre nor a group. "
            + (remedy or "Add it under `ogres` or `groups`, or take it out."),
        )


def _lopsided_comparisons(level: Level) -> Iterator[Fault]:
    for name, group in level.groups.items():
        if group.combine in ("greater", "less") and len(group.members) != 2:
            yield Fault(
                ("groups", name, "members"),
                f"`{group.combine}` compares exactly two members, but {quote(name)} names "
                f"{len(group.members)}. Name two, putting several into a `sum` group if need be.",
                (("groups", name, "combine"),),
            )


def _cycle(names: list[str]) -> Fault:
    shown = names if len(names) <= 12 else [*names[:6], "...", *names[-5:]]
    links = tuple(("groups", name, "members", member) for name, member in itertools.pairwise(names))
    return Fault(
        links[0],
        f"The groups form a cycle: {' -> '.join(map(shorten, shown))}. "
        "A group can't be under itself: take one of these out of the group before it.",
        links,
    )


def _too_deep(subgroups: dict[str, list[str]], members_first: list[str]) -> Iterator[Fault]:
    depths: dict[str, int] = {}
    for name in members_first:
        depths[name] = 1 + max((depths[member] for member in subgroups[name]), default=0)
        if depths[name] > limits.GROUP_DEPTH:
            message = f"{quote(name)} tops more than {limits.GROUP_DEPTH} levels of groups, the limit."
            yield Fault(("groups", name), f"{message} Flatten the hierarchy.")
            return


def _too_many_pairs(level: Level, members_first: list[str]) -> Iterator[Fault]:
    # One bit for each ogre, so that an ogre reached by several paths counts once.
    under = {name: ((1 << len(ogres)) - 1) << ogres.start for name, ogres in level.ogre_ranges.items()}
    pairs = 0
    for name in members_first:
        ogres = 0
        for member in level.groups[name].members:
            ogres |= under.get(member, 0)
        under[name] = ogres
        pairs += ogres.bit_count()
    if pairs > limits.OGRE_GROUP_PAIRS:
        yield _too_large(
            f"There are {pairs:,} pairs of an ogre and a group above it", limits.OGRE_GROUP_PAIRS
        )

"""Checks that groups form a hierarchy: known members, no cycle, and a size within the limits."""

import graphlib
import itertools
from collections.abc import Collection, Iterator, Mapping

from ogrefield.level import limits
from ogrefield.level.problems import Fault, Speller, quote, shorten
from ogrefield.level.sections.group import GroupSection

Groups = Mapping[str, GroupSection]


def members_first(groups: Groups) -> list[str]:
    """The groups' names, each after all the groups under it. Raises graphlib.CycleError."""
    subgroups = {name: [each for each in group.members if each in groups] for name, group in groups.items()}
    return list(graphlib.TopologicalSorter(subgroups).static_order())


def member_count_faults(members: int) -> list[Fault]:
    finding = f"The groups list {members:,} members in all; the limit is {limits.MEMBERS:,}."
    return [Fault(("groups",), f"{finding} Merge or remove some groups.")] if members > limits.MEMBERS else []


def hierarchy_faults(ogres: Collection[str], groups: Groups) -> Iterator[Fault]:
    if too_many := member_count_faults(sum(len(group.members) for group in groups.values())):
        yield from too_many
        return
    yield from _shared_names(ogres, groups)
    yield from _unknown_members({*ogres, *groups}, groups)
    yield from _lopsided_comparisons(groups)
    try:
        yield from _too_deep({name: group for name, group in groups.items() if name not in ogres})
    except graphlib.CycleError as error:
        yield _cycle(error.args[1][::-1])


def _shared_names(ogres: Collection[str], groups: Groups) -> Iterator[Fault]:
    for name in groups:
        if name in ogres:
            message = f"{quote(name)} names both an ogre and a group. Rename one."
            yield Fault(("groups", name), message, (("ogres", name),))


def _unknown_members(names: set[str], groups: Groups) -> Iterator[Fault]:
    speller = Speller(names)
    unknown = ((name, each) for name, group in groups.items() for each in group.members if each not in names)
    for name, member in unknown:
        remedy = speller.suggestion(member, but=name)
        if ":" in member:
            remedy = "Affiliations go in braces, with a space after each colon: {a: 3, b: 1}."
        yield Fault(
            ("groups", name, "members", member),
            f"The group {quote(name)} lists {quote(member)}, which is neither an ogre nor a group. "
            + (remedy or "Add it under `ogres` or `groups`, or take it out."),
        )


def _lopsided_comparisons(groups: Groups) -> Iterator[Fault]:
    for name, group in groups.items():
        if group.combining.sign and len(group.members) != 2:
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


def _too_deep(groups: Groups) -> Iterator[Fault]:
    depths: dict[str, int] = {}
    for name in members_first(groups):
        depths[name] = 1 + max((depths.get(member, 0) for member in groups[name].members), default=0)
        if depths[name] > limits.GROUP_DEPTH:
            message = f"{quote(name)} tops more than {limits.GROUP_DEPTH} levels of groups, the limit."
            yield Fault(("groups", name), f"{message} Flatten the hierarchy.")
            return

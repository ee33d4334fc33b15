"""A level's hierarchy as the rows of a tree, in plain text."""

from collections.abc import Iterator
from typing import NamedTuple

from ogrefield.level.sections.group import GroupSection
from ogrefield.level.sections.model import Level
from ogrefield.level.sections.ogre import Ogre

SIGNS = {"≥": "at least", "≤": "at most"}


class Row(NamedTuple):
    branches: str
    text: str
    ogre: Ogre | None = None


def outline(level: Level) -> Iterator[Row]:
    """Each group is opened once, so there is at most one row for each membership."""
    opened: set[str] = set()

    def rows(name: str, branch: str, indent: str, affiliation: float | None) -> Iterator[Row]:
        tie = "" if affiliation is None else f", affiliation {affiliation:g}"
        if name in level.ogres:
            yield Row(branch, f"{name}: {_describe_ogre(level, name)}{tie}", level.ogres[name])
        elif name in opened:
            yield Row(branch, f"{name}: the group drawn above{tie}")
        else:
            opened.add(name)
            group = level.groups[name]
            yield Row(branch, f"{name}: {_describe_group(level, group)}{tie}")
            for index, (member, weight) in enumerate(group.members.items(), 1):
                fork, stem = ("└── ", "    ") if index == len(group.members) else ("├── ", "│   ")
                yield from rows(member, indent + fork, indent + stem, weight)

    for name in level.groups:
        if name not in level.listed:
            yield from rows(name, "", "", None)
    loners = [name for name in level.ogres if name not in level.listed]
    if loners:
        yield Row("", "In no group:")
    for name in loners:
        yield from rows(name, "└── " if name == loners[-1] else "├── ", "", None)


def summary(level: Level) -> str:
    episode = level.episode
    length = (
        f"{episode.seconds:g} s" if episode.actions is None else f"{counted(episode.actions, 'action')} each"
    )
    facts = [
        counted(level.ogre_count, "ogre"),
        counted(len(level.groups), "group"),
        f"{counted(level.pickups.count, 'pickup')} on {_describe_field(level)}",
        f"episodes of {length}",
    ]
    weapons = [key for key in ("clubs", "crossbows") if getattr(level, key)]
    return ", ".join(facts + weapons + ["a conductor"] * level.conductor)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _describe_field(level: Level) -> str:
    if not (tile_map := level.tile_map):
        return f"a field of {level.field.size:g} m"
    tiles = f"{len(tile_map.rows[0])} by {len(tile_map.rows)} tiles"
    return f"a map of {tiles} ({tile_map.width:g} by {tile_map.height:g} m)"


def _describe_ogre(level: Level, name: str) -> str:
    ogre = level.ogres[name]
    facts = [counted(ogre.count, f"{ogre.colour} ogre")]
    if ogre.speed != 1:
        facts.append(f"speed {ogre.speed:g}")
    if not ogre.learns:
        facts.append(f"{'control ' * (ogre.control != 'learn')}{ogre.played_by}")
    if ogre.size != 1:
        facts.append(f"size {ogre.size:g}")
    if name in level.camp_of:
        facts.append(f"carries {ogre.carry:g}")
    if ogre.start:
        facts.append(f"starts at {ogre.start}")
    if level.clubs and not ogre.club:
        facts.append("no club")
    if level.crossbows and not ogre.crossbow:
        facts.append("no crossbow")
    facts += [f"{trait} {weight:g}" for trait, weight in ogre.traits or () if weight]
    if ogre.defects:
        facts.append(f"leaves {ogre.defects.from_} for {ogre.defects.to} when {ogre.defects.when}")
    return ", ".join(facts)


def _describe_group(level: Level, group: GroupSection) -> str:
    by = f" by {group.measure}" * (group.measure != "score")
    if group.formula:
        return f"formula {group.formula}{by}"
    if sign := group.combining.sign:
        first, second = group.members
        times = f"{group.ratio:g} times " * group.combining.uses_ratio
        return f"{group.combine}{by} (the total of {first} {SIGNS.get(sign, sign)} {times}that of {second})"
    counts = {name: 1 if group.combining.totals else level.count_of(name) for name in group.members}
    crowds = [f"`count: {count}` makes {name} {count} members" for name, count in counts.items() if count > 1]
    note = f" ({'; '.join(crowds[:2])}{'; ...' if len(crowds) > 2 else ''})" if crowds else ""
    return f"{group.combine}{by} of {counted(sum(counts.values()), 'member')}{note}"

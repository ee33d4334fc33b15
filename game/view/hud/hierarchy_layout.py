"""Where each group and each entry of `ogres` goes in a diagram. No drawing, so that others can use it."""

from dataclasses import dataclass
from typing import NamedTuple

from game.level import Level


class Place(NamedTuple):
    across: float  # in boxes, from 0; two boxes of one depth are at least 1 apart
    depth: int  # below every group that it is in


class Link(NamedTuple):
    group: str
    member: str
    affiliation: float


@dataclass(frozen=True)
class Layout:
    places: dict[str, Place]  # each name once, however many groups it is in or ogres it stands for
    links: list[Link]
    breadth: float  # in boxes
    depth: int


def lay_out(level: Level, tiers: int | None = None) -> Layout:
    """Given `tiers`, it leaves out what lies deeper than so many."""
    links = [Link(name, *member) for name, group in level.groups.items() for member in group.members.items()]
    depths = _depths(level, links)
    depths = {name: depth for name, depth in depths.items() if tiers is None or depth < tiers}
    links = [link for link in links if link.member in depths]
    wanted: dict[str, float] = {}
    leaves = 0

    def visit(name: str) -> float:
        """Entries take the next free column, and a group sits over the middle of its members."""
        nonlocal leaves
        if name in wanted:
            return wanted[name]
        members = level.groups[name].members if name in level.groups else ()
        if spots := [visit(member) for member in members if member in depths]:
            wanted[name] = (min(spots) + max(spots)) / 2
        else:
            wanted[name], leaves = leaves, leaves + 1
        return wanted[name]

    for name, depth in depths.items():
        if depth == 0:
            visit(name)
    places = _spread(wanted, depths)
    return Layout(places, links, max(place.across for place in places.values()) + 1, max(depths.values()) + 1)


def _depths(level: Level, links: list[Link]) -> dict[str, int]:
    above: dict[str, list[str]] = {name: [] for name in [*level.groups, *level.ogres]}
    for link in links:
        above[link.member].append(link.group)
    known: dict[str, int] = {}

    def depth(name: str) -> int:
        if name not in known:
            known[name] = max((depth(group) + 1 for group in above[name]), default=0)
        return known[name]

    return {name: depth(name) for name in above}


def _spread(wanted: dict[str, float], depths: dict[str, int]) -> dict[str, Place]:
    """Groups that share members want the same spot. Each row is pushed apart, then eased back to the left."""
    rows: dict[int, list[str]] = {}
    for name in sorted(wanted, key=wanted.__getitem__):
        rows.setdefault(depths[name], []).append(name)
    places: dict[str, Place] = {}
    for depth, names in rows.items():
        spots = [wanted[names[0]]]
        for name in names[1:]:
            spots.append(max(wanted[name], spots[-1] + 1))
        pushed = sum(spot - wanted[name] for name, spot in zip(names, spots, strict=True)) / len(names)
        back = min(pushed, spots[0])
        places |= {name: Place(spot - back, depth) for name, spot in zip(names, spots, strict=True)}
    return places

"""Where each group and each entry of `ogres` goes in a diagram. No drawing, so that others can use it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Level

Points = NDArray[np.float64]

TOP_TIERS = 2
MOST_LINKS = 400  # drawn at once


class Place(NamedTuple):
    across: float  # in boxes, from 0; two boxes of one depth are at least 1 apart
    depth: int  # below every group that it is in


class Link(NamedTuple):
    group: str
    member: str
    affiliation: float


class Layout:
    def __init__(self, level: Level, places: dict[str, Place], links: list[Link]) -> None:
        """Each name has one place, however many groups it is in or ogres it stands for."""
        self.level, self.places, self.links = level, places, links
        self.breadth = max(place.across for place in places.values()) + 1  # in boxes
        self.depth = max(place.depth for place in places.values()) + 1
        # The same as arrays, so that finding what is in view takes no time in a large hierarchy.
        self.names = list(places)
        self.rows = {name: row for row, name in enumerate(places)}
        self.spots = np.array(list(places.values()), np.float64)
        rows = [(self.rows[link.group], self.rows[link.member]) for link in links]
        self._ends = np.array(rows, np.intp).reshape(-1, 2).T

    def in_view(self, spots: Points, low: Points, high: Points) -> tuple[list[str], list[Link]]:
        """Given a spot for each name, those between two corners, and the links that may pass there."""
        before, beyond = spots < low, spots > high
        inside = np.flatnonzero(~(before | beyond).any(axis=1))
        groups, members = self._ends
        clear = (before[groups] & before[members]) | (beyond[groups] & beyond[members])
        # A wide group's links all pass by it, so those that end in view come first.
        passing = np.flatnonzero(~clear.any(axis=1))
        ending = np.isin(members[passing], inside)
        first = np.concatenate([passing[ending], passing[~ending]])[:MOST_LINKS]
        return [self.names[row] for row in inside.tolist()], [self.links[row] for row in first.tolist()]


def lay_out_twice(level: Level) -> tuple[Layout, Layout]:
    """All of it, and only its top."""
    return lay_out(level), lay_out(level, TOP_TIERS)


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
    return Layout(level, _spread(wanted, depths), links)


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

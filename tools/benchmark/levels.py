"""The levels that every way in is timed on, and the learners."""

from typing import Any, NamedTuple

import yaml

DEPTH = 32
WIDTH = 1_000
ACTIONS = 100  # for each ogre in an episode
LEARNERS = {
    "thesis-table": ["learning.preset=thesis-table"],
    "tiles": ["learning.preset=thesis-table", "learning.values=tiles"],
    "thesis-network": ["learning.preset=thesis-network"],
    "default": [],
    "deep": ["learning.preset=deep"],
}
LESSONS = {
    **{f"`{name}` on `2v2`": ("2v2", settings) for name, settings in LEARNERS.items()},
    "`default` on `valley`": ("valley", []),
}


class Shape(NamedTuple):
    name: str
    counts: dict[str, int]
    groups: dict[str, tuple[str, list[str]]]  # how each combines, and its members

    @property
    def ogres(self) -> int:
        return sum(self.counts.values())

    def episodes_for(self, steps: int) -> int:
        return max(steps // (ACTIONS * self.ogres), 1)

    def text(self) -> str:
        level: dict[str, Any] = {
            "title": self.name,
            "episode": {"actions": ACTIONS},
            "ogres": {name: {"count": count} for name, count in self.counts.items()},
            "groups": {name: {"combine": how, "members": who} for name, (how, who) in self.groups.items()},
        }
        return yaml.safe_dump(level, sort_keys=False)


def _teams(name: str, teams: int, each: int) -> Shape:
    """Summed teams, under one balance."""
    groups = {f"team{n}": ("sum", [f"ogre{n}"]) for n in range(teams)}
    counts = {f"ogre{n}": each for n in range(teams)}
    return Shape(name, counts, groups | {"top": ("balance", list(groups))})


def _chain() -> Shape:
    """Each group holds the one below it and three more ogres."""
    groups = {f"group{n}": ("greater", [f"group{n - 1}", f"ogre{n}"]) for n in range(2, DEPTH + 1)}
    groups["group1"] = ("greater", ["ogre0", "ogre1"])
    counts = {f"ogre{n}": 3 for n in range(DEPTH + 1)}
    return Shape(f"{sum(counts.values())} under {DEPTH} levels", counts, groups)


SHAPES = [
    *(_teams(f"{ogres:,} in two teams", 2, ogres // 2) for ogres in (2, 6, 100, 1_000, 10_000)),
    _chain(),
    Shape(f"{WIDTH:,} in one group", {"ogre": WIDTH}, {"top": ("balance", ["ogre"])}),
    _teams(f"{WIDTH:,} in {WIDTH:,} teams", WIDTH, 1),
]

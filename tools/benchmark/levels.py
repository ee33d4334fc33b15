"""The levels that every way in is timed on, and the learners."""

from typing import Any, NamedTuple

import yaml

from ogrefield.level.generator import contest_level, fair_map

MAP_SEED, MOST_IN_CAMPS = 5, 6  # ogres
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


class Map(NamedTuple):
    """Two clans with camps, chests and clubs, on a generated map. It is timed wherever a Shape is."""

    columns: int
    rows: int
    ogres: int
    control: str = "learn"

    @property
    def name(self) -> str:
        return f"{self.ogres:,} on a {self.columns} by {self.rows} map"

    def text(self) -> str:
        level = contest_level(MAP_SEED, self.control, self.control, self.ogres // 2)
        level["map"] = fair_map(MAP_SEED, self.columns, self.rows)
        for kind in level["pickups"]["kinds"].values():
            kind["count"] = kind["count"] * self.ogres // 6
        if self.ogres > MOST_IN_CAMPS:
            level["map"] = level["map"].replace(".", "s")
            level["ogres"] = {name: entry | {"start": "s"} for name, entry in level["ogres"].items()}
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
MAPS = [Map(30, 20, 6), Map(64, 64, 100), Map(256, 256, 1_000)]
LEVELS: list[Shape | Map] = [*SHAPES, *MAPS]

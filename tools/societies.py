"""Seeded random hierarchies of every kind, and the most that each could collect while it holds."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import yaml
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.optimize import linprog

from ogrefield.level import Level, parse_level
from ogrefield.training.evaluation import evaluate, scripted

SPEEDS = (0.5, 0.75, 1.0, 1.25, 1.5, 2.0)
RATIOS = (0.5, 1.0, 1.5, 2.0, 3.0)


class Draft:
    def __init__(self, random: Generator) -> None:
        self.random = random
        self.ogres: dict[str, dict[str, Any]] = {}
        self.groups: dict[str, dict[str, Any]] = {}

    def pick(self, *choices: Any) -> Any:
        return choices[self.random.integers(len(choices))]

    def ogre(self, **keys: Any) -> str:
        name = f"ogre{len(self.ogres)}"
        self.ogres[name] = keys
        return name

    def group(self, combine: str, *members: str, **keys: Any) -> str:
        name = f"group{len(self.groups)}"
        self.groups[name] = {"combine": combine, "members": list(members), **keys}
        return name

    def side(self, **keys: Any) -> str:
        """One ogre, or a team of two or three."""
        count = self.pick(1, 2, 3)
        ogre = self.ogre(count=count, **keys)
        return ogre if count == 1 else self.group("sum", ogre)

    def sides(self, least: int, most: int) -> list[str]:
        return [self.side() for _ in range(self.random.integers(least, most + 1))]


def many_sides(draft: Draft) -> None:
    draft.group("balance", *draft.sides(3, 8))


def three_deep(draft: Draft) -> None:
    leagues = [draft.group(draft.pick("balance", "balance", "range"), *draft.sides(2, 3)) for _ in range(2)]
    draft.group("balance", *leagues)


def in_two_groups(draft: Draft) -> None:
    shared = draft.ogre()
    first, second = (draft.group("sum", shared, draft.ogre(count=draft.pick(1, 2))) for _ in range(2))
    if draft.pick(True, False):
        draft.group("balance", first, second)
    else:
        draft.group("balance", first, draft.side())
        draft.group("balance", second, draft.side())


def mixed_speeds(draft: Draft) -> None:
    draft.group("balance", *(draft.side(speed=draft.pick(*SPEEDS)) for _ in range(draft.pick(2, 2, 3, 4))))


def matching_a_script(draft: Draft) -> None:
    script = draft.ogre(control=draft.pick("nearest", "uncontested", "random"), speed=draft.pick(*SPEEDS))
    draft.group("balance", draft.side(), script)


def narrow_range(draft: Draft) -> None:
    draft.group("range", *draft.sides(2, 6))


def ratio(draft: Draft) -> None:
    draft.group(draft.pick("greater", "less"), *draft.sides(2, 2), ratio=draft.pick(*RATIOS))


def band(draft: Draft) -> None:
    sides, least = draft.sides(2, 2), draft.pick(*RATIOS)
    draft.group("greater", *sides, ratio=least)
    draft.group("less", *sides, ratio=least * draft.pick(1.25, 1.5, 2.0))


KINDS: tuple[Callable[[Draft], None], ...] = (
    many_sides,
    three_deep,
    in_two_groups,
    mixed_speeds,
    matching_a_script,
    narrow_range,
    ratio,
    band,
)


def societies(seed: int) -> Iterator[tuple[Level, float]]:
    """Feasible levels without end, each kind in turn, with their ceilings."""
    random = np.random.default_rng(seed)
    for kind in itertools.cycle(KINDS):
        most = None
        while most is None:
            draft = Draft(random)
            kind(draft)
            field = {"seed": int(random.integers(1000))}
            text = {"title": kind.__name__, "field": field, "ogres": draft.ogres, "groups": draft.groups}
            level = parse_level(yaml.safe_dump(text, sort_keys=False))
            most = ceiling(level)
        yield level, most


def ceiling(level: Level) -> float | None:
    """The largest total that meets every relation, with each learner capped at its `uncontested` mean.

    A scripted ogre collects what it collects. None if that can't be matched.
    """
    caps = evaluate(scripted(level, "uncontested"), None).entries.mean(axis=0)
    equal, at_most = [np.zeros(len(caps))], [np.zeros(len(caps))]
    for group in level.groups.values():
        if group.combine in ("balance", "range"):
            scores = [_score(level, name, each=True) for name in group.members]
            equal += [score - scores[0] for score in scores[1:]]
        elif group.combine in ("greater", "less"):
            a, b = (_score(level, name, each=False) for name in group.members)
            at_most.append((a - group.ratio * b) * (1 if group.combine == "less" else -1))
    bounds = [
        (0 if ogre.control == "learn" else cap, cap)
        for ogre, cap in zip(level.ogres.values(), caps, strict=True)
    ]
    best = linprog(-np.ones(len(caps)), at_most, np.zeros(len(at_most)), equal, np.zeros(len(equal)), bounds)
    return -best.fun if best.success and -best.fun > 0 else None


def _score(level: Level, name: str, each: bool) -> NDArray[np.float64]:
    """A member's score, as a weight on each entry's total."""
    under = level.ogres_under(name)
    per_ogre = each if name in level.ogres else level.groups[name].combine == "average"
    size = sum(level.ogres[entry].count for entry in under) if per_ogre else 1
    return np.array([entry in under for entry in level.ogres]) / size

"""The kinds of level that `relation_levels` draws. Numbers suit ogres that collect about 11 when free."""

import itertools
from collections.abc import Callable
from typing import Any

from numpy.random import Generator

SPEEDS = (0.5, 0.75, 1.0, 1.25, 1.5, 2.0)
RATIOS = (0.5, 1.0, 1.5, 2.0, 3.0)
TRAITS = ("lazy", "sociable", "shy", "high_ground")
TWIST = 0.12  # the chance of each twist, whatever the kind


class Draft:
    def __init__(self, random: Generator) -> None:
        self.random = random
        self.settings: dict[str, Any] = {"field": {"seed": int(random.integers(1000))}}
        self.ogres: dict[str, dict[str, Any]] = {}
        self.groups: dict[str, dict[str, Any]] = {}
        self.sizes: dict[str, int] = {}

    def pick(self, *choices: Any) -> Any:
        return choices[self.random.integers(len(choices))]

    def between(self, least: int, most: int) -> int:
        return int(self.random.integers(least, most + 1))

    def ogre(self, **keys: Any) -> str:
        name = f"o{len(self.ogres)}"
        self.ogres[name], self.sizes[name] = keys, keys.get("count", 1)
        return name

    def group(self, combine: str, *members: str, **keys: Any) -> str:
        name = f"g{len(self.groups)}"
        self.groups[name] = {"combine": combine, "members": list(members), **keys}
        self.sizes[name] = sum(self.sizes[member] for member in members)
        return name

    def formula(self, text: str) -> None:
        self.groups[f"g{len(self.groups)}"] = {"formula": text}

    def team(self, count: int, **keys: Any) -> str:
        return self.ogre(**keys) if count == 1 else self.group("sum", self.ogre(count=count, **keys))

    def side(self, **keys: Any) -> str:
        """One ogre, or a team of two or three."""
        return self.team(self.pick(1, 1, 2, 3), **keys)

    def sides(self, least: int, most: int | None = None) -> list[str]:
        return [self.side() for _ in range(self.between(least, most or least))]

    def amount(self, *sides: str) -> int:
        """A target or a cap that those sides can reach together."""
        ogres = sum(self.sizes[side] for side in sides)
        return self.between(3 * ogres, 8 * ogres)

    def balance(self, *members: str) -> str:
        return self.group(self.pick("balance", "balance", "range"), *members)

    def at_least(self, first: str, second: str, ratio: float) -> None:
        """In any of the ways that it can be said."""
        match self.between(0, 3):
            case 0:
                self.group("greater", first, second, ratio=ratio)
            case 1:
                self.group("less", second, first, ratio=1 / ratio)
            case 2:
                self.formula(f"{first} >= {ratio:g} * {second}")
            case _:
                self.formula(f"-max(0, {ratio:g} * {second} - {first})")


def two_sides(draft: Draft) -> None:
    draft.balance(*(draft.side(speed=draft.pick(*SPEEDS)) for _ in range(2)))


def several_sides(draft: Draft) -> None:
    draft.balance(
        *(
            draft.team(draft.pick(1, 1, 2), speed=draft.pick(1.0, 1.0, *SPEEDS))
            for _ in range(draft.between(3, 6))
        )
    )


def many_sides(draft: Draft) -> None:
    slow = draft.pick(0, 1)
    crowd = draft.ogre(count=draft.pick(8, 12, 20, 30, 50) - slow)
    draft.balance(crowd, *(draft.ogre(speed=draft.pick(0.5, 0.75)) for _ in range(slow)))


def leagues(draft: Draft) -> None:
    draft.balance(
        *(
            draft.balance(*(draft.team(draft.pick(1, 1, 2)) for _ in range(draft.pick(2, 2, 3))))
            for _ in range(2)
        )
    )


def deep_nest(draft: Draft) -> None:
    """Each level sets all that is under it against one more ogre."""
    top = draft.ogre()
    for _ in range(draft.pick(3, 4, 5, 6, 6)):
        other, how = draft.ogre(), draft.pick("balance", "greater", "less", "sum", "average")
        if how == "greater":
            top = draft.group(how, top, other, ratio=draft.pick(1, 2, 3, 4))
        else:
            top = draft.group(how, top, other, **{"ratio": draft.pick(2, 3, 4)} if how == "less" else {})


def in_two_groups(draft: Draft) -> None:
    shared = draft.ogre()
    first, second = (draft.group("sum", shared, draft.ogre(count=draft.pick(1, 2))) for _ in range(2))
    if draft.pick(True, False):
        draft.balance(first, second)
    else:
        draft.balance(first, draft.side())
        draft.balance(second, draft.side())


def averages(draft: Draft) -> None:
    many = draft.group("average", draft.ogre(count=draft.between(2, 4)))
    other = draft.ogre(speed=draft.pick(0.5, 0.75, 1.5))
    if draft.pick(True, False):
        draft.balance(many, other)
    else:
        draft.at_least(other, many, draft.pick(1.0, 1.5, 2.0))


def ratio(draft: Draft) -> None:
    first, second = draft.sides(2)
    draft.at_least(first, second, draft.pick(*RATIOS))


def band(draft: Draft) -> None:
    (first, second), least = draft.sides(2), draft.pick(*RATIOS)
    most = least * draft.pick(1.25, 1.5, 2.0)
    if draft.pick(True, False):
        draft.formula(f"{first} >= {least:g} * {second} and {first} <= {most:g} * {second}")
    else:
        draft.group("greater", first, second, ratio=least)
        draft.group("less", first, second, ratio=most)


def exact_ratio(draft: Draft) -> None:
    (a, b), times = draft.sides(2), draft.between(1, 3)
    forms = (
        "-abs({a} - {n} * {b})",
        "{a} == {n} * {b}",
        "-({a} - {n} * {b})^2",
        "-0.1 * abs({a} / {n} - {b})",
    )
    draft.formula(draft.pick(*forms).format(a=a, b=b, n=times))


def offset(draft: Draft) -> None:
    (a, b), lead = draft.sides(2), draft.between(2, 6)
    forms = (
        "-abs({a} - {b} - {n})",
        "{a} - {b} == {n}",
        "{a} >= {b} + {n}",
        "{a} > {b} + {n}",
        "-sqrt(abs({a} - {b} - {n}))",
        "min({a} - {b}, {n})",
    )
    draft.formula(draft.pick(*forms).format(a=a, b=b, n=lead))


def caps(draft: Draft) -> None:
    a, b = draft.sides(2)
    forms = (
        "{a} <= {m} and {b} <= {n}",
        "{a} + {b} <= {total}",
        "-max(0, max({a}, {b}) - {m})",
        "{a} < {m}",
        "not ({a} > {m} or {b} > {n})",
        "{a} + 2 * {b} <= {total} + {n}",
        "({a} <= {m}) + ({b} <= {n})",
    )
    draft.formula(
        draft.pick(*forms).format(a=a, b=b, m=draft.amount(a), n=draft.amount(b), total=draft.amount(a, b))
    )


def targets(draft: Draft) -> None:
    a, b = draft.sides(2)
    forms = (
        "-abs({a} - {m}) - abs({b} - {n})",
        "-abs({a} + {b} - {total})",
        "{a} == {m} and {b} >= {n}",
        "-abs({a} - {m}.5)",
        "-({a} - {m})^2 - ({b} - {n})^2",
    )
    draft.formula(
        draft.pick(*forms).format(a=a, b=b, m=draft.amount(a), n=draft.amount(b), total=draft.amount(a, b))
    )


def either(draft: Draft) -> None:
    (a, b), lead = draft.sides(2), draft.between(3, 5)
    forms = (
        "{a} >= 2 * {b} or {b} >= 2 * {a}",
        "abs({a} - {b}) >= {n}",
        "{a} <= {m} or {b} <= {m}",
        "min({a}, {b}) <= {m}",
        "{a} * {b} <= {m} * {m}",
        "{a} / ({a} + {b}) >= 0.7",
    )
    draft.formula(draft.pick(*forms).format(a=a, b=b, n=lead, m=draft.amount(a)))


def chain(draft: Draft) -> None:
    ogres = [draft.ogre() for _ in range(draft.between(3, 5))]
    step = draft.pick(1.25, 1.5, 2.0, "+ 1", "+ 2")
    for first, second in itertools.pairwise(ogres):
        if isinstance(step, str):
            draft.formula(f"{first} >= {second} {step}")
        else:
            draft.at_least(first, second, step)


def _against(draft: Draft, learners: str, other: str) -> None:
    """Nobody can hit an exact figure against an ogre that may score on the last tick."""
    match draft.between(0, 3):
        case 0 | 1:
            draft.balance(learners, other)
        case 2:
            draft.at_least(other, learners, draft.pick(1.0, 1.5))
        case _:
            draft.formula(f"{learners} >= {other} and {learners} <= {other} + {draft.between(3, 5)}")


def script(draft: Draft) -> None:
    other = draft.ogre(control=draft.pick("nearest", "uncontested"), speed=draft.pick(0.5, 0.75, 1.0, 1.25))
    _against(draft, draft.team(draft.between(1, 3)), other)


def player(draft: Draft) -> None:
    draft.settings["episode"] = {"seconds": draft.pick(45, 60)}
    _against(draft, draft.team(draft.between(2, 4)), draft.ogre(control="player"))


def defector(draft: Draft) -> None:
    turncoat = draft.ogre()
    first = draft.group("sum", draft.ogre(count=draft.pick(1, 2)), turncoat)
    second = draft.group("sum", draft.ogre(count=draft.pick(1, 2)))
    when = draft.pick("progress > 0.3", "progress > 0.6", "seconds > 25", "score >= 4")
    draft.ogres[turncoat]["defects"] = {"from": first, "to": second, "when": when}
    if draft.pick(True, False):
        draft.balance(first, second)
    else:
        draft.at_least(second, first, draft.pick(1.0, 1.5))


def over_time(draft: Draft) -> None:
    a, b = draft.team(draft.pick(2, 3)), draft.side()
    forms = (
        "-abs({a} - {m} * progress)",
        "{a} + {b} <= 2 + {total} * progress",
        "{b} <= 1 + seconds / {gap}",
        "abs({a} - {b}) <= 2 + 2 * progress",
        "progress < 0.5 or {a} >= {b} + 2",
        "{a} <= {b} + 1 + 4 * progress",
    )
    numbers = {
        "m": draft.between(3, 5) * draft.sizes[a],
        "total": draft.amount(a, b),
        "gap": draft.pick(5, 8),
    }
    draft.formula(draft.pick(*forms).format(a=a, b=b, **numbers))


def mixed(draft: Draft) -> None:
    """Relations of two kinds over the same ogres."""
    a, b, c = draft.sides(3)
    draft.balance(a, b)
    forms = (
        "{c} >= {a} + {b}",
        "{c} <= {m}",
        "-abs({c} - {a} - 3)",
        "{a} + {b} + {c} <= {total}",
        "{a} >= 2 * {c}",
    )
    draft.formula(draft.pick(*forms).format(a=a, b=b, c=c, m=draft.amount(c), total=draft.amount(a, b, c)))


KINDS: tuple[Callable[[Draft], None], ...] = (
    *(two_sides, several_sides, many_sides, leagues, deep_nest, in_two_groups, averages, ratio, band),
    *(exact_ratio, offset, caps, targets, either, chain, script, player, defector, over_time, mixed),
)


def add_twists(draft: Draft) -> list[str]:
    """Changes the world round the relations, and says how."""
    learners = [keys for keys in draft.ogres.values() if "control" not in keys]
    small = sum(keys.get("count", 1) for keys in draft.ogres.values()) <= 6
    twists = [
        name
        for name in ("scarce", "thick", "crossbows", "traits", "speed", "timed")
        if draft.random.random() < TWIST
    ]
    if not small or {"scarce", "thick"} <= set(twists):
        twists = [name for name in twists if name not in ("scarce", "thick")]
    if "scarce" in twists:
        draft.settings["pickups"] = {"count": draft.pick(6, 8, 10)}
    if "thick" in twists:
        draft.settings["pickups"] = {"count": draft.pick(80, 150, 300), "spacing": 0}
    if "crossbows" in twists:
        draft.settings["crossbows"] = True
    if "traits" in twists:
        draft.pick(*learners)["traits"] = {draft.pick(*TRAITS): draft.pick(0.2, 0.3)}
    if "speed" in twists:
        draft.pick(*learners)["speed"] = draft.pick(0.5, 0.75, 1.5, 2.0)
    if "timed" in twists:
        draft.settings["episode"] = {"seconds": draft.pick(40, 60, 90)}
    return twists

"""Generated levels on maps: the tests' contests of many clans, and the mixture that the ladder learns on."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ogrefield.level.generator import BERRIES, HOLD, contest_level, fair_map

Keys = dict[str, Any]
Random = np.random.Generator
CLANS = ("red", "blue", "green", "gold")


def clans_level(seed: int, clans: int) -> Keys:
    """Three a side on a square map. The third and fourth camps are a quarter turn from the first two."""
    keys, tiles = contest_level(seed), np.array([list(row) for row in fair_map(seed, 26, 26).split()])
    grass = np.argwhere(tiles == ".")
    for camp, twin in zip("CD"[: clans - 2], "AB", strict=False):
        middle = np.argwhere(np.rot90(tiles == twin)).mean(axis=0)
        tiles[tuple(grass[np.argsort(np.square(grass - middle).sum(axis=1), stable=True)[:6]].T)] = camp
    keys["map"] = "".join("".join(row) + "\n" for row in tiles)
    keys["pickups"]["kinds"]["gem"]["count"] += 2 * clans
    keys["ogres"] = {name: {"count": 3} for name in CLANS[:clans]}
    keys["camps"] = {f"{name}s": {"zone": zone} for name, zone in zip(keys["ogres"], "ABCD", strict=False)}
    keys["groups"] = {f"{name}s": {"combine": "sum", "members": [name]} for name in keys["ogres"]}
    keys["groups"]["war"] = {"combine": "contest", "members": list(keys["camps"])}
    return keys


def crowd_level(seed: int, count: int) -> Keys:
    """A contest whose map and loot grow with its sides."""
    keys, growth = contest_level(seed, count=count), (count / 3) ** 0.25
    keys["map"] = fair_map(seed, round(30 * growth), round(20 * growth))
    for kind in keys["pickups"]["kinds"].values():
        kind["count"] = round(kind["count"] * (count / 3) ** 0.75)
    return keys


def lesson_level(number: int, seed: int) -> Keys:
    """A third are plain contests. The others take turns at each change, in a world that is varied too."""
    keys, random = contest_level(seed), np.random.default_rng([seed, 1])
    if number % 3:
        _vary_world(keys, random)
        CHANGES[number % len(CHANGES)](keys, random)
    return keys


def _pick(random: Random, *choices: Any) -> Any:
    return choices[random.integers(len(choices))]


def _vary_world(keys: Keys, random: Random) -> None:
    kinds = keys["pickups"]["kinds"]
    keys["episode"]["seconds"] = _pick(random, 60, 90, 120, 180)
    size = _pick(random, (18, 14), (24, 16), (30, 20), (30, 20), (30, 20), (40, 24), (48, 32), (64, 48))
    keys["map"] = fair_map(keys["field"]["seed"], *size)
    keys["episode"]["seconds"] = max(keys["episode"]["seconds"], 3 * size[0])
    kinds["gem"]["count"] = _pick(random, 4, 8, 8, 12, 16)
    for entry in keys["ogres"].values():
        entry |= {"count": _pick(random, 2, 3, 3, 4), "carry": _pick(random, 3, 4, 6, 6, 10)}
    if random.random() < 0.3:
        del kinds["chest"]
    if random.random() < 0.15:
        kinds["berry"] = {"count": 12, "regrows": True, "in": [BERRIES]}
    if random.random() < 0.15:
        keys["holds"] = {HOLD: _pick(random, 0.2, 0.5, 1.0)}
    if random.random() < 0.15:
        keys["crossbows"] = True
    for camp in keys["camps"].values():
        camp["raids"] = bool(random.random() < 0.75)


def _add_leader(keys: Keys, **entry: Any) -> None:
    keys["ogres"]["leader"] = entry
    keys["ogres"]["red"]["count"] -= 1
    keys["groups"]["reds"]["members"].append("leader")


def _peace(keys: Keys, random: Random) -> None:
    keys["groups"]["war"]["combine"] = _pick(random, "sum", "sum", "none")


def _balance(keys: Keys, random: Random) -> None:
    keys["groups"]["war"]["combine"] = "balance"


def _scripted_rivals(keys: Keys, random: Random) -> None:
    keys["ogres"]["blue"]["control"] = _pick(random, "nearest", "uncontested", "random")
    keys["groups"]["war"]["combine"] = _pick(random, "contest", "contest", "balance")


def _commons(keys: Keys, random: Random) -> None:
    keys["pickups"]["kinds"] = {"berry": {"count": _pick(random, 12, 24), "regrows": True, "in": [BERRIES]}}
    keys["ogres"], keys["clubs"] = {"red": {"count": _pick(random, 2, 3, 4, 5)}}, False
    keys["groups"] = {"reds": {"combine": _pick(random, "sum", "sum", "none"), "members": ["red"]}}
    keys["camps"] = _pick(random, {}, {}, {"red": keys["camps"]["reds"]})
    keys.pop("holds", None)


def _protect(keys: Keys, random: Random) -> None:
    control = _pick(random, "learn", "nearest")
    _add_leader(keys, control=control, size=random.uniform(1.2, 1.8), speed=random.uniform(0.8, 1))
    keys["ogres"]["leader"] |= {"club": bool(random.random() < 0.3), "carry": _pick(random, 6, 10, 12)}
    keys["ogres"]["red"]["carry"] = _pick(random, 1, 1, 3, 6)
    keenness = _pick(random, 1, 1, 2, 3)
    keys["groups"]["duty"] = {"formula": "-leader.hurt", "members": {"leader": keenness, "red": keenness}}
    if random.random() < 0.5:
        keys["groups"]["greed"] = {"formula": "blues.stolen"}
        keys["camps"]["reds"]["raids"] = False
    if random.random() < 0.3:
        keys["crossbows"], keys["ogres"]["blue"]["crossbow"] = True, False
    _maybe_no_war(keys, random)


def _order(keys: Keys, random: Random) -> None:
    _add_leader(keys, control=_pick(random, "nearest", "uncontested"), size=1.25)
    keys["camps"]["blues"]["raids"] = True
    wish = _pick(random, "reds.stolen", "reds.stolen", "reds.hits", "reds.hits", "-reds.hits", "reds.held")
    keys["groups"]["wish"] = {"formula": wish}
    if wish == "reds.held":
        keys["holds"] = {HOLD: _pick(random, 0.1, 0.5)}
    _maybe_no_war(keys, random)


def _maybe_no_war(keys: Keys, random: Random) -> None:
    if random.random() < 0.3:
        del keys["groups"]["war"]


def _mixed_bodies(keys: Keys, random: Random) -> None:
    _add_leader(keys, speed=_pick(random, 0.7, 1.3, 1.5), carry=_pick(random, 1, 2, 12))
    keys["ogres"]["blue"] |= {"speed": _pick(random, 0.8, 1, 1.2), "club": bool(random.random() < 0.7)}


def _other_rules(keys: Keys, random: Random) -> None:
    change = _pick(random, "hold", "hold", "no clubs", "no camps", "turns")
    if change == "hold":
        keys["holds"] = {HOLD: _pick(random, 0.5, 1.0)}
    elif change == "turns":
        keys["groups"]["turns"] = {"combine": "balance", "measure": "hits", "members": ["red"]}
    else:
        del keys[change.removeprefix("no ")]


def _more_ogres(keys: Keys, random: Random) -> None:
    seed = keys["field"]["seed"]
    keys |= _pick(random, *(clans_level(seed, clans) for clans in (3, 3, 4, 4)), crowd_level(seed, 8))
    keys["episode"]["seconds"] = 120


CHANGES: tuple[Callable[[Keys, Random], None], ...] = (
    *(_peace, _balance, _scripted_rivals, _commons, _protect, _order, _order, _protect),
    *(_mixed_bodies, _other_rules, _more_ogres, _more_ogres, _peace),
)

"""The editor's changes to a level's goal, its orders and its `command`. Each alters data in place."""

import copy
import itertools
from collections.abc import Callable, Sequence
from typing import Any

from ogrefield.errors import InputError
from ogrefield.level.editing import changes
from ogrefield.level.editing.keys import key_at, set_key, with_key
from ogrefield.level.editing.rewrite import Data
from ogrefield.level.problems import quote
from ogrefield_ai.groups.arithmetic import CLOCK

Path = tuple[str, ...]
FIRST_ANSWERS = ("No", "Yes")


def set_goal(data: Data, keys: Path, text: str) -> None:
    """`keys` are under `goal`. No text takes that key out, and with `win` the whole goal."""
    if keys == ("win",) and (not text or not isinstance(data.get("goal"), dict)):
        keys = ()
    elif isinstance(data.get("goal"), str):
        data["goal"] = {"win": data["goal"]}
    if text and keys != ("text",):
        kinds = key_at(data, ("pickups", "kinds")) or ["gem"]
        changes.require_names(text, [*data["ogres"], *(data.get("groups") or ()), *kinds, *CLOCK])
    set_key(data, ("goal", *keys), text or None)


def fresh_key(data: Data, path: Path, stem: str) -> str:
    names = (f"{stem} {number}" for number in itertools.count(1))
    return next(name for name in names if name not in (key_at(data, path) or ()))


def add_star(data: Data, formula: str) -> None:
    set_goal(data, ("stars", fresh_key(data, ("goal", "stars"), "Star")), formula)


def add_order(data: Data, path: Path) -> None:
    """To `orders`, or as one more answer to a question."""
    set_key(data, (*path, fresh_key(data, path, "Order" if path == ("orders",) else "Answer")), {})


def add_question(data: Data) -> None:
    answers: Data = {answer: {} for answer in FIRST_ANSWERS}
    set_key(data, ("command", fresh_key(data, ("command",), "Question")), answers)


def rename_key(data: Data, path: Path, new: str) -> None:
    """Of a star, an order, a question or an answer."""
    *outer, old = path
    if new != old and new in key_at(data, outer):
        raise InputError(f"There is already one named {quote(new)}.")
    set_key(data, outer, with_key(key_at(data, outer), old, new))


def wish_of(data: Data, path: Path) -> tuple[str, str]:
    """The name and the formula of an order's first formula of its own. Blank if it has none."""
    groups, own = key_at(data, (*path, "groups")) or {}, data.get("groups") or {}
    wishes = ((name, group.get("formula")) for name, group in groups.items() if name not in own)
    return next((wish for wish in wishes if wish[1]), ("", ""))


def set_wish(data: Data, path: Path, formula: str, followers: Sequence[str]) -> None:
    """The `followers` are those that get the order, and so are members whether it names them or not."""
    name = wish_of(data, path)[0]
    if formula:
        name = name or changes.fresh_name(under(data, path), "wish")
        within(data, path, _wish_for, name, formula, followers)
    elif name:
        within(data, path, changes.remove, name)


def _wish_for(data: Data, name: str, formula: str, followers: Sequence[str]) -> None:
    changes.require_names(formula, [*data["ogres"], *(data["groups"].keys() - {name}), *CLOCK])
    if set(followers) <= (members := changes.members_of({"formula": formula}, data)).keys():
        data["groups"][name] = {"formula": formula}
    else:
        data["groups"][name] = {"formula": formula, "members": [*dict.fromkeys([*members, *followers])]}


def under(data: Data, path: Path) -> Data:
    """A copy of the level, as it stands once that order is given."""
    groups = (data.get("groups") or {}) | (key_at(data, (*path, "groups")) or {})
    rest = {key: value for key, value in data.items() if key not in changes.ORDER_KEYS}
    return copy.deepcopy(rest | {"groups": groups})


def within(data: Data, path: Path, change: Callable[..., None], *arguments: Any) -> None:
    """Makes any change, but what it does to the groups holds only under that order."""
    own, changed = data.get("groups") or {}, under(data, path)
    if change in (changes.rename, changes.remove) and arguments[0] in (*data["ogres"], *own):
        change(data, *arguments)  # an order can replace a group, but not take one away
        return
    change(changed, *arguments)
    groups = {name: group for name, group in changed.pop("groups").items() if own.get(name) != group}
    data |= changed
    set_key(data, (*path, "groups"), groups or None)

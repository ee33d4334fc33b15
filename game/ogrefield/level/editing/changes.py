"""The changes that the editor offers. Each alters a level's plain data in place, or raises InputError."""

import itertools
import keyword
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ogrefield.errors import InputError
from ogrefield.level.editing.keys import key_at, set_key, with_key
from ogrefield.level.editing.rewrite import Data
from ogrefield.level.problems import quote, suggestion
from ogrefield.level.sections.formula import names_in
from ogrefield_ai.groups.arithmetic import CLOCK
from ogrefield_ai.groups.combining import COMBINING

ORDER_KEYS = ("orders", "command")
NAME_IN_FORMULA = re.compile(r"""'([^']*)'|"([^"]*)"|(?<![\w.])([^\W\d]\w*)(?!\w|\s*\()""")


def _groups(data: Data) -> Data:
    return data.get("groups") or {}


def _camps(data: Data) -> Data:
    return data.get("camps") or {}


def orders_in(data: Data) -> list[Data]:
    """Those under `orders`, and the answers under `command`, that say anything."""
    sets = [data.get("orders"), *(data.get("command") or {}).values()]
    return [order for orders in sets for order in (orders or {}).values() if order]


def _every_group(data: Data) -> list[Data]:
    return [group for owner in (data, *orders_in(data)) for group in _groups(owner).values()]


def _names(data: Data) -> list[str]:
    return [*data["ogres"], *_groups(data)]


def _ogre(data: Data, name: str) -> Data:
    data["ogres"][name] = data["ogres"][name] or {}
    return data["ogres"][name]


def _defections(data: Data) -> dict[str, Data]:
    return {name: ogre["defects"] for name, ogre in data["ogres"].items() if ogre and ogre.get("defects")}


def _members_in(formula: str, data: Data) -> list[str]:
    """Its names, without those that stand for the clock."""
    return [name for name in names_in(formula) if name not in CLOCK or name in _names(data)]


def members_of(group: Data, data: Data) -> dict[str, float]:
    members = group["members"] if "members" in group else _members_in(group["formula"], data)
    return {name: float(members[name]) if isinstance(members, dict) else 1.0 for name in members or ()}


def _set_members(group: Data, members: dict[str, float]) -> None:
    """A list stays a list while it can."""
    as_map = isinstance(group.get("members"), dict) or any(weight != 1 for weight in members.values())
    group["members"] = members if as_map else list(members)


def groups_listing(data: Data, name: str) -> list[str]:
    return [other for other, group in _groups(data).items() if name in members_of(group, data)]


def with_groups_above(data: Data, name: str) -> set[str]:
    listing: dict[str, set[str]] = defaultdict(set)
    for other, group in _groups(data).items():
        for member in members_of(group, data):
            listing[member].add(other)
    found, waiting = {name}, [name]
    while waiting:
        fresh = listing[waiting.pop()] - found
        found |= fresh
        waiting += fresh
    return found


def fresh_name(data: Data, stem: str) -> str:
    taken = set(_names(data))
    return next(name for number in itertools.count(1) if (name := f"{stem}{number}") not in taken)


def add_ogre(data: Data, name: str, colour: str, group: str | None = None) -> None:
    data["ogres"][name] = {"colour": colour}
    if group:
        move(data, name, group)


def add_group(data: Data, name: str) -> None:
    data["groups"] = _groups(data) | {name: {"combine": "sum", "members": []}}


def team_up(data: Data, team: str, ogre: str, joiner: str, colour: str) -> None:
    """A new team, all of one colour, takes an ogre's place in its groups."""
    move(data, joiner, None)
    _rename_in_groups(data, ogre, team)
    add_group(data, team)
    data["groups"][team]["members"] = [ogre, joiner]
    for name in (ogre, joiner):
        set_ogre(data, name, "colour", colour)
        _follow_team(data, name, team)


def make_team(data: Data, team: str, ogre: str) -> None:
    """So that an entry's ogres count as one side. The team takes its place in its groups."""
    _rename_in_groups(data, ogre, team)
    add_group(data, team)
    move(data, ogre, team, stay=True)


def move(data: Data, name: str, group: str | None, stay: bool = False) -> None:
    """Into a group, or into none. Unless it is to `stay` in the others too, it leaves them."""
    if group and name in with_groups_above(data, group):
        raise InputError(f"{quote(name)} can't go into {quote(group)}: a group can't be under itself.")
    left = [] if stay else [other for other in groups_listing(data, name) if other != group]
    for other in left:
        leave(data, name, other)
    if group and name not in (members := members_of(data["groups"][group], data)):
        _set_members(data["groups"][group], members | {name: 1.0})
        _follow_team(data, name, group)


def _follow_team(data: Data, name: str, team: str) -> None:
    """A defector that is moved will now defect from its new team."""
    defection = _defections(data).get(name)
    if defection and defection["from"] not in groups_listing(data, name):
        defection["from"] = team


def leave(data: Data, name: str, group: str) -> None:
    members = members_of(data["groups"][group], data)
    del members[name]
    _set_members(data["groups"][group], members)


def remove(data: Data, name: str) -> None:
    """A group's members take its place in the groups above it."""
    if list(data["ogres"]) == [name]:
        raise InputError("A level needs at least one ogre. Add another first.")
    heirs = members_of(data["groups"][name], data) if name in _groups(data) else {}
    for above in (group for group in _every_group(data) if name in members_of(group, data)):
        members: dict[str, float] = {}
        for member, weight in members_of(above, data).items():
            members |= dict.fromkeys(heirs if member == name else [member], weight)
        _set_members(above, members)
    for defector, defection in _defections(data).items():
        if name in (defection["from"], defection["to"]):
            del data["ogres"][defector]["defects"]
    if name in _camps(data):
        set_key(data, ("camps", name), None)
    del data["ogres" if name in data["ogres"] else "groups"][name]


def rename(data: Data, old: str, new: str) -> None:
    """Everywhere, formulas included."""
    if new != old and (new in _names(data) or any(new in _groups(order) for order in orders_in(data))):
        raise InputError(f"There is already an ogre or a group named {quote(new)}.")
    section = "ogres" if old in data["ogres"] else "groups"
    data[section] = with_key(data[section], old, new)
    _rename_in_groups(data, old, new)
    rename_in_goal(data, old, new)
    for order in orders_in(data):
        if old in _groups(order):
            order["groups"] = with_key(order["groups"], old, new)
    for defection in _defections(data).values():
        defection |= {key: new for key in ("from", "to") if defection[key] == old}
        defection["when"] = _with_name(defection["when"], old, new)


def _rename_in_groups(data: Data, old: str, new: str) -> None:
    """Its camp goes with the name."""
    if old in _camps(data):
        data["camps"] = with_key(data["camps"], old, new)
    for group in _every_group(data):
        if "members" in group and old in members_of(group, data):
            _set_members(group, with_key(members_of(group, data), old, new))
        if group.get("formula"):
            group["formula"] = _with_name(group["formula"], old, new)


def rename_in_goal(data: Data, old: str, new: str) -> None:
    stars = key_at(data, ("goal", "stars")) or ()
    for keys in [(), ("win",), ("ends",), ("score",), *(("stars", star) for star in stars)]:
        if isinstance(formula := key_at(data, ("goal", *keys)), str):
            set_key(data, ("goal", *keys), _with_name(formula, old, new))


def _with_name(formula: str, old: str, new: str) -> str:
    return NAME_IN_FORMULA.sub(lambda found: spelt(new) if old in found.groups() else found[0], formula)


def spelt(name: str) -> str:
    return name if name.isidentifier() and not keyword.iskeyword(name) else repr(name)


def set_ogre(data: Data, name: str, key: str, value: Any) -> None:
    ogre = _ogre(data, name)
    ogre["color" if key == "colour" and "color" in ogre else key] = value


def set_trait(data: Data, name: str, trait: str, weight: float) -> None:
    ogre = _ogre(data, name)
    traits = (ogre.get("traits") or {}) | {trait: weight}
    ogre["traits"] = {other: value for other, value in traits.items() if value}
    if not ogre["traits"]:
        del ogre["traits"]


def set_defection(data: Data, name: str, to: str, when: str) -> None:
    """With nowhere `to` go, it stays loyal."""
    ogre, teams = _ogre(data, name), groups_listing(data, name)
    if not to:
        ogre.pop("defects", None)
        return
    if not teams:
        raise InputError(f"{quote(name)} has no team to leave. Drag it into a `sum` group first.")
    _require(_groups(data), [to])
    ogre["defects"] = {"from": teams[0]} | (ogre.get("defects") or {}) | {"to": to, "when": when}


def set_affiliation(data: Data, group: str, member: str, weight: float) -> None:
    _set_members(data["groups"][group], members_of(data["groups"][group], data) | {member: weight})


def set_ratio(data: Data, group: str, ratio: float) -> None:
    data["groups"][group]["ratio"] = ratio


def set_measure(data: Data, group: str, measure: str) -> None:
    data["groups"][group]["measure"] = measure
    if measure == "score":
        del data["groups"][group]["measure"]


def set_combine(data: Data, name: str, combine: str) -> None:
    """For `formula`, it starts the designer off with one over the first two members."""
    group = data["groups"][name]
    members = members_of(group, data)
    if combine == "formula":
        if not members:
            raise InputError("Drag some members into the group first: a formula is made of their names.")
        first, *others = map(spelt, members)
        set_formula(data, name, f"-abs({first} - 2 * {others[0]})" if others else f"-abs({first} - 10)")
        return
    _set_members(group, members)
    data["groups"][name] = with_key(group, "formula", "combine") | {"combine": combine}
    if not COMBINING[combine].uses_ratio:
        data["groups"][name].pop("ratio", None)


def set_formula(data: Data, name: str, formula: str) -> None:
    """The names in it become members."""
    require_names(formula, [*_names(data), *CLOCK])
    used = _members_in(formula, data)
    for member in used:
        move(data, member, name, stay=True)
    group = data["groups"][name]
    if "members" not in group and members_of(group, data).keys() - used:
        _set_members(group, members_of(group, data))
    data["groups"][name] = with_key(group, "combine", "formula") | {"formula": formula}


def set_setting(data: Data, key: str, value: Any) -> None:
    data[key] = value


def require_names(formula: str, known: Iterable[str]) -> None:
    try:
        used = names_in(formula)
    except ValueError as error:
        raise InputError(str(error)) from None
    _require(known, used)


def _require(known: Iterable[str], names: list[str]) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"{quote(name)} is unknown. {suggestion(name, known) or 'Add it first.'}")

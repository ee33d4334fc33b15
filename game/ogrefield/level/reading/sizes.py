"""Limits on a file's plain data, which are checked first because validating more would take too long."""

import functools
import itertools
from collections.abc import Iterator
from typing import Any

from ogrefield.level import limits
from ogrefield.level.checking.hierarchy import member_count_faults
from ogrefield.level.problems import Fault, KeyPath, dotted, quote
from ogrefield.level.sections.section import NAME_REMEDY

MOST_ENTRIES = {"ogres": limits.OGRES, "groups": limits.GROUPS}
MOST_NAMED: dict[tuple[str, ...], tuple[str, int]] = {
    ("camps",): ("camps", limits.CAMPS),
    ("holds",): ("holds", limits.ZONES),
    ("pickups", "kinds"): ("kinds of pickup", limits.KINDS),
    ("goal", "stars"): ("stars", limits.STARS),
    ("orders",): ("orders", limits.ORDERS),
    ("command",): ("questions", limits.QUESTIONS),
}


def size_faults(data: dict[str, Any]) -> Iterator[Fault]:
    for section, limit in MOST_ENTRIES.items():
        if (count := len(as_map(data.get(section)))) > limit:
            yield Fault((section,), f"There are {count:,} {section}; the limit is {limit:,}. Use fewer.")
        for name in as_map(data.get(section)):
            if len(name) > limits.NAME_LENGTH:  # each error under it would hold a copy
                yield Fault(
                    (section, name), f"{section} can't have an entry named {quote(name)}. {NAME_REMEDY}"
                )
    for path, (things, limit) in itertools.chain(MOST_NAMED.items(), _limits_in_orders(data)):
        entries = functools.reduce(lambda section, key: as_map(section.get(key)), path, data)
        if len(entries) > limit:
            yield Fault(path, f"There are {len(entries):,} {things}; the limit is {limit}. Use fewer.")
        for name in entries:
            if len(name) > limits.NAME_LENGTH:
                yield Fault(path, f"{dotted(path)} can't have an entry named {quote(name)}. {NAME_REMEDY}")
    ogres, groups = (
        [as_map(entry) for entry in as_map(data.get(section)).values()] for section in MOST_ENTRIES
    )
    listings = (group.get("members") for group in groups)
    yield from member_count_faults(sum(len(each) for each in listings if isinstance(each, list | dict)))
    conditions = [as_map(ogre.get("defects")).get("when") for ogre in ogres]
    formulas = [group.get("formula") for group in groups]
    yield from _formula_faults("groups" if any(formulas) else "ogres", conditions + formulas)
    yield from _overfull_maps(data, ())


def _limits_in_orders(data: dict[str, Any]) -> Iterator[tuple[tuple[str, ...], tuple[str, int]]]:
    offers: dict[tuple[str, ...], Any] = {("orders",): data.get("orders")}
    for question, answers in as_map(data.get("command")).items():
        offers["command", question] = answers
        yield ("command", question), ("answers", limits.ORDERS)
    for path, orders in offers.items():
        for name, order in as_map(orders).items():
            yield (*path, name, "groups"), ("groups in this order", limits.GROUPS_IN_AN_ORDER)
            for group in as_map(as_map(order).get("groups")):
                yield (*path, name, "groups", group, "members"), ("members", limits.SETTINGS)


def as_map(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _formula_faults(section: str, formulas: list[Any]) -> Iterator[Fault]:
    # One that is too long by itself is refused unread, with a word of its own.
    length = sum(
        len(text) for text in formulas if isinstance(text, str) and len(text) <= limits.FORMULA_LENGTH
    )
    if length > limits.FORMULAS_LENGTH:
        yield Fault(
            (section,),
            f"The formulas have {length:,} characters in all; the limit is {limits.FORMULAS_LENGTH:,}. "
            "Use fewer, or shorter ones.",
        )


def _overfull_maps(entries: dict[str, Any], path: KeyPath) -> Iterator[Fault]:
    holds_names = path in (("ogres",), ("groups",), *MOST_NAMED) or path[::2] == ("groups", "members")
    if len(entries) > limits.SETTINGS and not holds_names:
        subject = dotted(path) or "The level"
        yield Fault(
            path, f"{subject} has {len(entries):,} keys, more than it can use. Check the indentation."
        )
    for key, value in entries.items():
        if isinstance(value, dict):
            yield from _overfull_maps(value, (*path, key))

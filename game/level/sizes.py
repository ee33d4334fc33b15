"""Limits on a file's plain data, which are checked first because validating more would take too long."""

from collections.abc import Iterator
from typing import Any

from game.level import limits
from game.level.problems import Fault, quote
from game.level.section import NAME_REMEDY


def size_faults(data: dict[str, Any]) -> Iterator[Fault]:
    ogres, groups = _map(data, "ogres"), _map(data, "groups")
    for section, entries, limit in (("ogres", ogres, limits.OGRES), ("groups", groups, limits.GROUPS)):
        if len(entries) > limit:
            yield Fault(
                (section,), f"There are {len(entries):,} {section}; the limit is {limit:,}. Use fewer."
            )
        for name in entries:
            if len(name) > limits.NAME_LENGTH:  # each error under it would hold a copy
                yield Fault(
                    (section, name), f"{section} can't have an entry named {quote(name)}. {NAME_REMEDY}"
                )

    conditions = [_map(_map(ogres, name), "defects").get("when") for name in ogres]
    formulas = [_map(groups, name).get("formula") for name in groups]
    # One that is too long by itself is refused unread, with a word of its own.
    texts = (text for text in conditions + formulas if isinstance(text, str))
    length = sum(len(text) for text in texts if len(text) <= limits.FORMULA_LENGTH)
    if length > limits.FORMULAS_LENGTH:
        yield Fault(
            ("groups" if any(formulas) else "ogres",),
            f"The formulas have {length:,} characters in all; the limit is {limits.FORMULAS_LENGTH:,}. "
            "Use fewer, or shorter ones.",
        )


def _map(data: dict[str, Any], key: str) -> dict[str, Any]:
    return value if isinstance(value := data.get(key), dict) else {}

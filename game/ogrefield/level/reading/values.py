"""A tree of nodes -> plain data for the model.

Only numbers and nulls are recognised. All else stays text, and the model decides what it means: `no` is
false for a switch, a name for a member, and an error for a speed.
"""

import re
from typing import Any

from ogrefield.level.problems import KeyPath
from ogrefield.level.reading.document import Node

NULLS = {"", "~", "null", "Null", "NULL"}
WHOLE = re.compile(r"[-+]?[0-9]{1,30}")
DECIMAL = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
MAYBE_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")  # 2.000 is two thousand in much of Europe
LONGEST_NUMBER = 400  # characters
TEXT_KEYS = {"title", "about", "colour", "color", "formula", "map", "zone"}
ORDER_DEPTHS: dict[str | int, int] = {"orders": 2, "command": 3}  # keys that lead to an order


def plain_data(node: Node, path: KeyPath = ()) -> Any:
    value = node.value
    if isinstance(value, dict):
        return {key: plain_data(child, (*path, key)) for key, child in value.items()}
    if isinstance(value, list):
        return [plain_data(child, (*path, index)) for index, child in enumerate(value)]
    path = _as_in_a_level(path)
    if node.quoted or len(value) > LONGEST_NUMBER or _is_listed_name(path):
        return value
    if path in (("title",), ("about",), ("briefing",), ("goal", "text")) and node.blank:
        return ""
    if value in NULLS:
        return None
    if (len(path) in (1, 3) and path[-1] in TEXT_KEYS) or (len(path) == 4 and path[2] == "defects"):
        return value
    if path[:1] in (("briefing",), ("goal",)):
        return value
    if WHOLE.fullmatch(value):
        return int(value)
    if MAYBE_THOUSANDS.fullmatch(value):
        return value + "e0"  # text that the model takes as a decimal, but refuses as a whole number
    return float(value) if DECIMAL.fullmatch(value) else value


def _as_in_a_level(path: KeyPath) -> KeyPath:
    """An order's `about` and `groups` are read as the level's own are."""
    return (path[ORDER_DEPTHS.get(path[0], 0) :] or path) if path else path


def _is_listed_name(path: KeyPath) -> bool:
    is_member = len(path) == 4 and path[2] == "members"
    return (is_member or path[3:-1] == ("in",)) and isinstance(path[-1], int)


def follow(root: Node, path: KeyPath) -> tuple[KeyPath, Node]:
    """As much of a path as the tree has, and the node there. A name also finds its item in a list."""
    node = root
    for depth, key in enumerate(path):
        child = None
        if isinstance(node.value, dict):
            child = node.value.get(str(key))
        elif isinstance(node.value, list):
            items = enumerate(node.value)
            child = next((item for index, item in items if key in (index, item.value)), None)
        if child is None:
            return path[:depth], node
        node = child
    return path, node

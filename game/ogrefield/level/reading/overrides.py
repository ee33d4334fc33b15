"""`--set dotted.key=value`, applied to the tree before it is checked."""

import re
from collections import ChainMap
from collections.abc import Container, Sequence

from ogrefield.level import limits
from ogrefield.level.problems import KeyPath, Refusal, dotted, quote, suggestion
from ogrefield.level.reading.document import Node, read_document
from ogrefield.level.reading.values import follow
from ogrefield.level.sections.group import GroupSection
from ogrefield.level.sections.ogre import Ogre

ENTRY_KEYS = {"ogres": {*Ogre.model_fields, "color"}, "groups": set(GroupSection.model_fields)}
# Setting one of a pair takes the other away.
RIVALS = {
    "actions": "seconds",
    "seconds": "actions",
    "colour": "color",
    "color": "colour",
    "combine": "formula",
    "formula": "combine",
}
# Setting the first works the second out anew.
DERIVED = {("map",): ("field", "size"), ("pickups", "kinds"): ("pickups", "count")}
NAMED = (
    ("ogres",),
    ("groups",),
    ("camps",),
    ("pickups", "kinds"),
    ("orders",),
    ("goal", "stars"),
)  # whose keys are names
MOST_KEYS = 8


def check_length(overrides: Sequence[str]) -> None:
    if len(overrides) > limits.OVERRIDES or sum(map(len, overrides)) > limits.OVERRIDES_LENGTH:
        raise Refusal(
            None,
            f"--set may be given {limits.OVERRIDES} times, with {limits.OVERRIDES_LENGTH:,} characters "
            "in all. Put the settings in the file.",
        )


def apply_override(root: Node, override: str) -> tuple[Node, KeyPath]:
    """A new tree with the override in it, and the keys that it set."""
    if "=" not in override:
        raise Refusal(override, "Write it as dotted.key=value, such as pickups.count=10.")
    if re.search(r"[\ud800-\udfff]", override):
        raise Refusal(override, "It holds bytes that aren't text. Switch the terminal to UTF-8.")
    keys, text = _split(root, override)
    if "" in keys or len(keys) > MOST_KEYS:
        raise Refusal(override, "Write the keys with one dot between them, such as pickups.count=10.")
    if re.fullmatch(r"\s*#\w+", text):
        text = f'"{text.strip()}"'  # the shell has eaten the quotes round a colour
    value, repeats = read_document(text.encode(), override)
    if repeats:
        raise repeats[0]
    if keys[0] in ENTRY_KEYS and len(keys) > 1:
        keys = _check_entry(root, keys, value, override)
    if keys[:2] == ["pickups", "kinds"] and len(keys) > 3 and keys[2] not in _entries_in(root, *keys[:2]):
        remedy = suggestion(keys[2], _entries_in(root, *keys[:2]))
        remedy = remedy or "To add it, give the whole entry: pickups.kinds.NAME={count: 5}"
        raise Refusal(override, f"`pickups.kinds` has no entry {quote(keys[2])}. {remedy}")
    for cause, (section, key) in DERIVED.items():
        if tuple(keys[: len(cause)]) == cause and key in (entries := _entries_in(root, section)):
            others = {name: node for name, node in entries.items() if name != key}
            root = _with_value(root, (), [section], Node(others, follow(root, (section,))[1].place))
    return _with_value(root, (), keys, value), tuple(keys)


def _split(root: Node, override: str) -> tuple[list[str], str]:
    """The keys and the value's text. Names may hold dots and equals signs, so those in the level go first."""
    keys: list[str] = []
    rest = override.lstrip()
    while True:
        is_member = len(keys) == 3 and keys[0] == "groups" and keys[2] == "members"
        names: Container[str]
        if is_member:
            names = ChainMap(_entries_in(root, "ogres"), _entries_in(root, "groups"))
            key = _longest_name(rest, names, "=") or rest.partition("=")[0]
        else:
            names = _entries_in(root, *keys) if tuple(keys) in NAMED else ()
            key = _longest_name(rest, names, ".=") or re.split("[.=]", rest, maxsplit=1)[0]
        separator, rest = rest[len(key) : len(key) + 1], rest[len(key) + 1 :]
        keys.append(key if key in names else key.strip())
        if separator != "." or len(keys) > MOST_KEYS:
            return keys, rest


def _longest_name(text: str, names: Container[str], separators: str) -> str:
    ends = (end for end, mark in enumerate(text[: limits.NAME_LENGTH + 1]) if mark in separators)
    return max((text[:end] for end in ends if text[:end] in names), key=len, default="")


def _entries_in(root: Node, *path: str) -> dict[str, Node]:
    found, node = follow(root, path)
    return node.value if found == path and isinstance(node.value, dict) else {}


def _check_entry(root: Node, keys: list[str], value: Node, override: str) -> list[str]:
    """Only a whole entry, given as a map, may bring in a new name: anything else is likely a slip."""
    section, name, *inner = keys
    if isinstance(value.value, dict) and ENTRY_KEYS[section].isdisjoint(inner):
        return [section, ".".join(keys[1:])]
    names = _entries_in(root, section)
    if name not in names:
        name = ".".join(keys[1:-1]) if section == "ogres" and inner else name
        example = "{count: 1}" if section == "ogres" else "{combine: sum, members: [a, b]}"
        remedy = suggestion(name, names) or f"To add it, give the whole entry: {section}.NAME={example}"
        raise Refusal(override, f"`{section}` has no entry {quote(name)}. {remedy}")
    return keys


def _with_value(node: Node, path: KeyPath, keys: list[str], value: Node) -> Node:
    """Copies the maps along the way, since an alias may share them with other entries."""
    if not keys:
        return value
    key, entries = keys[0], _entries(node, path)
    if len(entries) > limits.MEMBERS:  # no map may be so large, and each --set would copy it
        raise Refusal(node.place, f"{dotted(path) or 'The level'} has {len(entries):,} entries. Use fewer.")
    holds_settings = path == ("episode",) or (len(path) == 2 and path[0] in ENTRY_KEYS)
    if holds_settings and key in RIVALS:
        entries.pop(RIVALS[key], None)
    entries[key] = _with_value(entries.get(key, Node("", value.place)), (*path, key), keys[1:], value)
    return Node(entries, node.place)


def _entries(node: Node, path: KeyPath) -> dict[str, Node]:
    if isinstance(node.value, dict):
        return dict(node.value)
    if path == ("goal",) and isinstance(node.value, str) and not node.blank:
        return {"win": node}
    if isinstance(node.value, list) and path[-1:] == ("members",):
        return {item.value: Node("1", item.place) for item in node.value if isinstance(item.value, str)}
    return {}

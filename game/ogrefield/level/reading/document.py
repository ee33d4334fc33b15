"""YAML text -> a tree of nodes that remember where they came from.

The tree is built from the parser's events, because PyYAML's own builder recurses without a limit, drops
repeated keys, and reads `no`, `010` and `1e-3` in ways that nobody intends.
"""

import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from ogrefield.level import limits
from ogrefield.level.problems import Place, Refusal, quote
from ogrefield.level.reading.syntax import TOO_DEEP, explain_syntax

PARSER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
STANDARD_TAGS = {
    f"tag:yaml.org,2002:{kind}" for kind in ("str", "int", "float", "bool", "null", "map", "seq")
}
USE_COUNT = "Use `count` for ogres that are alike."
DIGITS = re.compile(r"[0-9][0-9.]*(e[-+]?[0-9]+)?")
BLANKS_ABOVE_MAP = re.compile(rb"(\bmap: +\|[^\n]{0,200}\n)([ \t\r\n]*\n)")
ENDS_A_NUMBER = re.compile(r"[-+]?[0-9][0-9.,]*")


@dataclass(slots=True)
class Node:
    value: "str | list[Node] | dict[str, Node]"
    place: Place  # in a map, the place of its key
    quoted: bool = False
    style: str | None = None  # of a text, such as | for a block
    mark: Any = None  # where a text begins in the source, with a `line` and a `column` from 0
    key_mark: Any = None

    @property
    def blank(self) -> bool:
        return self.value == "" and not self.quoted


@dataclass(slots=True)
class _Open:
    """A list or map whose end is still to come. A map's items are its keys and values in turn."""

    start: yaml.CollectionStartEvent
    place: Place
    values_before: int
    items: list[Node] = field(default_factory=list)
    height: int = 1


def read_document(source: bytes, override: str | None = None) -> tuple[Node, list[Refusal]]:
    """The tree, and its repeated keys. Nodes are placed at their lines, or at the --set they came from."""
    # The parser takes quadratic time over these, before it gives out its first event.
    if source.replace(b"\0", b"").count(b"%TAG") > limits.TAG_DIRECTIVES:
        raise Refusal(override, "A level is plain data. Remove the %TAG lines.")
    builder = _Builder(override)
    try:
        for event in yaml.parse(without_padding_above_map(source), PARSER):
            builder.take(event)
    except yaml.YAMLError as error:
        line, message = explain_syntax(error, source)
        raise Refusal(override or line, message) from None
    return builder.root, builder.repeats


def without_padding_above_map(source: bytes) -> bytes:
    """YAML would take the spaces on a blank line there for the rows' indent, and end the map at once."""
    return BLANKS_ABOVE_MAP.sub(lambda found: found[1] + found[2].translate(None, b" \t"), source, count=1)


def values_in(text: str) -> int:
    """What it counts for towards the limit. Aliases could otherwise repeat a huge text for nothing."""
    return 1 + len(text) // limits.VALUE_LENGTH


class _Builder:
    def __init__(self, override: str | None) -> None:
        self.override = override
        self.root = Node("", override or 1)
        self.repeats: list[Refusal] = []
        self.open: list[_Open] = []
        self.anchors: dict[str, tuple[Node, int, int]] = {}  # with the values in each, and its height
        self.values = self.collections = 0

    def take(self, event: yaml.Event) -> None:
        if isinstance(event, yaml.ScalarEvent):
            place = self._begin(event, event.tag)
            quoted = bool(event.style) or event.tag == "tag:yaml.org,2002:str"
            node = Node(event.value, place, quoted, event.style, event.start_mark)
            self._add(node, event.anchor, values_in(event.value), 0)
        elif isinstance(event, yaml.CollectionStartEvent):
            self.open.append(_Open(event, self._begin(event, event.tag), self.values))
            self._check_nesting(0, self.open[-1].place)
            self._count_collection(self.open[-1].place)
        elif isinstance(event, yaml.CollectionEndEvent):
            self._close(self.open.pop())
        elif isinstance(event, yaml.AliasEvent):
            self._repeat(str(event.anchor), self._begin(event, None))
        elif isinstance(event, yaml.DocumentStartEvent):
            self._count_collection(self._begin(event, None))

    def _count_collection(self, place: Place) -> None:
        self.collections += 1
        if self.collections > limits.COLLECTIONS:
            raise Refusal(
                place, f"The level has more than {limits.COLLECTIONS:,} lists and maps. {USE_COUNT}"
            )

    def _begin(self, event: yaml.Event, tag: str | None) -> Place:
        assert event.start_mark is not None
        place = self.override or event.start_mark.line + 1
        if tag is not None and tag not in STANDARD_TAGS:
            raise Refusal(place, f"A level is plain data. Remove the tag {quote(tag)}, or put it in quotes.")
        return place

    def _close(self, closed: _Open) -> None:
        is_map = isinstance(closed.start, yaml.MappingStartEvent)
        node = Node(self._as_map(closed) if is_map else closed.items, closed.place)
        values, self.values = self.values - closed.values_before + 1, closed.values_before
        self._add(node, closed.start.anchor, values, closed.height)

    def _repeat(self, anchor: str, place: Place) -> None:
        if self.override:
            raise Refusal(place, "A --set takes no aliases. Write the value out, or put text in quotes.")
        if anchor not in self.anchors:
            raise Refusal(
                place,
                f"The alias {quote('*' + anchor)} needs a finished {quote('&' + anchor)} above it. "
                "If it is meant as text, put it in quotes.",
            )
        node, values, height = self.anchors[anchor]
        self._check_nesting(height, place)
        self._add(Node(node.value, place, node.quoted, node.style, node.mark), None, values, height)

    def _check_nesting(self, height: int, place: Place) -> None:
        if len(self.open) + height > limits.NESTING:
            raise Refusal(place, TOO_DEEP)

    def _add(self, node: Node, anchor: str | None, values: int, height: int) -> None:
        self.values += values
        if self.values > limits.VALUES:
            raise Refusal(
                node.place,
                f"The level has more than {limits.VALUES:,} keys and values, with its aliases written out. "
                + USE_COUNT,
            )
        if anchor is not None:
            self.anchors[anchor] = node, values, height
        if self.open:
            parent = self.open[-1]
            parent.items.append(node)
            if height >= parent.height:
                parent.height = height + 1
        elif self.root.blank:
            self.root = node
        elif not node.blank:
            raise Refusal(node.place, "A second document starts here. Remove the `---` above it.")

    def _as_map(self, closed: _Open) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        written: dict[str, Place] = {}
        previous = Node("", None)
        for key, node in zip(closed.items[::2], closed.items[1::2], strict=True):
            if not isinstance(key.value, str):
                raise Refusal(key.place, "A key here is a list or a map. If it is a name, put it in quotes.")
            if node.value == "" and closed.start.flow_style and _split_at_comma(previous, key):
                previous.value = f"{previous.value},{key.value}"
            elif key.value == "<<" and not key.quoted:
                merged = _merged(node)
                self.values += len(merged)  # merges within merges copy the same keys again and again
                entries |= {name: entry for name, entry in merged.items() if name not in written}
            elif key.value in written:
                self._note_repeat(key, written[key.value])
            else:
                written[key.value] = node.place = key.place
                node.key_mark = key.mark
                entries[key.value] = previous = node
        return entries

    def _note_repeat(self, key: Node, first: Place) -> None:
        where = "" if first == key.place else f", on lines {first} and {key.place}"
        if len(self.repeats) <= limits.PROBLEMS:
            message = f"{quote(key.value)} is given twice{where}. Rename or remove one."
            self.repeats.append(Refusal(key.place, message))


def _split_at_comma(previous: Node, key: Node) -> bool:
    """YAML reads {speed: 0,5} as a speed of 0 and a key 5. Joined again, it can be reported as typed."""
    return (
        isinstance(previous.value, str)
        and len(previous.value) < 40
        and bool(ENDS_A_NUMBER.fullmatch(previous.value) and DIGITS.fullmatch(str(key.value)))
    )


def _merged(node: Node) -> dict[str, Node]:
    """The entries that a `<<` brings in. Of several maps, the first one wins."""
    entries: dict[str, Node] = {}
    for source in node.value if isinstance(node.value, list) else [node]:
        if not isinstance(source.value, dict):
            raise Refusal(node.place, "`<<` copies the keys of a map. Give it an alias, as in `<<: *squad`.")
        for name, entry in source.value.items():
            entries.setdefault(name, entry)
    return entries

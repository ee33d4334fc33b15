"""The map as it stands in the file: slips in how it is written, and where each of its tiles is."""

import functools
import re
from collections.abc import Iterator

from yaml.reader import Reader

from ogrefield.level.problems import Fault, Spot
from ogrefield.level.reading.document import Node
from ogrefield.level.reading.syntax import NEEDS_BAR
from ogrefield.level.reading.values import NULLS, follow
from ogrefield.level.sections.tile_map import flaws_in

LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")  # as the parser counts them


def map_text_faults(root: Node) -> Iterator[Fault]:
    found, node = follow(root, ("map",))
    if not found or (node.value and not node.quoted and str(node.value) in NULLS):
        return
    if not isinstance(node.value, str) or _is_folded(node):
        yield Fault(("map",), NEEDS_BAR)
        return
    for line, column, message in flaws_in(node.value):
        yield Fault(("map",), message, spot=(line, column) if node.value.strip() else None)


def _is_folded(node: Node) -> bool:
    """Without the bar, YAML joins the rows with spaces, and drops as comments those that begin with rock."""
    if node.style == "|" or isinstance(node.place, str):
        return False
    starts_below = node.mark is not None and node.mark.line + 1 != node.place
    is_joined = "\n" not in str(node.value).strip() and " " in str(node.value).strip()
    return is_joined or (starts_below and not node.quoted)


@functools.lru_cache(maxsize=1)
def _lines(source: bytes) -> list[str]:
    return LINE_BREAK.split(Reader(source).buffer)


def line_and_column(node: Node, spot: Spot, source: bytes) -> tuple[int, int] | None:
    """Of a node's key, or of a character of its value. Both count from 1, as in a text editor."""
    mark = node.key_mark if spot == "key" else node.mark
    if mark is None:
        return None
    if isinstance(spot, str) or node.style != "|":
        return mark.line + 1, mark.column + 1
    line, column = spot
    in_file = _lines(source)[mark.line + 1 + line]
    indent = in_file.find(str(node.value).split("\n")[line].rstrip())
    return mark.line + 2 + line, max(indent, 0) + column + 1

"""Makes a level's text say something new, touching only the characters that must change.

Dumping the whole level again would respace it, and move or lose comments beside added and removed entries.
"""

import itertools
import json
import re
import sys
from typing import Any

import yaml

from ogrefield.errors import InputError
from ogrefield.level.editing.spans import Span, read_spans
from ogrefield.level.problems import Refusal
from ogrefield.level.reading.document import read_document
from ogrefield.level.reading.values import plain_data

INDENT = "  "
SECTIONS = ("ogres", "groups", "camps", "orders", "command")  # whose entries get a line each
COMMA = re.compile(r"(?:\s|#.*)*(,[ \t]*)")  # that follows an entry in brackets

Data = dict[str, Any]


def read_data(text: str) -> Data:
    return _with_tidy_map(plain_data(read_document(text.encode())[0]))


def _with_tidy_map(data: Data) -> Data:
    """Blank lines and spaces after a row mean nothing, so they are no difference to mend."""
    rows = data.get("map")
    return data | {"map": "".join(f"{row}\n" for row in rows.split())} if isinstance(rows, str) else data


def rewrite(text: str, wanted: Data) -> str:
    """One splice at a time, each read back, so the result says what is wanted even through aliases."""
    tried, wanted = set(), _with_tidy_map(wanted)
    try:
        while not _same(found := read_data(text), wanted):
            if text in tried:
                raise Refusal(None, "going round in circles")
            tried.add(text)
            text = _step(text, read_spans(text), found, wanted)
    except Refusal:
        raise InputError(
            "The file shares that part through a YAML anchor (&), or spells it unusually. "
            "Make this change in a text editor."
        ) from None
    return text


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_written(key)}: {_written(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_written, value)) + "]"
    if isinstance(value, str) and "\n" in value:
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, width=sys.maxsize)[1:-2]


def _same(found: Any, wanted: Any) -> bool:
    if isinstance(found, dict) and isinstance(wanted, dict):
        return found.keys() == wanted.keys() and all(_same(found[key], wanted[key]) for key in found)
    if isinstance(found, str) and isinstance(wanted, bool | float):  # the reader leaves some of these as text
        return found.removesuffix("e0") == _written(wanted)
    return bool(found == wanted) or (found is None and wanted in ({}, []))


def _step(text: str, span: Span, found: Any, wanted: Any, section: bool = False) -> str:
    """Mends the first difference."""
    if span.kind == "list" and isinstance(wanted, dict) and span.parts:
        return _list_as_map(text, span)
    if span.kind not in ("list", "map") or type(found) is not type(wanted) or (section and not span.parts):
        return _replace(text, span, wanted, section)
    written = {key.text: (key, value) for key, value in span.entries}
    gone, new = [name for name in found if name not in wanted], [name for name in wanted if name not in found]
    if gone and gone[0] not in written:  # it comes from a merge or an alias
        return _replace(text, span, wanted, section)
    if "map" in new and isinstance(wanted["map"], str) and "ogres" in written and not span.flow:
        return _insert_map(text, span, written["ogres"][0], wanted["map"])
    if gone and new and list(found).index(gone[0]) == list(wanted).index(new[0]):
        return _replace(text, written[gone[0]][0], new[0])
    if new:
        return _append(text, span, new[0], wanted)
    if gone:
        return _remove(text, span, *written[gone[0]], emptied=None if wanted or section else wanted)
    if span.kind == "list":
        return _replace(text, span, wanted)
    name = next(name for name in found if not _same(found[name], wanted[name]))
    if name not in written:
        return _append(text, span, name, wanted)
    key, value = written[name]
    if ":" not in text[key.end : value.start]:  # a bare key, as in {a, b}
        return f"{text[: key.end]}: {_written(wanted[name])}{text[key.end :]}"
    if name == "map" and text[value.start : value.start + 1] == "|" and isinstance(wanted[name], str):
        return _replace_rows(text, value, wanted[name].split())
    is_section = name in SECTIONS and not span.flow and not _indent(text, key.start)
    return _step(text, value, found[name], wanted[name], is_section)


def _replace(text: str, span: Span, value: Any, section: bool = False) -> str:
    before, after = text[: span.start], text[span.end :]
    if section and value:
        remark, line_break, rest = after.partition("\n")
        lines = "".join(f"\n{INDENT}{_written(name)}: {_written(entry)}" for name, entry in value.items())
        return before.rstrip(" ") + remark + lines + line_break + rest
    # A list's dashes may stand level with its key, where a bracket may not.
    space = INDENT if span.kind == "list" and not span.flow else " " * before.endswith(":")
    return before + space + _written(value) + " " * (span.start == span.end and after[:1] == "#") + after


def _insert_map(text: str, level: Span, ogres: Span, rows: str) -> str:
    """Above `ogres` and its comments. At the end, an indented comment that followed would become a row."""
    start, indent = _line_start(text, ogres.start), _indent(text, ogres.start)
    while ogres is not level.parts[0] and text.startswith(
        f"{indent}#", above := _line_start(text, start - 1)
    ):
        start = above
    block = "".join(f"{indent}{INDENT}{row}\n" for row in rows.split())
    gap = "\n" * text[:start].endswith("\n\n")
    return f"{text[:start]}{indent}map: |\n{block}{gap}{text[start:]}"


def _replace_rows(text: str, block: Span, rows: list[str]) -> str:
    """Each keeps its indent, and whatever follows it."""
    first = _line_end(text, block.start)
    old = re.findall(r"(\s+)(\S+)", text[first : block.end])
    gaps = itertools.chain((gap for gap, _ in old), itertools.repeat("\n" + old[0][0].rpartition("\n")[2]))
    return text[:first] + "".join(gap + row for row, gap in zip(rows, gaps, strict=False)) + text[block.end :]


def _append(text: str, span: Span, name: str, wanted: Any) -> str:
    entry = _written(name) + (f": {_written(wanted[name])}" if span.kind == "map" else "")
    if span.flow and not span.parts:
        return text[: span.end - 1] + entry + text[span.end - 1 :]
    last = span.entries[-1][0].start
    lead = text[_line_start(text, last) : last]
    if span.flow:
        end, gap = span.parts[-1].end, " " if lead.strip() else f"\n{lead}"
        return f"{text[:end]},{gap}{entry}{text[end:]}"
    if name in SECTIONS and not lead:
        entry = f"\n{name}:"  # the next step fills it
    end = _line_end(text, span.end)
    return f"{text[:end]}\n{lead}{entry}{text[end:]}"


def _remove(text: str, span: Span, key: Span, value: Span, emptied: Any) -> str:
    """`emptied` is what to leave, if this is the last entry and a blank won't do."""
    if not span.flow:
        start, end = _line_start(text, key.start), _line_end(text, value.end)
        if emptied is not None:
            return text[:start] + _indent(text, key.start) + INDENT + _written(emptied) + text[end:]
        return text[:start] + text[end + 1 :]
    if comma := COMMA.match(text, value.end):
        return text[: key.start] + text[value.end : comma.start(1)] + text[comma.end(1) :]
    before = text[: key.start]
    return re.sub(r",[ \t]*\Z", "", before) + text[value.end :]


def _list_as_map(text: str, span: Span) -> str:
    """Members keep their places, and their comments, when they get affiliations."""
    if span.flow:
        opening = text.index("[", span.start)
        text = f"{text[:opening]}{{{text[opening + 1 : span.end - 1]}}}{text[span.end :]}"
    for item in reversed(span.parts):
        text = f"{text[: item.end]}: 1{text[item.end :]}"
        if not span.flow:
            dash = text.rindex("-", 0, item.start)
            text = text[:dash] + INDENT + text[item.start :]
    return text


def _line_start(text: str, index: int) -> int:
    return text.rfind("\n", 0, index) + 1


def _line_end(text: str, index: int) -> int:
    return index + len(text[index:].partition("\n")[0])


def _indent(text: str, index: int) -> str:
    line = text[_line_start(text, index) : index]
    return line.removesuffix(line.lstrip(" "))

"""Where each key and value stands in a YAML text."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

import yaml

from ogrefield.level.reading.document import PARSER

LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")  # as the parser counts them


@dataclass
class Span:
    kind: Literal["scalar", "alias", "list", "map"]
    start: int
    end: int  # of its last character, so before any comment that follows
    text: str = ""  # a scalar's
    flow: bool = False  # written in brackets or braces
    parts: "list[Span]" = field(default_factory=list)  # a list's items, or a map's keys and values in turn

    @property
    def entries(self) -> "list[tuple[Span, Span]]":
        """A map's keys with their values. An item of a list is its own key."""
        keys, values = (self.parts[::2], self.parts[1::2]) if self.kind == "map" else (self.parts, self.parts)
        return list(zip(keys, values, strict=True))


def read_spans(text: str) -> Span:
    line_starts = [0, *(found.end() for found in LINE_BREAK.finditer(text)), len(text)]

    def place(mark: Any) -> int:
        return int(line_starts[mark.line] + mark.column)

    enclosing = [Span("list", 0, 0)]
    for event in yaml.parse(text, PARSER):
        start, end = place(event.start_mark), place(event.end_mark)
        if isinstance(event, yaml.ScalarEvent):
            end = start + len(text[start:end].rstrip())  # text under | or > takes in the blank lines after it
            enclosing[-1].parts.append(Span("scalar", start, end, event.value))
        elif isinstance(event, yaml.AliasEvent):
            enclosing[-1].parts.append(Span("alias", start, end))
        elif isinstance(event, yaml.CollectionStartEvent):
            is_map = isinstance(event, yaml.MappingStartEvent)
            enclosing.append(Span("map" if is_map else "list", start, end, flow=bool(event.flow_style)))
        elif isinstance(event, yaml.CollectionEndEvent):
            closed = enclosing.pop()
            closed.end = end if closed.flow else closed.parts[-1].end
            enclosing[-1].parts.append(closed)
    return enclosing[0].parts[0]

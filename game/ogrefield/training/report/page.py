"""Self-contained HTML pages. They are built as trees of elements, so that users' names stay text."""

import base64
from collections.abc import Iterable, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from ogrefield.errors import printable

STYLE = Path(__file__).with_name("page.css")

Content = Element | str


def tag(name: str, /, *contents: Content, **attributes: str) -> Element:
    """`class_` stands for `class`."""
    element = Element(name, {key.rstrip("_"): printable(value) for key, value in attributes.items()})
    for content in contents:
        if not isinstance(content, str):
            element.append(content)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + printable(content)
        else:
            element.text = (element.text or "") + printable(content)
    return element


def note(text: str) -> Element:
    return tag("p", text, class_="note")


def table(headings: Sequence[str], rows: Iterable[Sequence[Content]], labels: int = 1) -> Element:
    """The first `labels` columns are words, and the rest figures."""

    def line(cell: str, contents: Sequence[Content]) -> Element:
        words = (tag(cell, content, class_="words") for content in contents[:labels])
        return tag("tr", *words, *(tag(cell, content) for content in contents[labels:]))

    whole = tag("table", tag("thead", line("th", headings)), tag("tbody", *(line("td", row) for row in rows)))
    return tag("div", whole, class_="wide")


def folded(summary: str, *contents: Content, is_open: bool = False) -> Element:
    return tag("details", tag("summary", summary), *contents, **({"open": ""} if is_open else {}))


def picture(png: bytes, description: str) -> Element:
    return tag("img", src=f"data:image/png;base64,{base64.b64encode(png).decode()}", alt=description)


def page(title: str, *body: Content) -> str:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", STYLE.read_text(encoding="utf-8")),
    )
    whole = tag("html", head, tag("body", tag("h1", title), *body), lang="en")
    return f"<!doctype html>\n{tostring(whole, 'unicode', method='html')}\n"

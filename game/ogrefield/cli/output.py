"""Results on standard output: headings and tables, in which users' names stay text."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ogrefield.errors import printable
from ogrefield.level.problems import shorten

LABEL_LENGTH = 40
UNBOUNDED = 1_000_000  # columns

Rows = Sequence[Sequence[str]]  # the headings first


def show_heading(title: str, method: str) -> None:
    show(Text(printable(shorten(title)), "bold"))
    show(Text(printable(method)))


def show(text: Text) -> None:
    Console().print(text)


def show_table(*forms: Rows, labels: int = 1) -> None:
    """The first form that fits, or else the last, overrunning the line: no figure is cut or wrapped.

    The first `labels` columns are words.
    """
    console = Console()
    room = console.width
    console.width = UNBOUNDED
    tables = [_table(rows, labels) for rows in forms]
    console.line()
    console.print(next((each for each in tables if console.measure(each).maximum <= room), tables[-1]))
    console.line()


def _table(rows: Rows, labels: int) -> Table:
    headings, *body = ([Text(printable(shorten(cell, LABEL_LENGTH))) for cell in row] for row in rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for place, heading in enumerate(headings):
        style = "bold" if heading.plain == "learned" else ""
        table.add_column(heading, justify="left" if place < labels else "right", style=style)
    for row in body:
        table.add_row(*row)
    return table

"""`new`: a starter level to make one's own."""

from typing import Annotated

import typer

from ogrefield.command_lines import command_line
from ogrefield.errors import printable
from ogrefield.paths import with_home

NameArgument = Annotated[
    str,
    typer.Argument(
        parser=with_home, metavar="NAME", help="The file to write, with or without .yaml.", show_default=False
    ),
]


def new(name: NameArgument) -> None:
    """Write a commented starter level, and a schema for your text editor."""
    from ogrefield.level.starter import SCHEMA_FILE, write_starter

    path = write_starter(name)
    typed = command_line(path)
    print(
        printable(
            f"Wrote {path}, and {SCHEMA_FILE} beside it for your text editor. Next:\n"
            f"  ogrefield edit {typed}    change it with the mouse\n"
            f"  ogrefield watch {typed}   watch it, and see each save retrain the ogres\n"
            f"  ogrefield check {typed}   have it explained"
        )
    )

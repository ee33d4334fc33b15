"""Printing measurements in the form that the docs hold them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated

import typer

Rows = Iterator[list[str]]  # the headings come first


def print_table(rows: Rows) -> None:
    """Markdown, each row as soon as it is ready."""
    columns = next(rows)
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def run_studies(studies: Sequence[Callable[[], Rows]]) -> None:
    """A command that prints the table of each study that it is given by name, or of them all."""
    by_name = {study.__name__: study for study in studies}
    listed = ", ".join(by_name)

    def main(
        names: Annotated[list[str] | None, typer.Argument(metavar="[STUDY]...", help=listed)] = None,
    ) -> None:
        if unknown := set(names or ()) - set(by_name):
            raise typer.BadParameter(f"There is no study {', '.join(unknown)}. Choose from: {listed}.")
        for name in names or by_name:
            print_table(by_name[name]())

    typer.run(main)

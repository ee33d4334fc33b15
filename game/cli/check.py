"""`check`: validates levels and draws their hierarchies."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.options import JsonOption, SetOption
from game.errors import InputError, printable

if TYPE_CHECKING:
    from game.level import Level, LevelError

LevelsArgument = Annotated[
    list[str], typer.Argument(metavar="LEVEL", help="Level files, or bundled levels' names.")
]
ASCII_TREE = str.maketrans("├└│─●", "|`|-*")


def check(levels: LevelsArgument, overrides: SetOption = None, as_json: JsonOption = False) -> None:
    """Validate levels, and draw each hierarchy as a tree."""
    from game.level import LevelError, load_level

    outcomes: dict[str, Level | LevelError] = {}
    for source in levels:
        try:
            outcomes[source] = load_level(source, overrides or ())
        except LevelError as error:
            outcomes[source] = error
    errors = [str(outcome) for outcome in outcomes.values() if isinstance(outcome, LevelError)]

    if as_json:
        reports = [_report(source, outcome) for source, outcome in outcomes.items()]
        print(json.dumps({"ok": not errors, "levels": reports}))
    else:
        _draw({source: level for source, level in outcomes.items() if not isinstance(level, LevelError)})
    if errors:
        raise InputError("\n".join(errors))


def _report(source: str, outcome: "Level | LevelError") -> dict[str, Any]:
    if isinstance(outcome, InputError):
        return {"source": source, "ok": False, "problems": [asdict(problem) for problem in outcome.problems]}
    level = outcome.model_dump(mode="json", by_alias=True)
    return {"source": source, "ok": True, "problems": [], "level": level}


def _draw(levels: "dict[str, Level]") -> None:
    from rich.console import Console
    from rich.segment import Segment, Segments
    from rich.style import Style

    from game.level.colours import hex_code
    from game.level.outline import outline, summary

    # Segments are never parsed as markup or wrapped, and stay quick with thousands of rows.
    console = Console()
    glyphs = ASCII_TREE if console.options.ascii_only else {}
    for index, (source, level) in enumerate(levels.items()):
        segments = [
            Segment("\n" if index else ""),
            Segment(printable(level.title), Style(bold=True)),
            Segment(printable(f" ({source}) is valid: {summary(level)}\n")),
        ]
        for row in outline(level):
            segments.append(Segment(row.branches.translate(glyphs)))
            if row.ogre:
                segments.append(Segment("● ".translate(glyphs), Style(color=hex_code(row.ogre.colour))))
            segments.append(Segment(printable(row.text) + "\n"))
        console.print(Segments(segments), crop=False)

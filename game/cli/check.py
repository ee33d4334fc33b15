"""`check`: validates levels, explains their hierarchies, and warns of what can't work."""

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
    """Validate levels, explain each hierarchy, and point out what can't work."""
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
    from game.level.cautions import cautions
    from game.level.sentences import sentences

    if isinstance(outcome, InputError):
        return {"source": source, "ok": False, "problems": [asdict(problem) for problem in outcome.problems]}
    return {
        "source": source,
        "ok": True,
        "problems": [],
        "warnings": [caution._asdict() for caution in cautions(outcome)],
        "explanation": sentences(outcome),
        "level": outcome.model_dump(mode="json", by_alias=True),
    }


def _draw(levels: "dict[str, Level]") -> None:
    from rich.console import Console
    from rich.segment import Segment, Segments
    from rich.style import Style

    from game.level.cautions import cautions
    from game.level.colours import hex_code
    from game.level.outline import outline, summary
    from game.level.sentences import sentences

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
        segments += [Segment(printable(f"\n{sentence}")) for sentence in sentences(level)]
        segments.append(Segment("\n"))
        for caution in cautions(level):
            segments.append(Segment("Warning: ", Style(color="yellow", bold=True)))
            segments.append(Segment(printable(caution.message) + "\n"))
        console.print(Segments(segments), crop=False)

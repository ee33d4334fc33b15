"""`check`: validates levels, explains their hierarchies, and warns of what can't work."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from ogrefield.cli.options import JsonOption, SetOption
from ogrefield.errors import InputError, printable
from ogrefield.paths import with_home

if TYPE_CHECKING:
    from ogrefield.level import AnyLevel, LevelError
    from ogrefield.level.checking.cautions import Caution
    from ogrefield.level.checking.outline import Row

LevelsArgument = Annotated[
    list[str],
    typer.Argument(parser=with_home, metavar="LEVEL", help="Level files, packs, or bundled levels' names."),
]
ASCII_TREE = str.maketrans("├└│─●", "|`|-*")


def check(levels: LevelsArgument, overrides: SetOption = None, as_json: JsonOption = False) -> None:
    """Validate levels, explain each hierarchy, and point out what can't work."""
    from ogrefield.campaign.packs import find_pack, read_pack
    from ogrefield.level import LevelError, load_any_level

    outcomes: dict[str, AnyLevel | LevelError] = {}
    waiting = levels[::-1]
    while waiting:
        source = waiting.pop()
        try:
            if pack := find_pack(source):
                waiting += [str(mission.path) for mission in reversed(read_pack(pack).missions)]
            else:
                outcomes[source] = load_any_level(source, overrides or ())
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


class _Account(NamedTuple):
    summary: str
    sentences: list[str]
    rows: "Iterable[Row]" = ()
    cautions: "Iterable[Caution]" = ()
    state_action_pairs: int | None = None


def _account(level: "AnyLevel") -> _Account:
    from ogrefield.level import Level
    from ogrefield.level.checking.cautions import cautions
    from ogrefield.level.checking.outline import outline, summary
    from ogrefield.level.checking.sentences import sentences
    from ogrefield.level.sections.thesis_states import state_action_pairs

    if isinstance(level, Level):
        pairs = state_action_pairs(level.learning)
        return _Account(summary(level), sentences(level), outline(level), cautions(level), pairs)
    return _Account(level.summary, level.sentences())


def _report(source: str, outcome: "AnyLevel | LevelError") -> dict[str, Any]:
    if isinstance(outcome, InputError):
        return {"source": source, "ok": False, "problems": [asdict(problem) for problem in outcome.problems]}
    account = _account(outcome)
    return {
        "source": source,
        "ok": True,
        "problems": [],
        "warnings": [caution._asdict() for caution in account.cautions],
        "explanation": account.sentences,
        "state_action_pairs": account.state_action_pairs,
        "level": outcome.model_dump(mode="json", by_alias=True),
    }


def _draw(levels: "dict[str, AnyLevel]") -> None:
    from rich.console import Console
    from rich.segment import Segment, Segments
    from rich.style import Style

    from ogrefield.level.colours import hex_code
    from ogrefield.level.problems import shorten

    # Segments are never parsed as markup or wrapped, and stay quick with thousands of rows.
    console = Console()
    glyphs = ASCII_TREE if console.options.ascii_only else {}
    for index, (source, level) in enumerate(levels.items()):
        account = _account(level)
        segments = [
            Segment("\n" if index else ""),
            Segment(printable(shorten(level.title)), Style(bold=True)),
            Segment(printable(f" ({source}) is valid: {account.summary}\n")),
        ]
        for row in account.rows:
            segments.append(Segment(row.branches.translate(glyphs)))
            if row.ogre:
                segments.append(Segment("● ".translate(glyphs), Style(color=hex_code(row.ogre.colour))))
            segments.append(Segment(printable(row.text) + "\n"))
        segments += [Segment(printable(f"\n{sentence}")) for sentence in account.sentences]
        if pairs := account.state_action_pairs:
            segments.append(Segment(f"\nEach learner's state-action space has {pairs:,} entries."))
        segments.append(Segment("\n"))
        for caution in account.cautions:
            segments.append(Segment("Warning: ", Style(color="yellow", bold=True)))
            segments.append(Segment(printable(caution.message) + "\n"))
        console.print(Segments(segments), crop=False)

"""Arguments and options that several commands share."""

from typing import Annotated

import typer

LevelArgument = Annotated[
    str, typer.Argument(metavar="LEVEL", help="A level file, or a bundled level's name.", show_default=False)
]
SourceArgument = Annotated[
    str,
    typer.Argument(
        metavar="LEVEL|RUN",
        help="A level file, a bundled level's name, or a run's folder.",
        show_default=False,
    ),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="Change one setting of the level, such as ogres.grunt.count=4. May be repeated.",
        show_default=False,
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
SeedOption = Annotated[
    int,
    typer.Option("--seed", min=0, max=2**32 - 1, metavar="N", help="The same seed gives the same result."),
]

"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from ogrefield.paths import users_path, with_home

LevelArgument = Annotated[
    str,
    typer.Argument(
        parser=with_home, metavar="LEVEL", help="A level file, or a bundled level's name.", show_default=False
    ),
]
SourceArgument = Annotated[
    str,
    typer.Argument(
        parser=with_home,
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

# For the commands that train into a run's folder.
OutOption = Annotated[
    Path | None,
    typer.Option(parser=users_path, metavar="DIR", help="The run's folder. Usually a new one under runs/."),
]
RunSeedOption = Annotated[
    int | None,
    typer.Option(
        "--seed", min=0, max=2**32 - 1, metavar="N", help="The same seed gives the same run. Usually 0."
    ),
]
TotalEpisodesOption = Annotated[
    int | None,
    typer.Option(min=0, max=10**9, metavar="N", help="Stop when the run has had this many in all."),
]
ResumeOption = Annotated[
    bool, typer.Option("--resume", help="Go on with the run, or with the level's latest.")
]
DeviceOption = Annotated[
    str, typer.Option(metavar="NAME", help="Where `preset: deep` learns: cpu, cuda or cuda:N.")
]
TensorboardOption = Annotated[
    bool, typer.Option("--tensorboard", help="Also write the curves as event files, in the run's folder.")
]

TokenOption = Annotated[
    str | None,
    typer.Option(metavar="SECRET", envvar="OGREFIELD_TOKEN", help="What a server asks of its spectators."),
]

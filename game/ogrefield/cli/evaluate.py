"""`eval`: greedy test episodes, beside the scripts' results."""

import json
from typing import Annotated

import typer

from ogrefield.cli.options import JsonOption, SeedOption, SetOption, SourceArgument

EpisodesOption = Annotated[
    int | None,
    typer.Option(
        min=1,
        max=1_000_000,
        metavar="N",
        help="Test episodes. Usually 200; fewer for a crowd, 2000 in a tavern.",
    ),
]


def evaluate(
    source: SourceArgument,
    episodes: EpisodesOption = None,
    seed: SeedOption = 0,
    overrides: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Test trained ogres beside the scripts, and say whether each relation holds."""
    from ogrefield.cli.progress import trained
    from ogrefield.cli.results import results_of
    from ogrefield.training.runs import open_source

    level, brain = open_source(source, overrides or ())
    results = results_of(level, brain or trained(level, seed), episodes, seed)
    if as_json:
        print(json.dumps(results.as_json()))
    else:
        results.show()

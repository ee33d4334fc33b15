"""`export`: a network brain as ONNX, for other engines."""

from pathlib import Path
from typing import Annotated

import typer

from ogrefield.errors import InputError
from ogrefield.paths import users_path

MODEL = "brain.onnx"

RunArgument = Annotated[
    Path, typer.Argument(parser=users_path, metavar="RUN", help="A run's folder.", show_default=False)
]
OutOption = Annotated[
    Path | None,
    typer.Option(
        parser=users_path, metavar="FILE", help=f"The model's file. Usually {MODEL} in the run's folder."
    ),
]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace an earlier export.")]


def export(run: RunArgument, out: OutOption = None, force: ForceOption = False) -> None:
    """Write a network brain as ONNX, with a description of its inputs and actions."""
    from ogrefield.cli.progress import say
    from ogrefield.training.export import export_brain
    from ogrefield.training.runs import is_run, open_run

    if not is_run(run):
        raise InputError(f"{run} is not a run's folder. `ogrefield train LEVEL` makes one.")
    path = out or run / MODEL
    for file in (path, path.parent / f"{path.stem}.json"):
        if file.exists() and not force:
            raise InputError(f"{file} is already there. Add --force to replace it, or use another --out.")
    description = export_brain(open_run(run)[1], path)
    say(f"Wrote {path}. Its inputs and actions are described in {description}")

"""The `ogrefield` command and its subcommands."""

from typing import Annotated

import typer

from ogrefield.cli.check import check
from ogrefield.cli.edit import edit
from ogrefield.cli.evaluate import evaluate
from ogrefield.cli.export import export
from ogrefield.cli.new import new
from ogrefield.cli.play import play
from ogrefield.cli.serve import serve
from ogrefield.cli.start import open_game
from ogrefield.cli.sweep import sweep
from ogrefield.cli.train import train
from ogrefield.cli.watch import watch

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(check)
app.command()(train)
app.command("eval")(evaluate)
app.command()(watch)
app.command()(play)
app.command()(sweep)
app.command()(new)
app.command()(edit)
app.command()(export)
app.command()(serve)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib import metadata

        try:
            print(f"ogrefield {metadata.version('ogrefield')}")
        except metadata.PackageNotFoundError:
            print(f"ogrefield {_version_of_checkout()}")
        raise typer.Exit


def _version_of_checkout() -> str:
    import tomllib

    from ogrefield.paths import CHECKOUT

    with (CHECKOUT / "pyproject.toml").open("rb") as file:
        return tomllib.load(file)["project"]["version"]


VersionOption = Annotated[
    bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
]


@app.callback(invoke_without_command=True)
def start(context: typer.Context, version: VersionOption = False) -> None:
    """A 3D game whose ogres learn the group relations that a level file asks for."""
    if context.invoked_subcommand is None:
        open_game()

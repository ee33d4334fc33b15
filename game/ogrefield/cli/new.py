"""`new`: a starter level to make one's own."""

from typing import Annotated

import typer

from ogrefield.command_lines import command_line
from ogrefield.errors import InputError, printable
from ogrefield.paths import with_home

NameArgument = Annotated[
    str,
    typer.Argument(
        parser=with_home, metavar="NAME", help="The file to write, with or without .yaml.", show_default=False
    ),
]
FromOption = Annotated[
    str | None,
    typer.Option(
        "--from",
        parser=with_home,
        metavar="LEVEL",
        help="Start from a copy of a bundled level, or of a file.",
    ),
]
MapOption = Annotated[
    bool, typer.Option("--map", help="Start from a generated map that is fair to two clans.")
]
MapSeedOption = Annotated[
    int | None, typer.Option(min=0, help="Which map to generate. Left out, it follows from the name.")
]


def new(
    name: NameArgument, model: FromOption = None, on_map: MapOption = False, seed: MapSeedOption = None
) -> None:
    """Write a commented starter level, and a schema for your text editor."""
    from ogrefield.level import Level, load_any_level, starter

    if model is not None and on_map:
        raise InputError("Give either --from or --map. The editor can generate a map for any level.")
    if seed is not None and not on_map:
        raise InputError("--seed picks a generated map. Add --map, or leave it out.")
    seed = starter.seed_for(name) if seed is None else seed
    text = starter.on_generated_map(seed) if on_map else None if model is None else starter.copy_of(model)
    path = starter.write_starter(name, text)
    typed, made = command_line(path), f" with the map of --seed {seed}" * on_map
    lines = [f"Wrote {path}{made}, and {starter.SCHEMA_FILE} beside it for your text editor. Next:"]
    if isinstance(load_any_level(path), Level):
        lines.append(f"  ogrefield edit {typed}    change it with the mouse")
    lines += [
        f"  ogrefield watch {typed}   watch it, and see each save retrain the ogres",
        f"  ogrefield check {typed}   have it explained",
    ]
    print(printable("\n".join(lines)))

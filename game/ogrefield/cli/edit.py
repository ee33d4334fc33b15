"""`edit`: a level's map, hierarchy and rules to change, beside the live match."""

from ogrefield.cli.options import LevelArgument, SeedOption, SetOption
from ogrefield.cli.window_options import QualityOption, SizeOption, read_size, require_display
from ogrefield.command_lines import command_line
from ogrefield.errors import InputError


def edit(
    name: LevelArgument,
    seed: SeedOption = 0,
    overrides: SetOption = None,
    quality: QualityOption = None,
    size: SizeOption = None,
) -> None:
    """Paint a level's map and set its ogres, groups and goal with the mouse. Each change retrains them."""
    from ogrefield.view.sources import read_source

    pixels = read_size(size)
    source = read_source(name, overrides or (), seed)
    if not source.is_level_file:
        raise InputError(f"{name} is not a foraging level's file. To start one: ogrefield new NAME")
    require_display(
        f"Change the file in a text editor, then try it with: ogrefield check {command_line(name)}"
    )

    from ogrefield.view.launch import run_window
    from ogrefield.view.screens.choose import screen_for

    run_window(lambda app: screen_for(app, source, "edit"), pixels, quality)

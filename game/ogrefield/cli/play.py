"""`play`: a timed round against trained ogres."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ogrefield.cli.options import SeedOption, SetOption, SourceArgument
from ogrefield.cli.window_options import QualityOption, SizeOption, read_size, require_display
from ogrefield.command_lines import command_line
from ogrefield.errors import InputError


class Difficulty(StrEnum):
    easy = "easy"
    even = "even"
    hard = "hard"


DifficultyOption = Annotated[
    Difficulty | None,
    typer.Option(help="Play the level named LEVEL-easy, LEVEL or LEVEL-hard.", show_default=False),
]


def play(
    name: SourceArgument,
    difficulty: DifficultyOption = None,
    seed: SeedOption = 0,
    overrides: SetOption = None,
    quality: QualityOption = None,
    size: SizeOption = None,
) -> None:
    """Play against trained ogres. Try: play campaign, or play duel"""
    from ogrefield.campaign.packs import find_pack
    from ogrefield.view.sources import difficulties, read_any_source

    pixels = read_size(size)
    if pack := find_pack(name):
        if difficulty or overrides or seed:
            raise InputError(
                f"{name} is a pack of missions. --difficulty, --seed and --set are for one level."
            )
        _open_pack(pack, pixels, quality)
        return
    source = read_any_source(name, overrides or (), seed)
    if source.replay:
        raise InputError(f"{name} is a replay. To see it: ogrefield watch {command_line(name)}")
    if difficulty:
        path = difficulties(source.path).get(difficulty)
        if path is None:
            raise InputError(
                f"{name} has no {difficulty} version. Difficulties are level files side by side, "
                "such as duel-easy, duel and duel-hard. Add one, or leave --difficulty out."
            )
        source = read_any_source(path, overrides or (), seed)
    require_display(
        f"To see the level without one: ogrefield watch {command_line(name)} --screenshot FILE.png"
    )

    from ogrefield.view.launch import run_window
    from ogrefield.view.screens.choose import screen_for

    run_window(lambda app: screen_for(app, source, "play"), pixels, quality)


def _open_pack(folder: Path, pixels: tuple[int, int] | None, quality: str | None) -> None:
    from ogrefield.campaign.packs import read_pack

    first = read_pack(folder).missions[0].path
    require_display(
        f"To see a mission without one: ogrefield watch {command_line(str(first))} --screenshot FILE.png"
    )

    from ogrefield.view.launch import run_window
    from ogrefield.view.screens.title import TitleScreen

    run_window(lambda app: TitleScreen(app, folder), pixels, quality)

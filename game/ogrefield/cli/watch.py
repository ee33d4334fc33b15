"""`watch`: a match in 3D, in a window or straight to a picture or a clip."""

import math
from pathlib import Path
from typing import Annotated

import typer

from ogrefield.cli.options import SeedOption, SetOption, TokenOption
from ogrefield.cli.window_options import QualityOption, SizeOption, read_size, require_display
from ogrefield.errors import InputError
from ogrefield.paths import users_path, with_home

LONGEST = 3600  # seconds

WatchedArgument = Annotated[
    str | None,
    typer.Argument(
        parser=with_home,
        metavar="LEVEL|RUN|REPLAY",
        help="A level file, a bundled level's name, a run's folder, or a .replay file.",
        show_default=False,
    ),
]
SpeedOption = Annotated[
    str, typer.Option(metavar="X", help="Times normal speed, or max for as fast as the machine goes.")
]
LearnOption = Annotated[bool, typer.Option("--learn", help="Start untrained, and learn on screen.")]
ScreenshotOption = Annotated[
    Path | None, typer.Option(parser=users_path, metavar="PNG", help="Save one picture, and open no window.")
]
RecordOption = Annotated[
    Path | None, typer.Option(parser=users_path, metavar="MP4|GIF", help="Save a clip, and open no window.")
]
SecondsOption = Annotated[
    float | None,
    typer.Option(metavar="N", help="The clip's length, or the wait before the picture. Usually 10."),
]
ConnectOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Look in on `ogrefield serve`, at HOST or HOST:PORT.")
]


def watch(
    name: WatchedArgument = None,
    speed: SpeedOption = "1",
    learn: LearnOption = False,
    seed: SeedOption = 0,
    overrides: SetOption = None,
    screenshot: ScreenshotOption = None,
    record: RecordOption = None,
    seconds: SecondsOption = None,
    quality: QualityOption = None,
    size: SizeOption = None,
    connect: ConnectOption = None,
    token: TokenOption = None,
) -> None:
    """Watch a match in 3D. Saving the level's file retrains its ogres."""
    from ogrefield.view.sources import read_any_source

    pace, pixels = read_speed(speed), read_size(size)
    if seconds is not None and not (screenshot or record):
        raise InputError("--seconds goes with --screenshot or --record. Add one, or leave it out.")
    if seconds is not None and not 0 <= seconds <= LONGEST:
        raise InputError(f"--seconds {seconds:g}: give a number from 0 to {LONGEST}.")
    if connect is not None:
        if name or learn or seed or overrides or record or pace != 1:
            raise InputError(
                "With --connect, the server decides what is played and how fast. "
                "Leave out the level, --learn, --seed, --set, --speed and --record."
            )
        _spectate(connect, token, screenshot, seconds, pixels, quality)
        return
    if name is None:
        raise InputError("Name a level, a run or a replay to watch, or a server with --connect.")
    source = read_any_source(name, overrides or (), seed)
    if learn and not (source.is_level_file and source.level.learns):
        raise InputError(
            f"{name}: --learn needs a level, not a run or a replay, in which some ogre has `control: learn`."
        )
    if screenshot or record:
        from ogrefield.cli.filming import Filming

        Filming(screenshot, record, seconds, pixels, quality).shoot(source, pace, learn)
        return
    require_display("Add --screenshot FILE.png or --record FILE.gif, which need none.")

    from ogrefield.view.launch import run_window
    from ogrefield.view.screens.choose import screen_for

    run_window(lambda app: screen_for(app, source, "watch", pace, learn), pixels, quality)


def _spectate(
    address: str,
    token: str | None,
    screenshot: Path | None,
    seconds: float | None,
    pixels: tuple[int, int] | None,
    quality: str | None,
) -> None:
    from ogrefield.cli.filming import Filming
    from ogrefield.server.spectator import Spectator
    from ogrefield.view.launch import run_window
    from ogrefield.view.screens.spectate import SpectateScreen

    with Spectator(address, token) as spectator:
        if screenshot:
            Filming(screenshot, None, seconds, pixels, quality).shoot_server(spectator)
        else:
            require_display("Add --screenshot FILE.png, which needs none.")
            run_window(lambda app: SpectateScreen(app, spectator), pixels, quality)


def read_speed(text: str) -> float:
    try:
        speed = math.inf if text.lower() == "max" else float(text.lower().removesuffix("x"))
    except ValueError:
        speed = math.nan
    if not speed > 0:
        raise InputError(f"--speed {text}: give a number above 0, such as 0.5 or 8, or max.")
    return speed

"""`serve`: trains as `train` does, while spectators come and go."""

import time
from typing import Annotated

import typer

from ogrefield.cli.options import (
    DeviceOption,
    OutOption,
    ResumeOption,
    RunSeedOption,
    SetOption,
    SourceArgument,
    TensorboardOption,
    TokenOption,
    TotalEpisodesOption,
)
from ogrefield.cli.watch import read_speed
from ogrefield.command_lines import command_line
from ogrefield.errors import InputError
from ogrefield.server.address import LOOPBACK, PORT, Address, listen

HostOption = Annotated[
    str,
    typer.Option(metavar="ADDRESS", help="Where to listen. Any but this computer's loopback needs a token."),
]
PortOption = Annotated[int, typer.Option(min=0, max=65_535, metavar="N", help="0 takes any that is free.")]
SpeedOption = Annotated[
    str, typer.Option(metavar="X", help="Train at this many times normal speed, or max for flat out.")
]
ExitOption = Annotated[
    bool, typer.Option("--exit-when-done", help="Don't stay on to show the ogres once they are trained.")
]


def serve(
    source: SourceArgument,
    host: HostOption = LOOPBACK,
    port: PortOption = PORT,
    token: TokenOption = None,
    speed: SpeedOption = "max",
    exit_when_done: ExitOption = False,
    out: OutOption = None,
    seed: RunSeedOption = None,
    episodes: TotalEpisodesOption = None,
    resume: ResumeOption = False,
    device: DeviceOption = "cpu",
    tensorboard: TensorboardOption = False,
    overrides: SetOption = None,
) -> None:
    """Train headless and save the run, while spectators attach with `watch --connect`."""
    from ogrefield.cli.lesson import Lesson
    from ogrefield.cli.progress import say
    from ogrefield.level.kinds import only_foraging
    from ogrefield.server.broadcast import Broadcast
    from ogrefield.server.exhibition import Exhibition
    from ogrefield.server.messages import FASTEST
    from ogrefield.server.pacing import NAP, paced

    pace, lesson = read_speed(speed), Lesson(source, overrides, device, tensorboard)
    if lesson.level.kind != "forage":
        raise InputError(f"{source}: {only_foraging(lesson.level.kind)}")
    with (
        listen(Address(host, port), token) as listener,
        lesson.opened(out, seed, resume) as (folder, trainer),
    ):
        flat_out = pace > FASTEST
        exhibition = Exhibition(trainer.brain, 1.0 if flat_out else pace)
        stretches = trainer.stretches(episodes) if flat_out else paced(trainer, episodes, pace)
        address, secret = Address(host, listener.getsockname()[1]), " --token SECRET" if token else ""
        with Broadcast(exhibition, listener, token):
            say(f"Serving. To look in: ogrefield watch --connect {command_line(address)}{secret}")
            lesson.run(folder, trainer, episodes, exhibition.following(stretches))
            say(f"Trained for {trainer.brain.episodes:,} episodes, and saved in {folder}")
            if not exit_when_done:
                say("Still serving the trained ogres. Ctrl-C stops.")
                while not lesson.stop.is_set():
                    time.sleep(NAP)

"""`train`: learns headless, into a run's folder."""

import json
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from game.cli.options import JsonOption, SetOption, SourceArgument
from game.errors import InputError

INTERRUPTED = 130

OutOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The run's folder. Usually a new one under runs/.")
]
RunSeedOption = Annotated[
    int | None,
    typer.Option(
        "--seed", min=0, max=2**32 - 1, metavar="N", help="The same seed gives the same run. Usually 0."
    ),
]
EpisodesOption = Annotated[
    int | None,
    typer.Option(min=0, max=10**9, metavar="N", help="Stop when the run has had this many in all."),
]
ResumeOption = Annotated[
    bool, typer.Option("--resume", help="Go on with the run, or with the level's latest.")
]


def train(
    source: SourceArgument,
    out: OutOption = None,
    seed: RunSeedOption = None,
    episodes: EpisodesOption = None,
    resume: ResumeOption = False,
    overrides: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Train a level's ogres headless, and save the run."""
    from game.cli.progress import open_source, say, with_progress
    from game.training.checkpoints import stop_requests, train_into
    from game.training.runs import starting_point, writing_to
    from game.training.trainer import Trainer

    level, _ = open_source(source, overrides)
    if not level.learns:
        raise InputError(f"{source}: no ogre has `control: learn`, so there is nothing to train. Try `eval`.")
    folder = run_folder(source, out, resume)
    with writing_to(folder):
        start = starting_point(folder, level, seed, resume)
        trainer = Trainer(level, start.seed if start else seed or 0, start)
        with stop_requests() as stop, closing(with_progress(trainer, episodes)) as stretches:
            train_into(folder, trainer, stretches, stop)
        brain = trainer.brain
        if stop.is_set():
            say(
                f"Stopped and saved at episode {brain.episodes:,}. To go on: ogrefield train {folder} --resume"
            )
            raise typer.Exit(INTERRUPTED)

        from game.training.report import write_report

        write_report(folder, brain)

    steps, seconds = brain.steps - (start.steps if start else 0), trainer.seconds
    if as_json:
        print(
            json.dumps({"run": str(folder), "steps": steps, "seconds": seconds, "episodes": brain.episodes})
        )
        return

    from game.cli.results import Results

    Results(level, brain, seed=brain.seed).show()
    say(f"\nLearned from {steps:,} steps in {seconds:.2f} s. The curves are in {folder / 'report.html'}")
    say(f"To see them play: ogrefield watch {folder}")


def run_folder(source: str, out: Path | None, resume: bool) -> Path:
    from game.training.runs import is_run, latest_run_folder, new_run_folder

    if out:
        return out
    if not resume:
        return new_run_folder(Path(source).stem)
    folder = Path(source) if is_run(source) else latest_run_folder(Path(source).stem)
    if folder is None:
        raise InputError(f"There is no run of {source} under runs/ to resume. Give its folder with --out.")
    return folder

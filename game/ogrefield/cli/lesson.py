"""What `train` and `serve` share: finding the run's folder, and training into it until done or stopped."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import typer

from ogrefield.cli.progress import say, with_progress
from ogrefield.command_lines import command_line
from ogrefield.errors import INTERRUPTED, InputError
from ogrefield.extras import require
from ogrefield.training.checkpoints import stop_requests, train_into, trainer_for
from ogrefield.training.events import with_events
from ogrefield.training.kinds import AnyBrain, AnyTrainer, kind_of
from ogrefield.training.runs import is_run, latest_run_folder, new_run_folder, open_source


class Lesson:
    """Making one refuses whatever can be refused before a folder is made."""

    def __init__(self, source: str, overrides: Sequence[str] | None, device: str, tensorboard: bool) -> None:
        self.level, _ = open_source(source, overrides or ())
        if not self.level.learns:
            raise InputError(
                f"{source}: no ogre has a `control` that learns, so there is nothing to train. Try `eval`."
            )
        kind_of(self.level).check_device(self.level, device)
        if tensorboard:
            require("tensorboard", "--tensorboard")
        self.stop = threading.Event()  # set by Ctrl-C or SIGTERM, once it is opened
        self._source, self._device, self._tensorboard = source, device, tensorboard

    @contextmanager
    def opened(self, out: Path | None, seed: int | None, resume: bool) -> Iterator[tuple[Path, Any]]:
        folder = out or self._usual_folder(resume)
        with (
            trainer_for(folder, self.level, seed, resume, device=self._device) as trainer,
            stop_requests() as self.stop,
        ):
            yield folder, trainer

    def run(
        self, folder: Path, trainer: AnyTrainer, episodes: int | None, stretches: Iterable[AnyBrain]
    ) -> None:
        """Saves as it goes, and ends with the run's report. If it is stopped first, the command exits."""
        if self._tensorboard:
            stretches = with_events(folder, trainer.brain, stretches)
        had = trainer.brain.episodes
        if had and had >= (trainer.planned if episodes is None else episodes):
            further = self._command_to_resume(folder, 2 * had)
            say(f"{folder} is finished already, at episode {had:,}. To train it further: {further}")
            train_into(folder, trainer, stretches, self.stop)  # which writes any file that is missing
        else:
            with closing(with_progress(trainer, episodes, stretches)) as shown:
                train_into(folder, trainer, shown, self.stop)
        if not self.stop.is_set():
            kind_of(self.level).write_report(folder, trainer.brain)
        if self.stop.is_set():
            say(
                f"Stopped and saved at episode {trainer.brain.episodes:,}. "
                f"To go on: {self._command_to_resume(folder, episodes)}"
            )
            raise typer.Exit(INTERRUPTED)

    def _command_to_resume(self, folder: Path, episodes: int | None) -> str:
        words = ["ogrefield", "train", str(folder), "--resume"]
        words += [] if episodes is None else ["--episodes", str(episodes)]
        words += [] if self._device == "cpu" else ["--device", self._device]
        return command_line(*words, *["--tensorboard"] * self._tensorboard)

    def _usual_folder(self, resume: bool) -> Path:
        source = self._source
        if not resume:
            return new_run_folder(Path(source).stem)
        folder = Path(source) if is_run(source) else latest_run_folder(Path(source).stem)
        if folder is None:
            raise InputError(
                f"There is no run of {source} under runs/ to resume. Give its folder with --out."
            )
        return folder

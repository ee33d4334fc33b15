"""`train`: learns headless, into a run's folder."""

import json

from ogrefield.cli.options import (
    DeviceOption,
    JsonOption,
    OutOption,
    ResumeOption,
    RunSeedOption,
    SetOption,
    SourceArgument,
    TensorboardOption,
    TotalEpisodesOption,
)
from ogrefield.command_lines import command_line


def train(
    source: SourceArgument,
    out: OutOption = None,
    seed: RunSeedOption = None,
    episodes: TotalEpisodesOption = None,
    resume: ResumeOption = False,
    device: DeviceOption = "cpu",
    tensorboard: TensorboardOption = False,
    overrides: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Train a level's ogres headless, and save the run."""
    from ogrefield.cli.lesson import Lesson
    from ogrefield.cli.progress import say

    lesson = Lesson(source, overrides, device, tensorboard)
    with lesson.opened(out, seed, resume) as (folder, trainer):
        steps_before = trainer.brain.steps
        lesson.run(folder, trainer, episodes, trainer.stretches(episodes))

    brain = trainer.brain
    steps, seconds = brain.steps - steps_before, trainer.seconds
    if as_json:
        print(
            json.dumps({"run": str(folder), "steps": steps, "seconds": seconds, "episodes": brain.episodes})
        )
        return

    from ogrefield.cli.results import results_of

    results_of(brain.level, brain, seed=brain.seed).show()
    learned = f"Learned from {steps:,} steps in {seconds:.2f} s. " if steps else ""
    say(f"\n{learned}The curves are in {folder / 'report.html'}")
    say(f"To see them play: ogrefield watch {command_line(folder)}")

"""Cold and warm starts."""

import shutil
from statistics import median

from tools.benchmark.bench import Bench, as_options
from tools.benchmark.levels import LEARNERS
from tools.benchmark.process import MeasurementError, Usage
from tools.tables import Rows, print_table

REPEATS = 3


def _start(bench: Bench, learner: str) -> tuple[float, Usage]:
    """The seconds until it says that it is training, and the whole of a short training."""
    with bench.start("train", "3v1", "--json", "--episodes=1", *as_options(LEARNERS[learner])) as child:
        child.wait_for("Training")
        return child.seconds, child.finish()


def _starts(bench: Bench) -> Rows:
    yield ["Until training begins", "First start, s", "Peak MB", "Later starts, s", "Peak MB"]
    shutil.rmtree(bench.cache, ignore_errors=True)
    for learner in sorted(LEARNERS, key=lambda name: name != "default"):
        compiled = bench.compiled_files()
        cold, warm = _start(bench, learner), _start(bench, learner)
        if bench.compiled_files() == compiled:
            raise MeasurementError(
                f"The first start of `{learner}` left no compiled code where it is sought."
            )
        yield [
            learner,
            *(cell for s, usage in (cold, warm) for cell in (f"{s:.2f}", f"{usage.megabytes:.0f}")),
        ]


def _commands(bench: Bench) -> Rows:
    yield ["Whole command, warm", "Seconds", "Peak MB"]
    for command in ("--help", "check 3v1", "train 3v1", "eval 3v1"):
        runs = [bench.run(*command.split()) for _ in range(REPEATS)]
        seconds, megabytes = median(run.seconds for run in runs), median(run.megabytes for run in runs)
        yield [f"`{command}`", f"{seconds:.2f}", f"{megabytes:.0f}"]


def start(bench: Bench) -> None:
    print_table(_starts(bench))
    print_table(_commands(bench))

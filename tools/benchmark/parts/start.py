"""Cold and warm starts."""

import shutil
from statistics import median

from tools.benchmark.bench import Bench, as_options, finished
from tools.benchmark.levels import LESSONS
from tools.benchmark.process import MeasurementError, Usage
from tools.tables import Rows, print_table

REPEATS = 3


def _start(bench: Bench, lesson: tuple[str, list[str]]) -> Usage:
    level, settings = lesson
    return finished(bench.start("train", level, "--json", "--episodes=1", *as_options(settings)))


def _starts(bench: Bench) -> Rows:
    yield ["`train` for one episode", "First start", "Later starts"]
    shutil.rmtree(bench.cache, ignore_errors=True)
    for learner, lesson in sorted(LESSONS.items(), key=lambda item: "default" not in item[0]):
        compiled = bench.compiled_files()
        cold, warm = _start(bench, lesson), _start(bench, lesson)
        if bench.compiled_files() == compiled:
            raise MeasurementError(f"The first start of {learner} left no compiled code where it is sought.")
        yield [learner, str(cold), str(warm)]


def _commands(bench: Bench) -> Rows:
    yield ["Whole command, warm", "CPU seconds", "Peak MB"]
    for command in ("--help", "check 3v1", "train 3v1", "eval 3v1"):
        runs = [bench.run(*command.split()) for _ in range(REPEATS)]
        seconds, megabytes = median(run.cpu_seconds for run in runs), median(run.megabytes for run in runs)
        yield [f"`{command}`", f"{seconds:.2f}", f"{megabytes:.0f}"]


def start(bench: Bench) -> None:
    print_table(_starts(bench))
    print_table(_commands(bench))

"""`sweep`: the bundled quick sweep on one worker and on two, and a small one at each size and shape."""

import tempfile
from typing import Any

import yaml

from tools.benchmark.bench import Bench, answer, finished
from tools.benchmark.levels import SHAPES
from tools.benchmark.process import CORES, Usage
from tools.tables import Rows, print_table

STEPS = 500_000  # of training in each run
SEEDS = 2


def _row(bench: Bench, name: str, workers: int, *arguments: Any) -> list[str]:
    def sweep_afresh() -> Usage:
        options = ("--json", "--workers", workers, "--out", tempfile.mkdtemp(dir=bench.folder))
        return finished(bench.start("sweep", *arguments, *options, cores=CORES[:workers]))

    usage = bench.warm(sweep_afresh)
    return [
        name,
        str(workers),
        f"{answer(usage)['runs']:,}",
        f"{usage.seconds:.1f}",
        f"{usage.megabytes:,.0f}",
    ]


def _rows(bench: Bench) -> Rows:
    yield ["Sweep", "Workers", "Runs, scripts included", "Seconds", "Peak MB"]
    for workers in (1, 2):
        yield _row(bench, "`thesis --quick`", workers, "thesis", "--quick")
    for shape in SHAPES:
        episodes, file = shape.episodes_for(STEPS), bench.folder / "sweep.yaml"
        study = {
            "levels": [bench.level(shape)],
            "seeds": SEEDS,
            "tests": 1,
            "test_episodes": min(episodes, 50),
        }
        file.write_text(yaml.safe_dump(study | {"set": {"learning.episodes": episodes}}))
        yield _row(bench, shape.name, 2, file)


def sweep(bench: Bench) -> None:
    print_table(_rows(bench))

"""`train` with each learner, at each size and shape."""

from tools.benchmark.bench import Bench, steps_per_second, times
from tools.benchmark.levels import LEARNERS, SHAPES
from tools.tables import Rows, print_table

STEPS = 1_000_000


def _rows(bench: Bench) -> Rows:
    yield ["`train`: times JaxMARL, peak MB", *(f"`{learner}`" for learner in LEARNERS)]
    yardstick = bench.peer("jaxmarl")
    for shape in SHAPES:
        short = [f"learning.episodes={shape.episodes_for(STEPS)}"]
        runs = (
            bench.train(bench.level(shape), settings + short) if settings else bench.trained(shape)
            for settings in LEARNERS.values()
        )
        cells = (f"{times(steps_per_second(run), yardstick)}, {usage.megabytes:,.0f}" for run, usage in runs)
        yield [shape.name, *cells]


def sizes(bench: Bench) -> None:
    print_table(_rows(bench))

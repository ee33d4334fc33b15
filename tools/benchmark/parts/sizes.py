"""`train` with each learner, at each size and shape."""

from tools.benchmark.bench import Bench, times
from tools.benchmark.levels import LEARNERS, SHAPES, Shape
from tools.tables import Rows, print_table

STEPS = 1_000_000


def _cell(bench: Bench, learner: str, shape: Shape, yardstick: float) -> str:
    speed, usage = bench.probe("learning.speed", bench.level(shape), LEARNERS[learner], 0, STEPS)
    return f"{times(speed, yardstick)}, {usage.megabytes:,.0f} MB"


def _rows(bench: Bench) -> Rows:
    yield ["`train`, times PufferLib", *(f"`{learner}`" for learner in LEARNERS)]
    yardstick = bench.yardstick()
    for shape in SHAPES:
        yield [shape.name, *(_cell(bench, learner, shape, yardstick) for learner in LEARNERS)]


def sizes(bench: Bench) -> None:
    print_table(_rows(bench))

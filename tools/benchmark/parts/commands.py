"""`check`, `train` and `eval` from start to end, with their defaults, at each size and shape."""

from tools.benchmark.bench import Bench, steps_per_second
from tools.benchmark.levels import LEVELS
from tools.tables import Rows, print_table


def _rows(bench: Bench) -> Rows:
    yield ["Ogres", "`check`", "`train`", "Its million steps", "Its ns a step", "`eval` of that run"]
    for shape in LEVELS:
        training, usage = bench.trained(shape)
        yield [
            shape.name,
            str(bench.run("check", bench.level(shape))),
            str(usage),
            f"{training['steps'] / 1e6:.0f}",
            f"{1e9 / steps_per_second(training):,.0f}",
            str(bench.run("eval", training["run"])),
        ]


def commands(bench: Bench) -> None:
    print_table(_rows(bench))

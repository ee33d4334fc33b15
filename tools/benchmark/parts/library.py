"""PettingZoo and the Python API, at each size and shape."""

from tools.benchmark.bench import Bench, rate, times
from tools.benchmark.levels import SHAPES
from tools.tables import Rows, print_table

STEPS = 1_000_000


def _pettingzoo_rows(bench: Bench) -> Rows:
    yield [
        "PettingZoo",
        "Agent steps a second",
        "Times mpe2",
        "Make, ms",
        "Reset, ms",
        "Render, ms",
        "Peak MB",
    ]
    peer = bench.peer("mpe2")
    yield ["mpe2 `simple_spread`, 4 agents", rate(peer), times(peer, peer), "", "", "", ""]
    for shape in SHAPES:
        figures, usage = bench.probe("library.pettingzoo", bench.level(shape))
        delays = (f"{1000 * figures[f'{call}_seconds']:,.1f}" for call in ("make", "reset", "render"))
        speed = figures["speed"]
        yield [shape.name, rate(speed), times(speed, peer), *delays, f"{usage.megabytes:,.0f}"]


def _api_rows(bench: Bench) -> Rows:
    yield [
        "`ogrefield.api`: times PufferLib",
        "`train`",
        "`evaluate`",
        "`Match`",
        "`load_level`, ms",
        "Peak MB",
    ]
    yardstick = bench.yardstick()
    for shape in SHAPES:
        figures, usage = bench.probe("library.api", bench.level(shape), shape.episodes_for(STEPS))
        ratios = (times(figures[call], yardstick) for call in ("train", "evaluate", "match"))
        yield [shape.name, *ratios, f"{1000 * figures['load_seconds']:,.1f}", f"{usage.megabytes:,.0f}"]


def pettingzoo(bench: Bench) -> None:
    print_table(_pettingzoo_rows(bench))


def api(bench: Bench) -> None:
    print_table(_api_rows(bench))

"""PettingZoo, the Python API and `Learner`, at each size and shape."""

from tools.benchmark.bench import Bench, rate, times
from tools.benchmark.levels import LEVELS
from tools.tables import Rows, print_table

STEPS = 1_000_000
CASTS = ((4, False), (100, True), (1_000, True), (6_000, True))  # agents, and whether calls are batched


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
    for shape in LEVELS:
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
    for shape in LEVELS:
        figures, usage = bench.probe("library.api", bench.level(shape), STEPS)
        ratios = (times(figures[call], yardstick) for call in ("train", "evaluate", "match"))
        yield [shape.name, *ratios, f"{1000 * figures['load_seconds']:,.1f}", f"{usage.megabytes:,.0f}"]


def _learner_rows(bench: Bench) -> Rows:
    yield ["`Learner`: CPU µs for one agent's decision and reward", "Learning", "Not learning", "Peak MB"]
    for agents, batched in CASTS:
        (learning, usage), (playing, _) = (
            bench.probe("learner.seconds", agents, batched, learns) for learns in (True, False)
        )
        name = f"{agents:,} agents, " + ("in batches" if batched else "one call at a time")
        yield [name, f"{1e6 * learning:.2f}", f"{1e6 * playing:.2f}", f"{usage.megabytes:,.0f}"]


def learner(bench: Bench) -> None:
    print_table(_learner_rows(bench))


def pettingzoo(bench: Bench) -> None:
    print_table(_pettingzoo_rows(bench))


def api(bench: Bench) -> None:
    print_table(_api_rows(bench))

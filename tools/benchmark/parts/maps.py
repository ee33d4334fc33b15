"""Levels with maps: stepping beside the peer, and loading large ones."""

from tools.benchmark.bench import Bench, rate, times
from tools.benchmark.levels import MAPS, Map
from tools.tables import Rows, print_table

SIZES = (*MAPS, Map(256, 256, 6), Map(256, 256, 2_000))


def _steps(bench: Bench) -> Rows:
    yield ["Three a side", "Steps a second", "Times PufferLib"]
    yardstick, generated = bench.yardstick(), bench.level(MAPS[0])
    places = {"`3v3`, an open field": "3v3", "`valley`": "valley", "a generated 30 by 20 map": generated}
    for name, source in places.items():
        for control in ("nearest", "tactician", "learn"):
            speed = bench.probe("maps.stepping", source, control)[0]
            yield [f"`{control}` on {name}", rate(speed), times(speed, yardstick)]


def _sizes(bench: Bench) -> Rows:
    yield ["Tacticians", "Loads in, s", "Mean tick, ms", "Longest tick, ms", "Peak MB"]
    for size in SIZES:
        seconds, usage = bench.probe("maps.loading", bench.level(size._replace(control="tactician")))
        yield [
            size.name,
            f"{seconds['load']:.2f}",
            f"{1000 * seconds['mean_tick']:.2f}",
            f"{1000 * seconds['longest_tick']:.0f}",
            f"{usage.megabytes:,.0f}",
        ]


def maps(bench: Bench) -> None:
    print_table(_steps(bench))
    print_table(_sizes(bench))

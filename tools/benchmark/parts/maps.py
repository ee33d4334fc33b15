"""Levels with maps: stepping beside the peer, and loading large ones."""

import yaml

from ogrefield.level.generator import contest_level, fair_map
from tools.benchmark.bench import Bench, rate, times
from tools.tables import Rows, print_table

SEED = 5
SIZES = ((30, 20, 6), (64, 64, 100), (128, 128, 1_000), (256, 256, 6), (256, 256, 2_000))  # and ogres


def _level(bench: Bench, columns: int, rows: int, ogres: int) -> str:
    keys = contest_level(SEED, "tactician", "tactician", ogres // 2)
    keys["map"] = fair_map(SEED, columns, rows)
    for kind in keys["pickups"]["kinds"].values():
        kind["count"] = kind["count"] * ogres // 6
    path = bench.folder / f"map-{columns}-{ogres}.yaml"
    path.write_text(yaml.safe_dump(keys, sort_keys=False))
    return str(path)


def _steps(bench: Bench) -> Rows:
    yield ["Three a side", "Steps a second", "Times PufferLib"]
    yardstick, generated = bench.yardstick(), _level(bench, *SIZES[0])
    places = {"`3v3`, an open field": "3v3", "`valley`": "valley", "a generated 30 by 20 map": generated}
    for name, source in places.items():
        for control in ("nearest", "tactician", "learn"):
            speed = bench.probe("maps.stepping", source, control)[0]
            yield [f"`{control}` on {name}", rate(speed), times(speed, yardstick)]


def _sizes(bench: Bench) -> Rows:
    yield ["Tacticians", "Loads in, s", "Mean tick, ms", "Longest tick, ms", "Peak MB"]
    for columns, rows, ogres in SIZES:
        level = _level(bench, columns, rows, ogres)
        seconds, usage = bench.probe("maps.loading", level)
        yield [
            f"{ogres:,} on {columns} by {rows}",
            f"{seconds['load']:.2f}",
            f"{1000 * seconds['mean_tick']:.2f}",
            f"{1000 * seconds['longest_tick']:.0f}",
            f"{usage.megabytes:,.0f}",
        ]


def maps(bench: Bench) -> None:
    print_table(_steps(bench))
    print_table(_sizes(bench))

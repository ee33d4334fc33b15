"""Seconds until a relation holds, and until the ogres beat the tactician."""

from tools.benchmark.bench import Bench
from tools.benchmark.process import CORES
from tools.tables import Rows, print_table

LEVELS = {
    "`3v1`": ("3v1", []),
    "`leagues`": ("leagues", []),
    "30 against 20": ("armies", ["ogres.legionary.count=30", "ogres.raider.count=20"]),
    "500 against 500": ("armies", ["ogres.legionary.count=500", "ogres.raider.count=500"]),
}
MILLIONS_OF_STEPS = (6, 12, 24, 48, 96)


def _relations(bench: Bench) -> Rows:
    yield ["Seconds of training", "Until its relations hold", "Until it stops by default"]
    for name, level in LEVELS.items():
        (least, holds, usual), _ = bench.probe("waits.relations", *level)
        yield [name, "never" if least is None else f"{least:.2f}", f"{usual:.2f}" + ", unmet" * (not holds)]


def _tactics(bench: Bench) -> Rows:
    yield ["Million steps from nothing", "Seconds on two cores", "Wins against `tactician`"]
    for millions in MILLIONS_OF_STEPS:
        (seconds, wins), _ = bench.probe("waits.tactics", millions * 10**6, cores=CORES[:2])
        yield [str(millions), f"{seconds:.1f}", f"{wins:.0%}"]


def waits(bench: Bench) -> None:
    print_table(_relations(bench))
    print_table(_tactics(bench))

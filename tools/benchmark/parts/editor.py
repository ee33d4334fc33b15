"""Painting a map in the editor."""

from tools.benchmark.bench import Bench
from tools.benchmark.parts.window import NO_DRAWING
from tools.benchmark.process import CORES
from tools.tables import Rows, print_table

SIDE = 64  # tiles


def _rows(bench: Bench) -> Rows:
    seen, _ = bench.probe("editor.frames_until_seen", SIDE, cores=CORES[:2])
    found, _ = bench.probe("editor.strokes", SIDE, variables=NO_DRAWING, cores=CORES[:2])
    yield [f"Painting a {SIDE} by {SIDE} map", ""]
    yield ["Frames until a stroke is in the picture", str(seen)]
    yield ["A usual frame, drawing skipped, CPU ms", f"{1000 * found['usual frame']:.1f}"]
    yield ["The longest frame, CPU ms", f"{1000 * found['longest frame']:.0f}"]
    yield ["The longest frame by the clock, ms", f"{1000 * found['longest frame by the clock']:.0f}"]
    yield ["From a stroke until ogres play on the new land, worst seconds", f"{found['wait']:.2f}"]
    yield ["CPU seconds of all threads in that time, as one core would take", f"{found['spent']:.2f}"]
    yield ["Matches that those ogres win against `nearest`", f"{found['score']:.0%}"]


def editor(bench: Bench) -> None:
    print_table(_rows(bench))

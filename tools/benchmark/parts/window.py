"""Frames and reloads. Each figure has a process of its own: the graphics driver reads its settings once."""

import json
import tempfile
from typing import Any

from ogrefield.level.generator import contest_level, fair_map
from tools.benchmark.bench import Bench
from tools.benchmark.levels import SHAPES
from tools.benchmark.process import CORES, Usage
from tools.tables import Rows, print_table

NO_DRAWING = {"GALLIUM_NOOP": "1"}  # Mesa then skips the drawing, which leaves what a real GPU would
QUALITIES = ("low", "medium", "high")
MAPS = ((30, 20, 3), (256, 256, 500))  # columns, rows, and ogres a side


def _probe(bench: Bench, function: str, *arguments: Any, variables: Any = NO_DRAWING) -> tuple[Any, Usage]:
    return bench.probe(f"window.{function}", *arguments, variables=variables, cores=CORES[:2])


def _map_levels(bench: Bench) -> dict[str, str]:
    """Two clans with camps, chests and clubs."""
    paths = {}
    for columns, rows, each in MAPS:
        level = contest_level(0, count=each)
        level["map"] = fair_map(0, columns, rows)
        level["pickups"]["kinds"]["gem"]["count"] = 2 * each
        if each > 3:  # so many don't fit in a camp
            level["map"] = level["map"].replace(".", "s")
            level["ogres"] = {name: entry | {"start": "s"} for name, entry in level["ogres"].items()}
        path = bench.folder / f"map-{columns}.yaml"
        path.write_text(json.dumps(level))
        paths[f"{2 * each:,} on a {columns} by {rows} map"] = str(path)
    return paths


def _costs(bench: Bench) -> Rows:
    yield ["`watch --learn`, drawing skipped", "CPU ms a frame", "Peak MB"]
    levels = {shape.name: bench.level(shape) for shape in SHAPES} | _map_levels(bench)
    for name, level in levels.items():
        seconds, usage = _probe(bench, "frame_cost", level)
        yield [name, f"{1000 * seconds:.1f}", f"{usage.megabytes:,.0f}"]


def _rates(bench: Bench) -> Rows:
    yield ["`watch 3v3`, drawn", "Frames a second", "Peak MB"]
    for quality in QUALITIES:
        frames, usage = _probe(bench, "frame_rate", quality, variables={})
        yield [f"`--quality {quality}`", f"{frames:.1f}", f"{usage.megabytes:,.0f}"]


def _waits(bench: Bench) -> Rows:
    def row(name: str, measured: tuple[Any, Usage]) -> list[str]:
        (seconds, longest), usage = measured
        return [name, f"{seconds:.2f}", f"{1000 * longest:,.0f}", f"{usage.megabytes:,.0f}"]

    yield ["Waiting in the window", "Seconds", "Longest frame, ms", "Peak MB"]
    empty = {"OGREFIELD_CACHE": tempfile.mkdtemp(dir=bench.folder)}
    yield row("The title screen's first start", _probe(bench, "first_start", variables=NO_DRAWING | empty))
    yield row("`3v1` saved, until it is retrained", _probe(bench, "retraining"))
    yield row("The same, drawn", _probe(bench, "retraining", variables={}))
    for shape in SHAPES:
        yield row(f"{shape.name} saved, until it is on show", _probe(bench, "reload", bench.level(shape)))


def frames(bench: Bench) -> None:
    print_table(_costs(bench))
    print_table(_rates(bench))


def reload(bench: Bench) -> None:
    print_table(_waits(bench))

"""Frames and reloads. Each figure has a process of its own: the graphics driver reads its settings once."""

import tempfile
from typing import Any

from ogrefield.level.reading.load import CAMPAIGN, bundled_files
from tools.benchmark.bench import Bench
from tools.benchmark.levels import LEVELS, SHAPES
from tools.benchmark.process import CORES, Usage
from tools.tables import Rows, print_table

NO_DRAWING = {"GALLIUM_NOOP": "1"}  # Mesa then skips the drawing, which leaves what a real GPU would
QUALITIES = ("low", "medium", "high")


def _probe(bench: Bench, function: str, *arguments: Any, variables: Any = NO_DRAWING) -> tuple[Any, Usage]:
    return bench.probe(f"window.{function}", *arguments, variables=variables, cores=CORES[:2])


def _costs(bench: Bench) -> Rows:
    yield ["`watch --learn`, drawing skipped", "CPU ms a frame", "Peak MB"]
    for shape in LEVELS:
        seconds, usage = _probe(bench, "frame_cost", bench.level(shape))
        yield [shape.name, f"{1000 * seconds:.1f}", f"{usage.megabytes:,.0f}"]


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


def _openings(bench: Bench) -> Rows:
    yield ["From the title screen", "Seconds", "Longest frame, ms", "Longest on the way back, ms"]
    crowd, wide = SHAPES[4], SHAPES[-1]
    for name, level, mode in (
        ("a mission", CAMPAIGN / "the-ogre-king.yaml", "play"),
        ("`valley`", bundled_files()["valley"], "edit"),
        ("the tavern", bundled_files()["tavern"], "play"),
        (crowd.name, bench.level(crowd), "watch"),
        (wide.name, bench.level(wide), "edit"),
    ):
        ((seconds, longest), (_, back)), _ = _probe(bench, "opening", str(level), mode)
        yield [f"{mode.title()} {name}", f"{seconds:.2f}", f"{1000 * longest:,.0f}", f"{1000 * back:,.0f}"]


def opening(bench: Bench) -> None:
    print_table(_openings(bench))


def frames(bench: Bench) -> None:
    print_table(_costs(bench))
    print_table(_rates(bench))


def reload(bench: Bench) -> None:
    print_table(_waits(bench))

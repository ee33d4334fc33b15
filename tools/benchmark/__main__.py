"""The command: the machine first, then each part's tables, in Markdown."""

import os
import platform
import re
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import psutil
import typer

from ogrefield.paths import cache_folder
from tools.benchmark.bench import Bench
from tools.benchmark.parts.classics import classics
from tools.benchmark.parts.commands import commands
from tools.benchmark.parts.editor import editor
from tools.benchmark.parts.learners import learners, peers
from tools.benchmark.parts.library import api, learner, pettingzoo
from tools.benchmark.parts.maps import maps
from tools.benchmark.parts.refusals import refusals
from tools.benchmark.parts.serve import serve
from tools.benchmark.parts.sizes import sizes
from tools.benchmark.parts.soak import soak
from tools.benchmark.parts.start import start
from tools.benchmark.parts.sweep import sweep
from tools.benchmark.parts.waits import waits
from tools.benchmark.parts.window import frames, opening, reload
from tools.benchmark.peers import REQUIREMENTS
from tools.benchmark.process import CORES, MeasurementError
from tools.benchmark.yardstick import REQUIREMENT

USUAL = (
    start,
    learners,
    waits,
    peers,
    sizes,
    maps,
    commands,
    sweep,
    serve,
    pettingzoo,
    api,
    learner,
    frames,
    opening,
    reload,
    editor,
    classics,
    refusals,
)
PARTS = {part.__name__: part for part in (*USUAL, soak)}
LIBRARIES = ("numba", "numpy", "torch", "panda3d", "pettingzoo")

PartsArgument = Annotated[
    list[str] | None, typer.Argument(metavar="[PART]...", help=f"{', '.join(PARTS)}. Usually all but soak.")
]
PeersOption = Annotated[
    Path | None,
    typer.Option("--peers", metavar="DIR", help="Holds a venv for each peer. Usually in the game's cache."),
]


def describe_machine() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    rivals = ", ".join([REQUIREMENT, *(wanted[0] for wanted in REQUIREMENTS.values())]).replace("==", " ")
    memory, load = psutil.virtual_memory().total / 2**30, psutil.getloadavg()[0]
    return (
        f"{processor[1] if processor else platform.machine()}, {len(CORES)} cores, "
        f"{memory:.0f} GB. Load average at the start: {load:.1f}.\n"
        f"Python {platform.python_version()}, {libraries}.\nPeers: {rivals}."
    )


def _cpu_seconds() -> float:
    """Of the measured processes. Far less than the time taken hints that the machine was busy."""
    return os.times().children_user + os.times().children_system


def main(parts: PartsArgument = None, venvs: PeersOption = None) -> None:
    """Times every way into the game, beside its peers. Linux only."""
    if unknown := set(parts or ()) - set(PARTS):
        raise typer.BadParameter(f"There is no part {', '.join(unknown)}. Choose from: {', '.join(PARTS)}.")
    print(describe_machine())
    home, failed = cache_folder().resolve() / "benchmark", []
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), home / "cache", (venvs or home / "peers").resolve())
        for name in parts or [part.__name__ for part in USUAL]:
            print(f"\n## {name}")
            began, spent = time.perf_counter(), _cpu_seconds()
            try:
                PARTS[name](bench)
            except MeasurementError as error:
                print(f"\nFailed: {error}", flush=True)
                failed.append(name)
            seconds, spent = time.perf_counter() - began, _cpu_seconds() - spent
            print(f"{name} took {seconds:.0f} s, and {spent:.0f} s of CPU time", file=sys.stderr)
    if failed:
        sys.exit(f"These parts failed: {', '.join(failed)}.")


if __name__ == "__main__":
    typer.run(main)

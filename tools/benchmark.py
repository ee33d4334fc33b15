"""Times the real commands on one core, beside JaxMARL in the same run. Linux only. Prints Markdown."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer
import yaml

from tools.peers import jaxmarl_steps_per_second
from tools.tables import print_table

MAIN = Path(__file__).resolve().parent.parent / "main.py"
REPEATS = 5
METHODS = {
    "thesis-table": ["learning.preset=thesis-table"],
    "tile coding": ["learning.preset=thesis-table", "learning.values=tiles"],
    "thesis-network": ["learning.preset=thesis-network"],
    "default": [],
}
CROWDS = (2, 4, 6, 100, 1_000, 10_000)


class Timing(NamedTuple):
    seconds: float
    until_training: float
    megabytes: float
    output: str


class Bench:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._environment = os.environ | {"OGREFIELD_CACHE": str(folder / "cache")}

    def time(self, *arguments: Any) -> Timing:
        began, until_training = time.perf_counter(), 0.0
        with tempfile.TemporaryFile("w+") as output:
            process = subprocess.Popen(
                [sys.executable, MAIN, *map(str, arguments)],
                cwd=self._folder,
                env=self._environment,
                stdout=output,
                stderr=subprocess.PIPE,
                text=True,
            )
            said = ""
            for line in process.stderr or ():
                said += line
                if line.startswith("Training"):
                    until_training = time.perf_counter() - began
            _, status, usage = os.wait4(process.pid, 0)
            if status:
                raise RuntimeError(said)
            output.seek(0)
            return Timing(time.perf_counter() - began, until_training, usage.ru_maxrss / 1024, output.read())

    def steps_per_second(self, level: Any, settings: list[str], seed: int = 0) -> tuple[float, Timing]:
        timing = self.time("train", level, "--json", "--seed", seed, *(f"--set={one}" for one in settings))
        result = json.loads(timing.output)
        return result["steps"] / result["seconds"], timing

    def write(self, ogres: dict[str, Any], groups: dict[str, Any]) -> Path:
        path = self._folder / "level.yaml"
        path.write_text(yaml.safe_dump({"ogres": ogres, "groups": groups}))
        return path


def starts(bench: Bench) -> Iterator[list[str]]:
    yield ["First start, to training", f"{bench.time('train', '3v1', '--json').until_training:.1f}"]
    later = [bench.time("train", "3v1", "--json") for _ in range(3)]
    yield ["Later starts, to training", f"{statistics.median(one.until_training for one in later):.2f}"]
    yield ["`train 3v1`, with its report", f"{statistics.median(one.seconds for one in later):.2f}"]
    for command in (["eval", "runs/3v1-1"], ["check", "3v1"], ["--help"]):
        seconds = statistics.median(bench.time(*command).seconds for _ in range(3))
        yield [f"`{' '.join(command)}`", f"{seconds:.2f}"]


def methods(bench: Bench, peer: float) -> Iterator[list[str]]:
    yield ["JaxMARL, stepping only", f"{peer / 1e6:.2f}", "1"]
    for name, settings in METHODS.items():
        speed = statistics.median(bench.steps_per_second("2v2", settings, seed)[0] for seed in range(REPEATS))
        yield [name, f"{speed / 1e6:.2f}", f"{speed / peer:.1f}"]


def shapes() -> Iterator[tuple[str, dict[str, Any], dict[str, Any]]]:
    teams = {f"{side}s": {"combine": "sum", "members": [side]} for side in ("red", "blue")}
    for count in CROWDS:
        ogres = {side: {"count": count // 2} for side in ("red", "blue")}
        yield (
            f"{count:,} in two teams",
            ogres,
            teams | {"top": {"combine": "balance", "members": list(teams)}},
        )
    yield "1,000 in one balance", {"a": {"count": 1000}}, {"top": {"combine": "balance", "members": ["a"]}}
    chain = {
        f"g{n}": {"combine": "greater", "members": [f"g{n - 1}" if n else "a32", f"a{n}"]} for n in range(32)
    }
    yield "99 under 32 levels", {f"a{n}": {"count": 3} for n in range(33)}, chain


def sizes(bench: Bench) -> Iterator[list[str]]:
    for name, ogres, groups in shapes():
        level = bench.write(ogres, groups)
        speed, timing = bench.steps_per_second(level, [])
        table, _ = bench.steps_per_second(level, ["learning={preset: thesis-table, episodes: null}"])
        check = bench.time("check", level).seconds
        yield [
            name,
            f"{1e9 / speed:.0f}",
            f"{1e9 / table:.0f}",
            f"{timing.seconds:.1f}",
            f"{timing.megabytes:.0f}",
            f"{check:.2f}",
        ]


def main(peers: Annotated[Path | None, typer.Option(help="A venv to keep the peers in.")] = None) -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        print_table(["Command", "Seconds"], starts(bench))
        peer = jaxmarl_steps_per_second(peers)
        print_table(["Learning on 2v2", "Million steps a second", "Times JaxMARL"], methods(bench, peer))
        columns = [
            "Ogres",
            "default, ns a step",
            "thesis-table, ns a step",
            "`train`, s",
            "Peak MB",
            "`check`, s",
        ]
        print_table(columns, sizes(bench))


if __name__ == "__main__":
    typer.run(main)

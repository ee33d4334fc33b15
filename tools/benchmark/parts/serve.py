"""`serve` flat out, alone and with spectators, at each size and shape."""

from functools import partial

from tools.benchmark.bench import Bench, answer, finished
from tools.benchmark.levels import SHAPES
from tools.benchmark.process import CORES, Child, Usage
from tools.tables import Rows, print_table

STEPS = 2_000_000
SPECTATORS = 4


def _server(bench: Bench, level: str, episodes: int) -> Child:
    return bench.start("serve", level, "--port=0", "--exit-when-done", f"--set=learning.episodes={episodes}")


def _alone(bench: Bench, level: str, episodes: int) -> Usage:
    return finished(_server(bench, level, episodes))


def _watched(bench: Bench, level: str, episodes: int) -> tuple[Usage, int]:
    """Also how many episodes the spectators missed. They wait ready, on another core."""
    address = bench.folder / "address.txt"
    address.write_text("")
    with bench.start_probe("audience.watch", SPECTATORS, str(address), cores=CORES[-1:]) as audience:
        audience.wait_for("Waiting")
        with _server(bench, level, episodes) as server:
            address.write_text(server.wait_for(r"--connect (\S+)\n")[1])
            return server.finish(), answer(audience.finish())


def _rows(bench: Bench) -> Rows:
    yield ["`serve`", "Alone", f"With {SPECTATORS} spectators", "CPU time that they add", "They joined by"]
    for shape in SHAPES:
        level, episodes = bench.level(shape), shape.episodes_for(STEPS)
        alone = bench.warm(partial(_alone, bench, level, episodes))
        watched, missed = bench.warm(partial(_watched, bench, level, episodes))
        added = watched.cpu_seconds / alone.cpu_seconds - 1
        yield [shape.name, str(alone), str(watched), f"{added:+.0%}", f"{missed / episodes:.0%} of training"]


def serve(bench: Bench) -> None:
    print_table(_rows(bench))

"""`train` on the classics."""

from tools.benchmark.bench import Bench, rate, times
from tools.tables import Rows, print_table

GAMES = 3_000
TAVERNS = {
    "as bundled, λ = 0": [],
    "λ = 0.7": ["learning.lambda=0.7"],
    "raw inputs, 80 hidden units": ["learning.inputs=raw", "learning.hidden=80"],
}
CROSSINGS = ("crossing-1", "crossing-2", "crossing-team")


def _rows(bench: Bench) -> Rows:
    def row(name: str, level: str, settings: list[str], peer: float | None) -> list[str]:
        training, usage = bench.train(level, settings)
        speed = training["episodes"] / training["seconds"]
        return [name, f"{training['episodes']:,}", rate(speed), times(speed, peer), str(usage)]

    yield ["`train`", "Games", "Games a second", "Times OpenSpiel", "Whole command"]
    peer = bench.peer("openspiel")
    yield ["OpenSpiel backgammon, random play from Python", "", rate(peer), times(peer, peer), ""]
    for name, settings in TAVERNS.items():
        yield row(f"`tavern`, {name}", "tavern", [*settings, f"learning.episodes={GAMES}"], peer)
    for level in CROSSINGS:
        yield row(f"`{level}`", level, [], None)


def classics(bench: Bench) -> None:
    print_table(_rows(bench))

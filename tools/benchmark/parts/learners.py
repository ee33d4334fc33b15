"""Each learner beside the yardstick, and the other peers."""

from statistics import median

from tools.benchmark.bench import Bench, rate, times
from tools.benchmark.levels import LESSONS
from tools.tables import Rows, print_table

ROUNDS = 5
STEPS = 4_000_000
SLOW_STEPS = 1_000_000
OTHER_PEERS = {
    "JaxMARL `simple_spread`, 1,024 worlds, stepping only": "jaxmarl",
    "lbforaging, stepping only": "lbforaging",
    "mpe2 `simple_spread`, stepping only": "mpe2",
    "MushroomRL tabular SARSA(λ), learning": "mushroomrl",
    "Stable-Baselines3 PPO on CartPole, learning": "stablebaselines3",
}


def _learner_rows(bench: Bench) -> Rows:
    yield ["Learning", "Steps a second", "Times PufferLib", "Least to most", "Peak MB"]
    # Ours and the yardstick take turns, so that a drift in the machine's speed falls on both.
    yardsticks, rounds = [bench.yardstick()], []
    for seed in range(ROUNDS):
        rounds.append(
            [
                bench.probe("learning.speed", level, settings, seed, SLOW_STEPS if "deep" in name else STEPS)
                for name, (level, settings) in LESSONS.items()
            ]
        )
        yardsticks.append(bench.yardstick())

    def row(name: str, speeds: list[float], megabytes: str = "") -> list[str]:
        spread = f"{rate(min(speeds))} to {rate(max(speeds))}"
        return [name, rate(median(speeds)), times(median(speeds), median(yardsticks)), spread, megabytes]

    yield row("PufferLib `target`, stepping only", yardsticks)
    for name, runs in zip(LESSONS, zip(*rounds, strict=True), strict=True):
        yield row(name, [speed for speed, _ in runs], f"{max(usage.megabytes for _, usage in runs):.0f}")


def _peer_rows(bench: Bench) -> Rows:
    yield ["Peer", "Steps a second", "Times PufferLib"]
    for name, peer in OTHER_PEERS.items():
        speed = bench.peer(peer)
        yield [name, rate(speed), times(speed, bench.yardstick())]


def learners(bench: Bench) -> None:
    print_table(_learner_rows(bench))


def peers(bench: Bench) -> None:
    print_table(_peer_rows(bench))

"""Each learner on four ogres, beside the peers."""

from statistics import median
from typing import Any

from tools.benchmark.bench import Bench, rate, steps_per_second, times
from tools.benchmark.levels import LEARNERS
from tools.tables import Rows, print_table

ROUNDS = 5
OTHER_PEERS: dict[str, tuple[Any, ...]] = {
    "PufferLib `target`, 512 worlds, stepping only": ("pufferlib", 512),
    "PufferLib `target`, one world, stepping only": ("pufferlib", 1),
    "lbforaging, stepping only": ("lbforaging",),
    "mpe2 `simple_spread`, stepping only": ("mpe2",),
    "MushroomRL tabular SARSA(λ), learning": ("mushroomrl",),
    "Stable-Baselines3 PPO on CartPole, learning": ("stablebaselines3",),
}


def _rows(bench: Bench) -> Rows:
    yield ["Learning on 2v2, and the peers", "Steps a second", "Times JaxMARL", "Least to most", "Peak MB"]
    # Ours and the yardstick take turns, so that a drift in the machine's speed falls on both.
    yardsticks, rounds = [bench.peer("jaxmarl")], []
    for seed in range(ROUNDS):
        rounds.append([bench.train("2v2", settings, seed) for settings in LEARNERS.values()])
        yardsticks.append(bench.peer("jaxmarl"))
    measured = [speed for speed in yardsticks if speed]
    yardstick = median(measured) if measured else None

    def row(name: str, speeds: list[float], megabytes: str = "") -> list[str]:
        speed = median(speeds) if speeds else None
        spread = f"{rate(min(speeds))} to {rate(max(speeds))}" if len(speeds) > 1 else ""
        return [name, rate(speed), times(speed, yardstick), spread, megabytes]

    for learner, runs in zip(LEARNERS, zip(*rounds, strict=True), strict=True):
        speeds = [steps_per_second(training) for training, _ in runs]
        yield row(f"`{learner}`", speeds, f"{max(usage.megabytes for _, usage in runs):.0f}")
    yield row("JaxMARL `simple_spread`, 1,024 worlds, stepping only", measured)
    for name, peer in OTHER_PEERS.items():
        speed = bench.peer(*peer)
        yield row(name, [speed] if speed else [])


def learners(bench: Bench) -> None:
    print_table(_rows(bench))

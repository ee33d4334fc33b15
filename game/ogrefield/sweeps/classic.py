"""What one run of a sweep does with a classic."""

from collections.abc import Callable

from ogrefield.level.kinds import ClassicLevel
from ogrefield.training.kinds import AnyBrain
from ogrefield.training.kinds.classic import classic_of

EPISODE_STEPS = 400  # of foraging, which take about as long as one game of either classic


def run_classic(
    level: ClassicLevel, seed: int, tests: int, test_episodes: int, keep: Callable[[AnyBrain], None] | None
) -> tuple[dict[str, float], dict[str, list[float]]]:
    kind = classic_of(level)
    if not level.learns:
        return kind.evaluate(level, None, test_episodes, seed).metrics(), {}
    trainer = kind.trainer(level, seed)
    trainer.tests = tests
    brain = trainer.train()
    if keep:
        keep(brain)
    columns = kind.curve(brain)
    curve = {name: columns[name].tolist() for name in ("episode", *kind.swept)}
    return kind.evaluate(level, brain, test_episodes, seed).metrics(), curve

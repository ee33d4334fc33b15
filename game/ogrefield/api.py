"""What `import ogrefield` offers: the same work as the commands, with every argument checked."""

import threading
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import ogrefield.level
from ogrefield.agents.bots import Bot
from ogrefield.agents.bots import Senses as Senses
from ogrefield.agents.layouts import layout_of
from ogrefield.agents.learned import check_can_run
from ogrefield.arguments import (
    checked_level,
    checked_overrides,
    checked_path,
    checked_seed,
    finite_number,
    refusal,
    whole_number,
)
from ogrefield.errors import InputError
from ogrefield.level import Level
from ogrefield.level.problems import quote, suggestion
from ogrefield.training import evaluation, export, match
from ogrefield.training.brain import Brain
from ogrefield.training.checkpoints import train_into, trainer_for
from ogrefield.training.cores import usable_cores
from ogrefield.training.evaluation import Evaluation
from ogrefield.training.inspection import Inspection
from ogrefield.training.runs import open_run
from ogrefield.training.trainer import Trainer
from ogrefield.world.build import FOREVER

MOST_EPISODES = 10**9
MOST_TEST_EPISODES = 10**6


def load_level(source: str | PathLike[str], overrides: Sequence[str] = ()) -> Level:
    """A file, or a bundled level's name. Each override is `dotted.key=value`."""
    return ogrefield.level.load_level(checked_path("source", source), checked_overrides(overrides))


def parse_level(text: str | bytes, name: str = "level", overrides: Sequence[str] = ()) -> Level:
    """`name` is the file to name in messages, and its stem the default title."""
    if not isinstance(text, str | bytes):
        raise refusal("text", text, "Give a level's YAML, or pass a file to `load_level`.")
    return ogrefield.level.parse_level(text, str(checked_path("name", name)), checked_overrides(overrides))


def train(
    level: Level,
    *,
    seed: int | None = None,
    episodes: int | None = None,
    out: str | PathLike[str] | None = None,
    resume: bool = False,
    network: Any = None,
    device: str = "cpu",
) -> Brain:
    """As the command does, but in memory unless `out` names a folder for the run.

    With `preset: deep`, `network` may be a torch module from [rows, len(input_names(level))] to a value for
    each row. A copy of it is trained.
    """
    level = checked_level(level)
    seed = None if seed is None else checked_seed(seed)
    episodes = None if episodes is None else whole_number("episodes", episodes, 0, MOST_EPISODES)
    if not level.learns:
        raise InputError("No ogre has `control: learn`, so there is nothing to train. Try `evaluate`.")
    check_can_run(level, device, network)
    if out is None:
        if resume:
            raise InputError("To resume, give the run's folder as `out`.")
        return Trainer(level, seed or 0, network=network, device=device, cores=usable_cores()).train(episodes)

    from ogrefield.training.report import write_report  # which loads matplotlib

    folder = checked_path("out", out)
    with trainer_for(folder, level, seed, resume, network, device) as trainer:
        train_into(folder, trainer, trainer.stretches(episodes), threading.Event())
        write_report(folder, trainer.brain)
    return trainer.brain


def load_run(
    folder: str | PathLike[str], overrides: Sequence[str] = (), network: Any = None
) -> tuple[Level, Brain]:
    """A run's level, with any overrides, and its brain. A run holds no code, so pass your `network` again."""
    return open_run(checked_path("folder", folder), checked_overrides(overrides), network)


def evaluate(
    level: Level,
    brain: Brain | None,
    episodes: int | None = None,
    seed: int = 0,
    *,
    bots: Mapping[str, Bot] | None = None,
) -> Evaluation:
    """Greedy test episodes. With no brain, any learners are untrained.

    A bot plays an entry of `ogres` in place of its control: given `Senses`, it names an open action.
    """
    brain = None if brain is None else _checked_brain(brain)
    level, episodes = checked_level(level), _test_episodes(episodes)
    return evaluation.evaluate(level, brain, episodes, checked_seed(seed), _checked_bots(level, bots))


def evaluate_scripts(level: Level, episodes: int | None = None, seed: int = 0) -> dict[str, Evaluation]:
    """The same episodes with each script in the learners' place."""
    return evaluation.evaluate_scripts(checked_level(level), _test_episodes(episodes), checked_seed(seed))


def export_brain(brain: Brain, path: str | PathLike[str]) -> Path:
    """Writes an ONNX model there, and its description beside it. Returns the description's path."""
    return export.export_brain(_checked_brain(brain), checked_path("path", path))


def input_names(level: Level) -> list[str]:
    """What a torch network is told of one action, in order."""
    return list(layout_of(checked_level(level)).inputs)


class Match(match.Match):
    """One episode at the caller's pace. Ogres are numbered from 0, in the level's order."""

    def __init__(self, level: Level, brain: Brain | None, seed: int = 0, episode: int = 0) -> None:
        brain = None if brain is None else _checked_brain(brain)
        super().__init__(checked_level(level), brain, checked_seed(seed), episode)

    def begin(self, episode: int) -> None:
        super().begin(whole_number("episode", episode, 0, MOST_EPISODES))

    def advance(self, ticks: int) -> None:
        super().advance(whole_number("ticks", ticks, 0, FOREVER))

    def use_brain(self, brain: Brain) -> None:
        super().use_brain(_checked_brain(brain))

    def take_over(self, ogre: int | None) -> None:
        super().take_over(None if ogre is None else self._checked_ogre(ogre))

    def steer(self, x: float, y: float, trigger: bool = False, sprint: bool = False) -> None:
        x, y = finite_number("x", x), finite_number("y", y)
        scale = max(abs(x), abs(y), 1.0)  # a longer heading is no faster, and its length could overflow
        super().steer(x / scale, y / scale, bool(trigger), bool(sprint))

    def inspect(self, ogre: int) -> Inspection:
        return super().inspect(self._checked_ogre(ogre))

    def _checked_ogre(self, ogre: Any) -> int:
        return whole_number("ogre", ogre, 0, self.level.ogre_count - 1)


def _checked_brain(brain: Any) -> Brain:
    if not isinstance(brain, Brain):
        raise refusal("brain", brain, "Give a brain from `train` or `load_run`.")
    return brain


def _checked_bots(level: Level, bots: Any) -> Mapping[str, Bot] | None:
    if bots is not None and not (isinstance(bots, Mapping) and all(map(callable, bots.values()))):
        raise refusal("bots", bots, "Give a dict from entries of `ogres` to functions.")
    for name in bots or ():
        if name not in level.ogres:
            remedy = suggestion(str(name), level.ogres) or "Name an entry of `ogres`, not a group."
            raise InputError(f"`bots` names {quote(str(name))}, which is no ogre of this level. {remedy}")
    return bots


def _test_episodes(episodes: Any) -> int | None:
    return None if episodes is None else whole_number("episodes", episodes, 1, MOST_TEST_EPISODES)

"""What the two classics have in common."""

import hashlib
from abc import abstractmethod
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from game.classics import storage
from game.classics.brain import Brain, Trainer
from game.errors import InputError
from game.level.kinds import ClassicLevel
from game.paths import PACKAGE
from game.training.kinds import Kind, kind_of

SOURCES = (PACKAGE / "classics", PACKAGE.parent / "ai")


class Evaluation(Protocol):
    @property
    def method(self) -> str:
        """A sentence on how it was measured."""

    def summary(self) -> dict[str, Any]: ...

    def table(self) -> list[list[str]]:
        """The headings, then the rows."""

    def metrics(self) -> dict[str, float]:
        """For a sweep."""


class Classic(Kind):
    plots: tuple[str, ...]  # the measures that a report draws, by the start of their columns' names
    swept: tuple[str, ...]  # the columns that a sweep draws

    @abstractmethod
    def new_trainer(self, level: Any, seed: int, start: Any, cores: int) -> Trainer[Any]: ...

    @abstractmethod
    def evaluate(self, level: Any, brain: Any, episodes: int | None, seed: int) -> Evaluation: ...

    @cached_property
    def version(self) -> str:
        files = sorted(path for folder in SOURCES for path in folder.rglob("*.py"))
        return hashlib.sha256(b"\0".join(path.read_bytes() for path in files)).hexdigest()

    def trainer(
        self,
        level: Any,
        seed: int,
        start: Any = None,
        network: Any = None,
        device: str = "cpu",
        cores: int = 1,
    ) -> Trainer[Any]:
        return self.new_trainer(level, seed, start, cores)

    def ready_brain(self, level: ClassicLevel, seed: int) -> Brain[Any] | None:
        return storage.ready_brain(level, seed)

    def check_device(self, level: ClassicLevel, device: str) -> None:
        if device != "cpu":
            raise InputError(
                f"--device {device}: a {level.kind} level learns on the CPU. Leave --device out."
            )

    def save_brain(self, brain: Brain[Any], path: Path) -> None:
        storage.save_brain(brain, path)

    def load_brain(self, path: Path, network: Any = None) -> Brain[Any]:
        return storage.load_brain(path)

    def write_report(self, folder: Path, brain: Brain[Any]) -> None:
        from game.training.report.classic import write_classic_report  # matplotlib is slow to import

        write_classic_report(folder, brain, self.curve(brain), self.plots)


def classic_of(level: ClassicLevel) -> Classic:
    kind = kind_of(level)
    assert isinstance(kind, Classic)
    return kind

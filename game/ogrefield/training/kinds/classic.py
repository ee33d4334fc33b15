"""What the two classics have in common."""

from abc import abstractmethod
from pathlib import Path
from typing import Any, Protocol

from ogrefield.classics import storage
from ogrefield.classics.brain import Brain, Trainer
from ogrefield.errors import InputError
from ogrefield.level.kinds import ClassicLevel
from ogrefield.tensors import Stored
from ogrefield.training.kinds import Kind, kind_of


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

    def pack_brain(self, brain: Brain[Any]) -> bytes:
        return storage.pack_brain(brain)

    def load_brain(self, stored: Stored, network: Any = None) -> Brain[Any]:
        return storage.load_brain(stored)

    def write_report(self, folder: Path, brain: Brain[Any]) -> None:
        from ogrefield.training.report.classic import write_classic_report  # matplotlib is slow to import

        write_classic_report(folder, brain, self.curve(brain), self.plots)


def classic_of(level: ClassicLevel) -> Classic:
    kind = kind_of(level)
    assert isinstance(kind, Classic)
    return kind

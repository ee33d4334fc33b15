"""What runs, the cache and reports need of each kind of level. A kind is a module here, named for it."""

from abc import ABC, abstractmethod
from importlib import import_module
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from ogrefield.classics import brain as classic
from ogrefield.level.kinds import KINDS, AnyLevel
from ogrefield.tensors import Stored, read_header
from ogrefield.training.brain import Brain
from ogrefield.training.trainer import Trainer

AnyBrain = Brain | classic.Brain[Any]
AnyTrainer = Trainer | classic.Trainer[Any]


class Kind(ABC):
    """Each takes and gives levels, brains and trainers of its own."""

    entry_points: tuple[Any, ...] = ()  # the compiled code that its training runs

    @abstractmethod
    def trainer(
        self,
        level: Any,
        seed: int,
        start: Any = None,
        network: Any = None,
        device: str = "cpu",
        cores: int = 1,
    ) -> Any:
        """The result never depends on `cores`."""

    @abstractmethod
    def warm_up(self, level: Any) -> None:
        """Compiles whatever a match needs."""

    def from_nothing(self, level: Any) -> Any:
        """The level, with no head start for its learners."""
        return level

    def ready_brain(self, level: Any, seed: int) -> Any:
        """One that comes with the game, or None."""
        return None

    @abstractmethod
    def check_device(self, level: Any, device: str) -> None: ...

    @abstractmethod
    def check_fit(self, brain: Any, level: Any) -> None: ...

    @abstractmethod
    def pack_brain(self, brain: Any) -> bytes: ...

    @abstractmethod
    def load_brain(self, stored: Stored, network: Any = None) -> Any: ...

    @abstractmethod
    def curve(self, brain: Any) -> dict[str, NDArray[Any]]:
        """Its tests as columns: `episode`, then the measures, the most telling first."""

    @abstractmethod
    def remark(self, brain: Any) -> str:
        """On its latest test, for a progress bar."""

    @abstractmethod
    def write_report(self, folder: Path, brain: Any) -> None: ...


def kind_of(level: AnyLevel) -> Kind:
    return _named(level.kind)


def kind_of_brain(path: Path) -> Kind:
    """Foraging's if the file doesn't say, so that its loader tells what is wrong."""
    level = read_header(path, "brain").get("level")
    name = level.get("kind") if isinstance(level, dict) else None
    return _named(name if name in tuple(KINDS) else "forage")


def _named(name: str) -> Kind:
    """Imported when first needed, so that foraging never waits for the classics' libraries."""
    kind: Kind = import_module(f"{__name__}.{name}").KIND
    return kind

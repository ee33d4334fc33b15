"""What runs, the cache and reports need of each kind of level. A kind is a module here, named for it."""

import json
from abc import ABC, abstractmethod
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import safetensors
from numpy.typing import NDArray

from game.classics import brain as classic
from game.level.kinds import KINDS, AnyLevel
from game.training.brain import Brain
from game.training.trainer import Trainer

AnyBrain = Brain | classic.Brain[Any]
AnyTrainer = Trainer | classic.Trainer[Any]


class Kind(ABC):
    """Each takes and gives levels, brains and trainers of its own."""

    @property
    @abstractmethod
    def version(self) -> str:
        """Of the code that trains it."""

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

    def ready_brain(self, level: Any, seed: int) -> Any:
        """One that comes with the game, or None."""
        return None

    @abstractmethod
    def check_device(self, level: Any, device: str) -> None: ...

    @abstractmethod
    def check_fit(self, brain: Any, level: Any) -> None: ...

    @abstractmethod
    def save_brain(self, brain: Any, path: Path) -> None: ...

    @abstractmethod
    def load_brain(self, path: Path, network: Any = None) -> Any: ...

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
    with (
        suppress(safetensors.SafetensorError, OSError, LookupError, ValueError, TypeError),
        safetensors.safe_open(path, "numpy") as file,
    ):
        name = json.loads(file.metadata()["ogrefield"])["level"]["kind"]
        if name in KINDS:
            return _named(name)
    return _named("forage")


def _named(name: str) -> Kind:
    """Imported when first needed, so that foraging never waits for the classics' libraries."""
    kind: Kind = import_module(f"{__name__}.{name}").KIND
    return kind
